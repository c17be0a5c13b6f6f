// A sheet as a table of boxes. What is typed goes straight into the sheet.

import { buttons } from "../../../lib/ui/dialogs.js";
import { button, fill, h, input } from "../../../lib/ui/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import { folding } from "../../shared/parts.js";
import { chooseForALevel } from "./choosing.js";
import { FIGURE_NAMES, figuresOf, gameNames, groupName, groupOf, inOrder, PLAIN } from "./columns.js";
import { isUniform, levelAfter, setGamesOf } from "./edits.js";
import { faultOf, groupsIn, rowOf } from "./model.js";
import { retyped } from "./usual.js";

/** @typedef {import("./model.js").Sheet} Sheet */
/** @typedef {import("./model.js").Row} Row */
/** @typedef {import("./columns.js").Group} Group */
/** @typedef {import("./columns.js").Figure} Figure */
/** @typedef {{box: HTMLInputElement, group?: Group, figure?: Figure}} Cell A box for a number. */

const PAYERS = { big_blind: _("Big blind"), each: _("Each player"), button: _("Button") };
const OTHER_COLUMNS = [_("Minutes"), _("Colour-up"), _("Note")];

/** @type {Map<Row, Cell[]>} */
let cells = new Map();
/** @type {{box: Element, before: import("./model.js").Stakes} | null} The box in use, and its row before that. */
let typing = null;

/** @param {Cell} cell */
const faultIn = ({ box, group, figure }) => faultOf(box.value, box.ariaLabel ?? "", group, figure);

/** Marks every box that is missing or not a number. If there is one, it takes the focus and this throws. */
export function requireFigures() {
  const faulty = [...cells.values()].flat().filter(faultIn);
  for (const { box } of faulty) box.setAttribute("aria-invalid", "true");
  if (!faulty.length) return;
  faulty[0].box.focus();
  const more = faulty.length - 1;
  const others = more ? ` ${ngettext("%(count)s more box is marked.", "%(count)s more boxes are marked.", more)}` : "";
  throw new Error(faultIn(faulty[0]) + others);
}

/** @param {Row} row @param {string} label @param {string} value @param {Omit<Cell, "box">} [place] */
function numberBox(row, label, value, place) {
  const box = input({ value, inputmode: "numeric", size: 8, "aria-label": label });
  box.addEventListener("input", () => box.removeAttribute("aria-invalid"));
  cells.get(row)?.push({ box, ...place });
  return box;
}

/** Takes what was typed for a figure, and fills in those that follow it. @param {Sheet} sheet @param {Row} row @param {Required<Cell>} cell */
function takeFigure(sheet, row, { box: typedIn, group, figure }) {
  if (typing?.box !== typedIn) typing = { box: typedIn, before: row.stakes };
  row.stakes = retyped(sheet, typing.before, group, figure, typedIn.value);
  typedIn.classList.remove("offered");
  for (const cell of cells.get(row) ?? []) {
    const value = cell.group && cell.figure && row.stakes[cell.group]?.[cell.figure];
    if (value === undefined || value === cell.box.value) continue;
    cell.box.value = value;
    cell.box.classList.add("offered");
    cell.box.removeAttribute("aria-invalid");
  }
}

/** @param {Sheet} sheet @param {Row} row @param {Group} group @param {Figure} figure @param {string} label */
function figureBox(sheet, row, group, figure, label) {
  const value = row.stakes[group]?.[figure];
  if (figure !== "ante_kind") {
    const box = numberBox(row, label, value ?? "", { group, figure });
    box.addEventListener("input", () => takeFigure(sheet, row, { box, group, figure }));
    box.addEventListener("blur", () => {
      typing = null;
    });
    return box;
  }
  const options = Object.entries(PAYERS).map(([payer, name]) =>
    h("option", { value: payer, selected: payer === value }, name),
  );
  const select = /** @type {HTMLSelectElement} */ (h("select", { "aria-label": label }, options));
  select.addEventListener("input", () => {
    typing = null;
    row.stakes[group] = { ...row.stakes[group], ante_kind: select.value };
  });
  return select;
}

/** Returns the boxes that levels and breaks both have. @param {Row} row @param {string} name */
function otherBoxes(row, name) {
  const labels = OTHER_COLUMNS.map((column) => `${name}: ${column}`);
  const minutes = numberBox(row, labels[0], row.minutes);
  const colourUp = input({ type: "checkbox", checked: row.colour_up, "aria-label": labels[1] });
  const note = input({ value: row.note, maxlength: 200, "aria-label": labels[2] });
  const take = () => Object.assign(row, { minutes: minutes.value, colour_up: colourUp.checked, note: note.value });
  for (const box of [minutes, colourUp, note]) box.addEventListener("input", take);
  minutes.classList.add("minutes");
  return [minutes, colourUp, note];
}

