// The part of an import's preview in which a person mends the file: its rows, and the ways to get about in them.

import { button, h, input, paint, write } from "../../../lib/ui/dom.js";
import { _, folded, joined, ngettext, number } from "../../../lib/words.js";
import { cellTable } from "./cells.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Row} Row */

const LIKELY_HEADINGS = 40; // rows from the top
const ALL_IN_SIGHT = 5; // rows; never more than a window holds

/** @param {Draft} draft */
function tally({ rows, fault }) {
  const count = (/** @type {(row: Row) => unknown} */ test) => rows.filter(test).length;
  const [read, left] = [count((row) => row.fate === "read"), count((row) => row.fate === "left_out")];
  const [warned, dropped] = [count((row) => row.warnings.length), count((row) => row.dropped)];
  return joined([
    fault !== null && _("row %(n)s is at fault", { n: fault }),
    read > 0 && ngettext("%(count)s row read", "%(count)s rows read", read),
    left > 0 && ngettext("%(count)s left out", "%(count)s left out", left),
    warned > 0 && ngettext("%(count)s with a warning", "%(count)s with warnings", warned),
    dropped > 0 && ngettext("%(count)s dropped", "%(count)s dropped", dropped),
  ]);
}

/**
 * @param {object} spec
 * @param {() => Draft} spec.draft
 * @param {Record<string, string>} spec.meanings
 * @param {() => void} spec.changed Called after each change to the draft.
 * @param {() => unknown} spec.startAgain
 */
export function grid({ draft, meanings, changed, startAgain }) {
  const edited = () => {
    changed();
    draw();
  };
  const cells = cellTable({ draft, meanings, changed: edited, moved: draw });
  const [counts, range] = [h("small"), h("small", { role: "status" })];

  const header = /** @type {HTMLSelectElement} */ (h("select"));
  header.addEventListener("change", () => {
    draft().setHeader(Number(header.value));
    edited();
  });

  /** Goes to the next row that passes a test, round to the top. @param {(row: Row) => boolean} test */
  function seek(test) {
    const { rows } = draft();
    const later = rows.findIndex((row, i) => i > cells.current() && test(row));
    const found = later < 0 ? rows.findIndex(test) : later;
    if (found >= 0) cells.goTo(found, { column: 0, focus: true });
    return found >= 0;
  }

  const sought = input({
    autocomplete: "off",
    enterkeyhint: "search",
    placeholder: _("Its number or text, then Enter"),
  });
  sought.addEventListener("input", (event) => event.stopPropagation()); // it changes nothing that could be lost
  sought.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const text = folded(sought.value.trim());
    if (seek((row) => String(row.number) === text) || seek((row) => folded(row.cells.join(" ")).includes(text))) return;
    write(range, _("No row has that."));
  });
  const finder = h("label.field", _("Find a row"), sought);

  const toCheck = button(_("Next to check"), () => seek((row) => draft().needsALook(row)));
  const turns = [button(_("Earlier"), () => cells.turn(-1)), button(_("Later"), () => cells.turn(1))];
  const part = button(_("Part at spaces"), () => {
    draft().partAtSpaces();
    edited();
    cells.goTo(cells.current(), { focus: true }); // since this button goes away
  });
  const addRow = button(_("Add a row"), () => {
    draft().addRow();
    cells.goTo(draft().rows.length - 1, { column: 0, focus: true });
  });
  const addColumn = button(_("Add a column"), () => {
    draft().addColumn();
    cells.goTo(cells.current(), { column: draft().width - 1, focus: true });
  });
  const dropRest = button("", () => {
    draft().dropOrBringBackFrom(cells.current());
    edited();
  });
  const undo = button(_("Undo my changes"), startAgain);

  const steps = h(".row", { "data-repeats": true }, toCheck, turns, range);
  const inside = h(
    ".stack",
    h(".fields", h("label.field", _("Headings"), header), finder),
    steps,
    cells.element,
    h(".row", part, addRow, addColumn, dropRest, undo),
    h("small", _("Type in a cell to mend it. Arrow keys move about, and ✕ drops a row. Your file is not changed.")),
  );
  const element = /** @type {HTMLDetailsElement} */ (
    h("details.grid", { hidden: true }, h("summary", _("Rows and columns"), " ", counts), inside)
  );
  element.addEventListener("toggle", draw);

  /** @param {Row[]} shown */
  function drawHeaderChoice(shown) {
    const [chosen, inWindow] = [draft().header, new Set(shown)];
    const offered = draft()
      .rows.filter((row, i) => !row.dropped && (i < LIKELY_HEADINGS || row.number === chosen || inWindow.has(row)))
      .map(({ number: n, cells: texts }) => ({ n, text: joined(texts).slice(0, 50) }));
    paint(header, offered, () => [
      h("option", { value: 0 }, _("There are none")),
      offered.map((row) => h("option", { value: row.n }, _("Row %(n)s: %(text)s", row))),
    ]);
    if (header.value !== String(chosen)) header.value = String(chosen);
  }

  function draw() {
    if (!element.open) draft().settle();
    const shown = element.open ? cells.draw() : [];
    const { rows } = draft();
    element.hidden = rows.length === 0;
    write(counts, tally(draft()));
    if (!shown.length) return;
    drawHeaderChoice(shown);
    const [from, to, last] = [shown[0], shown[shown.length - 1], rows[rows.length - 1]].map((row) => row.number);
    const isAll = shown.length === rows.length;
    const numbers = { from: number(from), to: number(to), last: number(last) };
    write(range, isAll ? "" : _("Rows %(from)s–%(to)s of %(last)s", numbers));
    for (const control of [finder, ...turns]) control.hidden = isAll;
    // It is disabled, not hidden, so that the cells do not move while one is typed in.
    toCheck.toggleAttribute("disabled", !rows.some((row) => draft().needsALook(row)));
    steps.hidden = rows.length <= ALL_IN_SIGHT;
    part.hidden = !draft().unparted;
    const { number: n, dropped } = rows[cells.current()];
    write(dropRest, dropped ? _("Bring back from row %(n)s down", { n }) : _("Drop from row %(n)s down", { n }));
    dropRest.hidden = cells.current() === 0;
    undo.hidden = !draft().changed;
  }

  return {
    element,
    draw,

    /** Opens the grid at the row at fault, or else at the first with a warning. */
    open() {
      const { rows, fault } = draft();
      element.open = true;
      const index = rows.findIndex((row) => (fault === null ? row.warnings.length > 0 : row.number === fault));
      cells.goTo(Math.max(0, index));
    },
  };
}
