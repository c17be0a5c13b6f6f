// A game's name and stakes, in words.

import { facts } from "./ui/dom.js";
import { _, joined, ngettext, number } from "./words.js";

/** @typedef {Partial<api.StoredStakes>} Stakes One of a level's games, or a level that names none. */

/** @param {string} game */
export const gameName = (game) => facts.games[game].name;

/** @param {string | null | undefined} game */
export const isStud = (game) => Boolean(game) && facts.games[game ?? ""].family === "stud";

/** @param {number} [small] @param {number} [big] */
const pair = (small = 0, big = 0) => `${number(small)} / ${number(big)}`;

/** @param {Stakes} row */
export const blindsOf = (row) => pair(row.small_blind, row.big_blind);

/** Returns the two figures that a game is known by: its limits, or else its blinds. @param {Stakes} row */
export const stakesOf = (row) => (row.big_bet ? pair(row.small_bet, row.big_bet) : blindsOf(row));

/** Returns what `stakesOf` gives the figures of. @param {Stakes} row */
export const kindOfStakes = (row) => (row.big_bet ? _("Limits") : _("Blinds"));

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
  return joined([_("Blinds %(blinds)s", { blinds: blindsOf(row) }), anteIn(row)]);
}

/**
 * Returns the stakes that stand for a whole level where there is room for only two figures.
 * @param {Level} level @returns {Stakes}
 */
export const leadingStakes = (level) => level.games?.find((row) => row.big_bet) ?? level.games?.[0] ?? level;

/** Returns the name of a level's one game, or "" if it has several or names none. @param {Level} level */
export const onlyGame = ({ games }) => (games?.length === 1 ? gameName(games[0].game) : "");

/** Returns a level in a few words: "100 / 200", "Razz 200 / 400" or "Limits 200 / 400". @param {Level} level */
export function inBrief(level) {
  const row = leadingStakes(level);
  return level.games ? `${onlyGame(level) || kindOfStakes(row)} ${stakesOf(row)}` : stakesOf(row);
}

/** Returns a stack in big bets if the level has a limit game, or else in big blinds. @param {number} stack @param {Level} level */
export function depthOf(stack, level) {
  const { big_bet: bet, big_blind: blind } = leadingStakes(level);
  const count = Math.round(stack / (bet || blind || 1));
  return bet
    ? ngettext("%(count)s big bet", "%(count)s big bets", count)
    : ngettext("%(count)s big blind", "%(count)s big blinds", count);
}