/** @param {Sheet} sheet @param {Row} row @param {string} name @param {() => void} changed */
function gamesButton(sheet, row, name, changed) {
  const said = gameNames(row.games) || groupName(PLAIN);
  const choose = () =>
    chooseForALevel(name, row.games, (games) => {
      setGamesOf(sheet, row, games);
      changed();
    });
  const element = button(said, choose, "its-games");
  element.setAttribute("aria-label", `${name}: ${said}`);
  return element;
}

/** @param {Sheet} sheet @param {number} at @param {() => void} changed */
function rowButtons(sheet, at, changed) {
  /** @type {(start: number, remove: number, ...add: Row[]) => void} */
  const splice = (start, remove, ...add) => {
    sheet.rows.splice(start, remove, ...add);
    changed();
  };
  return buttons([
    [_("+ Level"), () => splice(at + 1, 0, levelAfter(sheet, at))],
    [_("+ Break"), () => splice(at + 1, 0, rowOf(sheet, { kind: "break", minutes: 15 }))],
    sheet.rows.length > 1 && [_("Remove"), () => splice(at, 1)],
  ]);
}

/** Returns the row of headings that names each group. @param {Sheet} sheet @param {Group[]} groups @param {number} before */
function groupHeadings(sheet, groups, before) {
  const headings = groups.map((group) => {
    const games = gameNames(sheet.games.filter((game) => groupOf(sheet, game) === group));
    const attributes = { scope: "colgroup", colspan: figuresOf(sheet, group).length + 1 };
    return h("th", attributes, h("b", groupName(group)), h("small", { title: games }, games));
  });
  return h("tr.groups", h("td", { colspan: before }), headings, h("td", { colspan: OTHER_COLUMNS.length + 1 }));
}

/**
 * Draws the sheet afresh.
 * @param {HTMLElement} holder @param {Sheet} sheet @param {number} stepInPlay
 * @param {() => void} changed Called when the rows or their games have changed, and must be drawn again.
 */
export function drawGrid(holder, sheet, stepInPlay, changed) {
  cells = new Map(sheet.rows.map((row) => [row, []]));
  const used = inOrder(sheet.rows.flatMap((row) => groupsIn(sheet, row)));
  const groups = used.length ? used : [PLAIN];
  const several = groups.length > 1;
  const perLevel = sheet.perLevel || !isUniform(sheet);
  // Where there are several groups, each opens with a cell that is a rule at a desk, and a heading on a phone.
  const divider = (/** @type {Child} */ content) => (several ? [content] : []);
  let count = 0;
  const body = sheet.rows.map((row, at) => {
    const name = row.kind === "level" ? _("Level %(level)s", { level: ++count }) : _("Break");
    const own = groupsIn(sheet, row);
    const stakes = groups.flatMap((group) => {
      const has = own.includes(group);
      const place = several ? `${name}, ${groupName(group)}` : name;
      const box = (/** @type {Figure} */ figure) =>
        has && figureBox(sheet, row, group, figure, `${place}: ${FIGURE_NAMES[figure]}`);
      return [...divider(has && h("span.label", groupName(group))), ...figuresOf(sheet, group).map(box)];
    });
    return [
      [h("b.nowrap", name), row.step === stepInPlay && h("p", h("span.pill", _("In play")))],
      ...(perLevel ? [row.kind === "level" && gamesButton(sheet, row, name, changed)] : []),
      ...stakes,
      ...otherBoxes(row, name),
      h(".row.nowrap", rowButtons(sheet, at, changed)),
    ];
  });
  const first = perLevel ? ["", _("Games")] : [""];
  const figures = groups.flatMap((group) => [...divider(""), ...figuresOf(sheet, group).map((f) => FIGURE_NAMES[f])]);
  const table = /** @type {HTMLTableElement} */ (folding([...first, ...figures, ...OTHER_COLUMNS, ""], body));
  for (const { cells: across } of table.rows) {
    if (perLevel) across[1].classList.add("games");
    for (const [i, heading] of figures.entries()) if (!heading) across[first.length + i].classList.add("divider");
  }
  if (several) table.tHead?.prepend(groupHeadings(sheet, groups, first.length));
  table.classList.toggle("mixed", several);
  fill(holder, table);
}
