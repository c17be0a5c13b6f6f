// Finds a player by name, card or "12-4". It searches what the page holds, so typing never waits.

import { may } from "../lib/net/commands.js";
import { toast } from "../lib/ui/dialogs.js";
import { fill, h, input } from "../lib/ui/dom.js";
import { _, folded, seatAt, statusOf } from "../lib/words.js";
import { bringIntoView } from "./map.js";
import { choose, floor, seatOf } from "./state.js";
import { bust } from "./tasks/busts.js";

const MOST = 8;
const [PART_OF_A_NAME, PART_OF_A_CARD] = [3, 4];

const label = _("Search: name, card or 12-4");
export const box = input({ type: "search", placeholder: label, "aria-label": label, autocomplete: "off" });
const results = h(".results");
export const search = h(".search", { role: "search" }, box, results);

/** @type {api.NameView[]} */
let found = [];
let marked = 0;
/** Whether the marked player is the only one that the typing can mean, or was picked with the arrows. */
let certain = false;

/**
 * Returns the players who match the typing. `named` is set if it can mean only one of them.
 * @param {string} typed @returns {{all: api.NameView[], named?: api.NameView}}
 */
function matching(typed) {
  const [, table, seat] = /^(\d+)\s*[-/ ]\s*(\d*)$/.exec(typed) ?? [];
  const seats = floor.tables.get(Number(table))?.seats.filter((s) => !seat || s.seat === Number(seat)) ?? [];
  const seated = seats.flatMap((s) => floor.names.get(s.entry) ?? []);
  if (seated.length) return { all: seated, named: seat ? seated[0] : undefined };
  const words = folded(typed).split(/\s+/);
  /** Scores how well an entry matches the typing. Lower is better. @param {api.NameView & {words: string}} entry */
  function fit({ card, words: name }) {
    if (card === typed) return 0;
    if (!words.every((word) => name.includes(word))) return card?.startsWith(typed) ? PART_OF_A_CARD : Infinity;
    if (name === words.join(" ")) return 1;
    return words.every((word) => name.split(/[\s,]+/).includes(word)) ? 2 : PART_OF_A_NAME;
  }
  const fits = [...floor.names.values()]
    .map((entry) => ({ entry, fit: entry.replaced ? Infinity : fit(entry) }))
    .filter(({ fit }) => fit < Infinity);
  const rank = (/** @type {(typeof fits)[0]} */ { entry, fit }) =>
    fit * 4 + (entry.status === "out" ? 2 : 0) + (` ${entry.words}`.includes(` ${words[0]}`) ? 0 : 1);
  const [best, next] = fits.sort((a, b) => rank(a) - rank(b));
  const alone = best && best.fit < PART_OF_A_CARD && best.fit !== next?.fit;
  return { all: fits.slice(0, MOST).map(({ entry }) => entry), named: alone ? best.entry : undefined };
}

function tip() {
  if (!found.length) return _("Nobody matches.");
  if (!may("bust") || floor.data.status !== "running") return _("Enter opens.");
  if (!certain) return _("Enter opens. To bust, type more or choose with the arrows.");
  return found[marked].status === "playing" ? _("Enter opens. Shift+Enter busts.") : _("Enter opens.");
}

function draw() {
  const rows = found.map((entry, i) => {
    const seat = seatOf(entry.id);
    return h(
      "button",
      { onclick: () => open(entry), class: certain && i === marked && "marked", tabindex: -1 },
      h("bdi", entry.name),
      h("small", seat ? seatAt(seat) : statusOf(entry.status)),
    );
  });
  fill(results, box.value.trim() && [rows, h("small", tip())]);
}

export function clearSearch() {
  [box.value, found] = ["", []];
  draw();
}

/** @param {api.NameView} entry */
function open(entry) {
  clearSearch();
  choose(entry.id);
  const seat = seatOf(entry.id);
  if (seat) bringIntoView(seat.table);
}

export function bustFound() {
  const entry = found[marked];
  if (!entry || !certain) {
    toast(
      entry ? _("Nobody was busted: that could be more than one player.") : _("Nobody was busted: no name matches."),
      [],
      true,
    );
    if (!entry) box.select();
  } else if (seatOf(entry.id) && may("bust")) {
    clearSearch();
    bust(entry.id);
  } else open(entry);
}

box.addEventListener("input", () => {
  const typed = box.value.trim();
  const { all, named } = typed ? matching(typed) : { all: [], named: undefined };
  [found, marked, certain] = [all, 0, Boolean(named)];
  if (typed && floor.chosen) choose(null); // the person has turned to someone else
  draw();
});

box.addEventListener("keydown", (event) => {
  if (event.shiftKey || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
  event.preventDefault();
  if (!found.length)
    box.select(); // so that the next scan replaces it
  else if (event.key === "Enter") open(found[marked]);
  else {
    // The first press down takes the top row, as it does in any list.
    if (certain || event.key === "ArrowUp")
      marked = (marked + found.length + (event.key === "ArrowDown" ? 1 : -1)) % found.length;
    certain = true;
    draw();
  }
});
