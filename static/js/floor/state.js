// The floor page's state: the data from the server, and what its user has selected.

import { readClock } from "../lib/clock.js";
import { folded } from "../lib/words.js";

export const floor = {
  data: /** @type {Floor} */ ({}),
  /** @type {Map<number, Table>} */
  tables: new Map(),
  /** @type {Map<number, api.NameView & {words: string}>} */
  names: new Map(),
  /** @type {number | null} The entry whose panel is open. A tap on a free seat moves them. */
  chosen: null,
  /** @type {api.BalanceOrder | null} An order at untracked tables, for which the floor is picking the two seats. */
  picking: null,
  redraw: () => {},
};

/** @param {api.NameView[]} entries */
export function learnNames(entries) {
  for (const entry of entries) {
    if (entry.status === "cancelled") floor.names.delete(entry.id);
    else floor.names.set(entry.id, { ...entry, words: folded(entry.name) });
  }
}

/** @param {number} entry */
export function seatOf(entry) {
  for (const table of floor.tables.values()) {
    const seat = table.seats.find((taken) => taken.entry === entry);
    if (seat) return { ...seat, table: table.number };
  }
  return null;
}

/** @param {number | null} entry */
export function choose(entry) {
  floor.chosen = entry;
  floor.redraw();
}

export function letGo() {
  floor.picking = null;
  choose(null);
}

export const played = () => readClock(floor.data).played;

/** @param {Seat[]} seats @returns {[number, string][]} */
export const asChoices = (seats) => seats.map((seat) => [seat.entry, `${seat.seat}  ${seat.name}`]);
