// Reads a file or pasted text, and shows how it was understood before anything is applied.

import { Refused, sentenceOf, upload } from "../../lib/net/api.js";
import { ask } from "../../lib/ui/dialogs.js";
import { facts, fill, h, input, table } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { askBeforeEscape, scrolling } from "./parts.js";

/**
 * @param {object} spec
 * @param {string} spec.title
 * @param {"players" | "structure" | "payouts"} spec.kind
 * @param {string} spec.submit
 * @param {HTMLElement[]} [spec.extras] Labelled fields whose values go to the reader.
 * @param {Json} [spec.fields]
 * @param {(read: Json) => Promise<Json>} [spec.complete] Adds what the preview needs besides the file.
 * @param {(read: Json) => Child} spec.preview
 * @param {(read: Json) => unknown} spec.apply
 */
export function importing({ title, kind, submit, extras = [], fields = {}, complete, preview, apply }) {
  const file = input({ type: "file" });
  const pasted = /** @type {HTMLTextAreaElement} */ (h("textarea", { rows: 3 }));
  const shown = h(".stack");
  /** @type {Blob | null} */
  let source = null;
  /** @type {Promise<Json | null>} */
  let reading = Promise.resolve(null);

  /** @param {Json[]} columns */
  function meanings(columns) {
    const choices = Object.entries({ "": _("Ignore"), ...facts.meanings[kind] });
    const selects = columns.map((column, i) => {
      const options = choices.map(([value, label]) =>
        h("option", { value, selected: value === (column.meaning ?? "") }, String(label)),
      );
      return /** @type {HTMLSelectElement} */ (
        h(
          "select",
          {
            "aria-label": _("Column %(n)s", { n: i + 1 }),
            onchange: () => read(selects.map((s) => s.value).join(",")),
          },
          options,
        )
      );
    });
    return (
      columns.length > 0 &&
      scrolling(
        table(
          columns.map((column, i) => ` ${column.heading || _("Column %(n)s", { n: i + 1 })}`),
          [selects, columns.map((column) => h("small", column.sample))],
        ),
      )
    );
  }

  /** @param {string | null} columns */
  function read(columns = null) {
    if (!source) return;
    const typed = extras
      .flatMap((extra) => [...extra.querySelectorAll("input")])
      .map((box) => [box.name, box.value.trim() || null]);
    fill(shown, h("p.quiet", { "aria-busy": "true" }, _("Reading…")));
    /** @type {Promise<Json | null>} */
    const own = upload(`/tools/read-${kind}`, source, { ...fields, ...Object.fromEntries(typed), columns })
      .then((found) => (complete && own === reading ? complete(found) : found))
      .then(
        (found) => {
          const warnings =
            found.warnings.length > 0 &&
            h(
              "ul.warnings",
              { tabindex: 0 },
              found.warnings.map((/** @type {string} */ w) => h("li", w)),
            );
          if (own === reading) fill(shown, meanings(found.columns), warnings, preview(found));
          return found;
        },
        (error) => {
          if (own === reading)
            fill(
              shown,
              h("p.problem", sentenceOf(error)),
              meanings((error instanceof Refused && error.body.columns) || []),
            );
          return null;
        },
      );
    reading = own;
  }

  /** @param {Blob | null} blob */
  function take(blob) {
    source = blob;
    reading = Promise.resolve(null);
    fill(shown);
    read();
  }

  file.addEventListener("change", () => take(file.files?.[0] ?? null));
  pasted.addEventListener("input", () => take(pasted.value.trim() ? new Blob([pasted.value]) : null));
  for (const extra of extras) extra.addEventListener("input", () => read());
  const sources = h(
    ".fields",
    h("label.field", _("A file: CSV, TSV or XLSX"), file),
    h("label.field", _("Or paste or type"), pasted),
    extras,
  );
  const asking = ask(title, { layout: [sources, shown], submit, look: "wide" }, async () => {
    const found = await reading;
    if (!found)
      throw new Error(
        source ? _("Nothing can be taken from this yet. See above.") : _("Choose a file, or paste the rows."),
      );
    await apply(found);
  });
  askBeforeEscape(asking);
}
