// The table of an import's grid: a window of rows to type in, under a choice of meaning for each column.
// Its elements are kept and only filled anew, so that a reading which comes back does not move the caret.

import { arrange, h, input, write } from "../../../lib/ui/dom.js";
import { _ } from "../../../lib/words.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Row} Row */

const MOST_ROWS = 50;
const MOST_CELLS = 1000;
const BUTTON = -1; // the column of each row's button

/** Returns a row's look, and the word that says the same. @param {Draft} draft @param {Row} row */
function markOf(draft, row) {
  if (row.dropped) return ["dropped", _("Dropped")];
  if (row.number === draft.fault) return ["fault", _("At fault")];
  if (row.number === draft.header) return ["heading", _("Headings")];
  if (row.fate === "left_out") return ["left-out", _("Left out")];
  return row.warnings.length ? ["warned", _("Warning")] : ["", ""];
}

/**
 * @param {object} spec
 * @param {() => Draft} spec.draft
 * @param {Record<string, string>} spec.meanings
 * @param {() => void} spec.changed Called after each change to the draft.
 * @param {() => void} spec.moved Called when other rows are to be shown.
 */
export function cellTable({ draft, meanings, changed, moved }) {
  const [head, body] = [h("tr"), h("tbody")];
  const element = h(".scrolls.cells", h("table", { "aria-label": _("The file's rows") }, h("thead", head), body));
  const corner = h("th", { scope: "col" }, _("Row"));
  /** @type {ReturnType<typeof columnHead>[]} */
  const heads = [];
  /** @type {ReturnType<typeof line>[]} */
  const lines = [];
  /** The one control that Tab stops at, by its row's index. The window is the one that holds it. */
  let at = { row: 0, column: 0 };
  let size = MOST_ROWS;
  let typing = false;

  const first = () => at.row - (at.row % size);

  /** @param {number} column */
  function columnHead(column) {
    const options = Object.entries({ "": _("Ignore"), ...meanings }).map(([value, name]) =>
      h("option", { value }, name),
    );
    const select = /** @type {HTMLSelectElement} */ (
      h("select", { "aria-label": _("Column %(n)s", { n: column + 1 }) }, options)
    );
    select.addEventListener("change", () => {
      draft().setMeaning(column, select.value);
      changed();
    });
    return { select, element: h("th", { scope: "col" }, select) };
  }

  /** Returns the elements of one row of the window. @param {number} place */
  function line(place) {
    const row = () => draft().rows[first() + place];
    const [number, mark, drop, said] = [h("b"), h("small"), h("button.plain"), h("p", { id: `row-note-${place}` })];
    const side = h("th", { scope: "row" }, h(".side", drop, number, mark));
    const below = h("td", said);
    const [main, note] = [h("tr"), h("tr.note", below)];
    /** @type {HTMLInputElement[]} */
    const boxes = [];
    /** @type {HTMLElement[]} */
    const cells = [];

    /** @param {HTMLElement} control @param {number} column */
    const follow = (control, column) =>
      control.addEventListener("focus", () => {
        at = { row: first() + place, column };
        moved();
      });
    follow(drop, BUTTON);
    drop.addEventListener("click", () => {
      draft().dropOrBringBack(row());
      changed();
    });

    /** @param {number} column */
    function addCell(column) {
      const box = input({ autocomplete: "off", autocapitalize: "off", spellcheck: "false", maxlength: 1000 });
      follow(box, column);
      box.addEventListener("input", () => {
        typing = true;
        draft().setCell(row(), column, box.value);
        changed();
      });
      box.addEventListener("blur", () => {
        typing = false;
        setTimeout(moved); // once the focus has landed
      });
      boxes.push(box);
      cells.push(h("td", box));
    }

    /** @param {number} width */
    function show(width) {
      const { number: n, cells: texts, dropped, warnings } = row();
      const [look, word] = markOf(draft(), row());
      const isCurrent = at.row === first() + place;
      if (main.className !== look) main.className = look;
      main.dataset.about = String(n);
      write(number, String(n));
      write(mark, word);
      write(drop, dropped ? "↩" : "✕");
      drop.title = dropped ? _("Bring back row %(n)s", { n }) : _("Drop row %(n)s", { n });
      drop.setAttribute("aria-label", drop.title);
      drop.tabIndex = isCurrent && at.column === BUTTON ? 0 : -1;
      while (boxes.length < width) addCell(boxes.length);
      boxes.slice(0, width).forEach((box, column) => {
        if (box.value !== (texts[column] ?? "")) box.value = texts[column] ?? "";
        box.readOnly = Boolean(dropped);
        box.tabIndex = isCurrent && at.column === column ? 0 : -1;
        box.setAttribute("aria-label", `${_("Row %(n)s, cell %(cell)s", { n, cell: column + 1 })} ${word}`.trim());
        if (warnings.length) box.setAttribute("aria-describedby", said.id);
        else box.removeAttribute("aria-describedby");
      });
      arrange(main, [side, ...cells.slice(0, width)]);
      write(said, warnings.join(" "));
      below.setAttribute("colspan", String(width + 1));
      return warnings.length ? [main, note] : [main];
    }
    return { show, main, control: (/** @type {number} */ column) => boxes[column] ?? drop };
  }

  /** Makes each column as wide as its text in these rows, within bounds. @param {Row[]} rows @param {number} width */
  function drawHeads(rows, width) {
    while (heads.length < width) heads.push(columnHead(heads.length));
    const shown = heads.slice(0, width);
    const parted = rows.filter((row) => width === 1 || row.cells.length > 1); // a title would widen the first
    shown.forEach(({ select, element: cell }, column) => {
      if (select.value !== draft().meaningOf(column)) select.value = draft().meaningOf(column);
      const letters = Math.max(0, ...parted.map((row) => row.cells[column]?.length ?? 0));
      if (!typing) cell.style.setProperty("--letters", String(Math.min(letters, 30)));
    });
    arrange(head, [corner, ...shown.map((one) => one.element)]);
  }

  /** Returns the rows that are shown. */
  function draw() {
    if (!typing) draft().settle();
    const { rows, width } = draft();
    if (!element.contains(document.activeElement)) size = Math.min(MOST_ROWS, Math.ceil(MOST_CELLS / (width || 1)));
    at = { row: Math.max(0, Math.min(at.row, rows.length - 1)), column: Math.min(at.column, Math.max(0, width - 1)) };
    const shown = rows.slice(first(), first() + size);
    while (lines.length < shown.length) lines.push(line(lines.length));
    drawHeads(shown, width);
    arrange(
      body,
      shown.flatMap((_row, place) => lines[place].show(width)),
    );
    return shown;
  }

  /** Shows a row, by its index. @param {number} row @param {{column?: number, focus?: boolean}} [how] */
  function goTo(row, { column = at.column, focus = false } = {}) {
    typing = false;
    at = { row, column };
    moved();
    const target = lines[at.row - first()];
    if (!target) return;
    if (focus) target.control(at.column).focus();
    const [outer, inner] = [element.getBoundingClientRect(), target.main.getBoundingClientRect()];
    const top = outer.top + head.offsetHeight;
    if (inner.top < top || inner.bottom + inner.height > outer.bottom)
      element.scrollTop += inner.top - top - inner.height;
  }

  body.addEventListener("keydown", (event) => {
    const box = event.target instanceof HTMLInputElement ? event.target : null;
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.shiftKey && event.key !== "Enter") return;
    /** @type {Record<string, false | null | number[]>} */
    const steps = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      PageUp: [-size, 0],
      PageDown: [size, 0],
      Enter: box && [event.shiftKey ? -1 : 1, 0], // and not the form's button, which would take the file half mended
      ArrowLeft: !box?.selectionEnd && [0, -1],
      ArrowRight: (!box || box.selectionStart === box.value.length) && [0, 1],
    };
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    goTo(at.row + step[0], { column: Math.max(BUTTON, at.column + step[1]), focus: true });
  });

  return {
    element,
    draw,
    goTo,
    /** Returns the index of the current row. */
    current: () => at.row,
    /** Shows the next window, or with -1 the one before. @param {number} by */
    turn: (by) => goTo(first() + by * size),
  };
}
