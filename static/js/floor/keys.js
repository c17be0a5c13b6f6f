// Shortcuts. A plain letter always goes to the search, so that typing a name can never bust anyone.

import { command, may, mayUndo, undoLogged } from "../lib/net/commands.js";
import { confirm, dialog, toast } from "../lib/ui/dialogs.js";
import { facts, h, table } from "../lib/ui/dom.js";
import { _ } from "../lib/words.js";
import { pauseOrResume } from "./heading.js";
import { move } from "./player.js";
import { box, bustFound, clearSearch } from "./search.js";
import { floor, letGo } from "./state.js";
import { bust } from "./tasks/busts.js";
import { doTheFirst } from "./todo/todo.js";

/** Undoes this user's latest command. A second undo in a row asks first, since there is no redo. */
function undoMyLast() {
  const own = floor.data.latest.filter((event) => event.who === facts.me);
  const mine = own.find((event) => event.command !== "undo" && !event.undone);
  if (!mine) toast(_("Nothing of yours is under Latest."), [], true);
  else if (!mayUndo(mine)) toast(_("You cannot undo this: %(summary)s", mine), [], true);
  else if (own[0] === mine || mine.director_undoes) undoLogged(mine);
  else confirm(_("Undo this too?"), mine.summary, _("Undo it"), () => command("undo", { version: mine.version }));
}

/** Busts the player found by the search if anything is typed, and otherwise the player whose panel is open. */
function bustWhoIsMeant() {
  if (box.value.trim()) bustFound();
  else if (floor.chosen && may("bust")) bust(floor.chosen);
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
  ["Alt+T", _("Do the first thing on the to-do list"), doTheFirst],
  ["Alt+P", _("Pause or resume the clock"), pauseOrResume],
  ["Alt+Z", _("Undo your last action"), undoMyLast],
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
