// A game's name and stakes, in words.

import { facts } from "./ui/dom.js";
import { _, joined, number } from "./words.js";

/** @typedef {Partial<api.StoredStakes>} Stakes One of a level's games, or a level that names none. */

/** @param {string} game */
export const gameName = (game) => facts.games[game].name;

/** @param {string | null | undefined} game */
export const isStud = (game) => Boolean(game) && facts.games[game ?? ""].family === "stud";

/** @param {number} [small] @param {number} [big] */
const pair = (small = 0, big = 0) => `${number(small)} / ${number(big)}`;

/** Returns the two figures that a game is known by: its limits, or else its blinds. @param {Stakes} row */
export const stakesOf = (row) =>
  row.big_bet ? pair(row.small_bet, row.big_bet) : pair(row.small_blind, row.big_blind);

/** Returns the ante and who pays it, or "" if there is none. @param {Stakes} row @returns {string} */
function anteIn(row) {
  const ante = { ante: number(row.ante ?? 0) };
  if (!row.ante) return "";
  if (isStud(row.game)) return _("Ante %(ante)s", ante);
  if (row.ante_kind === "button") return _("Button ante %(ante)s", ante);
  return row.ante_kind === "each" ? _("Ante %(ante)s each", ante) : _("Big blind ante %(ante)s", ante);
}

/** Returns the forced bets that `stakesOf` leaves out. @param {Stakes} row @returns {string} */
export function forcedBetsOf(row) {
  if (isStud(row.game)) return joined([anteIn(row), _("Bring-in %(bet)s", { bet: number(row.bring_in ?? 0) })]);
  if (!row.big_bet) return anteIn(row) || _("No ante");
  return joined([_("Blinds %(blinds)s", { blinds: pair(row.small_blind, row.big_blind) }), anteIn(row)]);
}
