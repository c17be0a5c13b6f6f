// The choice of a PDF's pages, a workbook's sheet, or one of the tables of a web page.

import { h, paint, write } from "../../../lib/ui/dom.js";
import { _, pgettext } from "../../../lib/words.js";

/** @param {import("../importing.js").Afresh} afresh Called when a person picks another page. */
export function pageChoice(afresh) {
  const [first, last] = /** @type {HTMLSelectElement[]} */ ([h("select"), h("select")]);
  const [firstLabel, lastLabel] = [h("span"), h("span")];
  const lastField = h("label.field", lastLabel, last);
  const element = h(".fields", { hidden: true }, h("label.field", firstLabel, first), lastField);
  /** @type {{page?: string, last_page?: string | null}} */
  let chosen = {};
  let shown = ["", ""];
  let areTables = false;

  const putBack = () => {
    [first.value, last.value] = shown;
  };
  /** @param {string | null} lastPage Null leaves it to the server, which reads to the end of the table. */
  const choose = (lastPage) =>
    afresh(() => {
      chosen = { page: first.value, last_page: lastPage };
      shown = [first.value, last.value];
    }, putBack);
  first.addEventListener("change", () => choose(areTables ? first.value : null));
  last.addEventListener("change", () => choose(last.value));

  return {
    element,
    chosen: () => chosen,

    reset() {
      chosen = {};
      element.hidden = true;
    },

    /** @param {Pick<api.FileRefusalView, "pages" | "encoding">} used */
    show({ pages, encoding }) {
      if (!pages) return;
      const areSheets = pages.last === null;
      areTables = Boolean(encoding); // of a web page or Markdown, since a PDF has no encoding
      element.hidden = pages.titles.length < 2;
      lastField.hidden = areSheets;
      write(firstLabel, areSheets ? _("Sheet") : areTables ? pgettext("in a document", "From table") : _("From page"));
      write(lastLabel, areTables ? pgettext("in a document", "To table") : _("To page"));
      const options = () =>
        pages.titles.map((title, i) => h("option", { value: i + 1 }, title ? `${i + 1}: ${title}` : i + 1));
      paint(first, pages.titles, options);
      paint(last, [pages.titles, pages.first], () => options().slice(pages.first - 1));
      shown = [String(pages.first), String(pages.last)];
      putBack();
    },
  };
}
