// The prize ladder for the public screens. It never shows an amount beside a place whose holder is paid another.

import { _, money, placesIn } from "./words.js";

/** @typedef {Board | Floor | api.LobbyEventView | api.PhoneView} Field */
/** @typedef {{from: number, to: number, places: string, amount: string, who: string}} Rung */

/**
 * Returns who won a prize, if the board still lists them. It returns "shared" for a tie, and otherwise "".
 * @param {Board | api.PhoneView} board @param {api.BandView} band @returns {string}
 */
function holderOf({ winners, news }, { from, to, amount }) {
  const finishes = [...winners, ...news];
  const place = Math.max(0, ...finishes.map((finish) => (finish.place <= from ? finish.place : 0)));
  const level = finishes.filter((finish) => finish.place === place);
  if (from !== to || from >= place + level.length) return "";
  if (level.length > 1) return _("shared");
  return level[0].prize === amount ? level[0].name : "";
}

/**
 * Returns the rungs of the prize ladder. The places in a deal make one rung, which shows their total.
 * @param {Board | api.PhoneView} board @returns {Rung[]}
 */
export function ladderOf(board) {
  const dealt = board.places_in_deal;
  const rungs = board.prizes
    .filter(({ to }) => to > dealt)
    .map((band) => ({ ...band, from: Math.max(band.from, dealt + 1) }))
    .map((band) => ({ ...band, who: holderOf(board, band) }));
  const shared = board.prizes.reduce(
    (sum, { from, to, amount }) => sum + amount * Math.max(0, Math.min(to, dealt) - from + 1),
    0,
  );
  if (dealt) rungs.unshift({ from: 1, to: dealt, amount: shared, who: _("shared by a deal") });
  return rungs.map((rung) => ({ ...rung, places: placesIn(rung), amount: money(rung.amount) }));
}

/** Whether `players_left` says which places are still to be won. @param {Board} board */
export const placesAreSettled = (board) => board.status === "running" && !board.flight_of;

/**
 * Returns the number of entries that paid into the pool, in all flights together.
 * @param {Field} field @returns {number}
 */
export const entriesInPool = (field) => field.combined?.entry_count ?? field.entry_count;

/**
 * Returns the number of entries to show beside `players_left`. A main event counts its flights' entries too.
 * @param {Field} field @returns {number}
 */
export const entriesPlayed = (field) => (field.flight_of ? field.entry_count : entriesInPool(field));

/** Whether this is a main event whose players are all still in its flights. @param {Field} field */
export const awaitsFlights = (field) => Boolean(field.combined) && !field.flight_of && !field.players_left;

/** Returns the prize pool of a main event and its flights together. @param {Field} field @returns {number} */
export const wholePool = (field) => field.combined?.prize_pool ?? field.prize_pool;
