// Shortcuts. A plain letter always goes to the search, so that typing a name can never bust anyone.

import { may } from "../lib/net/commands.js";
import { dialog } from "../lib/ui/dialogs.js";
import { h, table } from "../lib/ui/dom.js";
import { undoMyLast } from "../lib/undo-last.js";
import { _ } from "../lib/words.js";
import { pauseOrResume } from "./heading.js";
import { move } from "./player.js";
import { box, bustFound, clearSearch } from "./search.js";
import { floor, letGo, seatOf } from "./state.js";
import { bust } from "./tasks/busts.js";
import { tableMenu } from "./tasks/table.js";
import { doTheFirst } from "./todo/todo.js";

/** Busts the player found by the search if anything is typed, and otherwise the player whose panel is open. */
function bustWhoIsMeant() {
  if (box.value.trim()) bustFound();
  else if (floor.chosen && may("bust")) bust(floor.chosen);
}

function openTheirTable() {
  const seat = floor.chosen && seatOf(floor.chosen);
  if (seat) tableMenu(seat.table);
}

function letEverythingGo() {
  clearSearch();
  letGo();
}

/** @type {[string, string, () => unknown][]} */
const SHORTCUTS = [
  ["/", _("Search. Typing a name or scanning a card does too"), () => box.focus()],
  ["Shift+Enter", _("Bust the player found or chosen"), bustWhoIsMeant],
  ["Alt+M", _("Move the chosen player"), () => floor.chosen && may("move") && move(floor.chosen)],
  ["Alt+O", _("Open the menu of the chosen player's table"), openTheirTable],
  ["Alt+T", _("Do the first thing on the to-do list"), doTheFirst],
  ["Alt+P", _("Pause or resume the clock"), pauseOrResume],
  ["Alt+Z", _("Undo your last action"), () => undoMyLast(floor.data.latest)],
  ["Escape", _("Close the search and the player's panel"), letEverythingGo],
  ["?", _("This list"), showKeys],
];

export function showKeys() {
  const rows = SHORTCUTS.map(([keys, does]) => [h("kbd", keys), does]);
  dialog(_("Keyboard shortcuts"), () => table([_("Keys"), _("What they do")], rows));
}

/**
 * Returns the name of the shortcut pressed. With Alt it reads `code`, because on a Mac Alt changes the letter.
 * @param {KeyboardEvent} event
 */
function pressed({ key, code, altKey, shiftKey }) {
  if (altKey) return `Alt+${code.replace("Key", "")}`;
  return shiftKey && key === "Enter" ? "Shift+Enter" : key;
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey) return;
  const keys = pressed(event);
  const shortcut = SHORTCUTS.find(([own]) => own === keys);
  if (shortcut && !(keys.length === 1 && box.value)) {
    event.preventDefault();
    if (!event.repeat) shortcut[2]();
  } else if (/^[\p{L}\d]$/u.test(keys)) box.focus();
}
