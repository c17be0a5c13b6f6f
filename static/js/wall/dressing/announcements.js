// What the voice says of a new level. Figures go without separators, which a voice of another country would misread.

import { isMixed } from "../../lib/mixes.js";
import { isStud, leadingStakes, onlyGame, stakesOf } from "../../lib/stakes.js";
import { _, ngettext } from "../../lib/words.js";

/** @typedef {import("../../lib/stakes.js").Stakes} Stakes */

/** @param {Stakes} row */
const limits = (row) => _("The limits are %(small_bet)s and %(big_bet)s.", row);

/** @param {Stakes} row */
const blinds = (row) => _("The blinds are %(small_blind)s and %(big_blind)s.", row);

/** @param {Stakes} row */
function ante(row) {
  if (row.ante_kind === "each" || isStud(row.game)) return _("The ante is %(ante)s.", row);
  return row.ante_kind === "button"
    ? _("The button ante is %(ante)s.", row)
    : _("The big blind ante is %(ante)s.", row);
}

/** @param {Level} level */
function oneGame(level) {
  const row = leadingStakes(level);
  return [
    level.games && `${onlyGame(level)}.`,
    row.big_bet && limits(row),
    row.big_blind && blinds(row),
    row.ante && ante(row),
    row.bring_in && _("The bring-in is %(bring_in)s.", row),
  ];
}

/** Gives only what holds at every table, since each game's figures would take too long to hear. @param {Level} level */
function severalGames({ games = [] }) {
  const [limit, others] = [games.filter((row) => row.big_bet), games.filter((row) => !row.big_bet)];
  if ([limit, others].some((rows) => new Set(rows.map(stakesOf)).size > 1)) return [_("The stakes are on the screen.")];
  if (!limit.length) return [blinds(others[0])];
  const rest = others[0] && _("In the other games, the blinds are %(small_blind)s and %(big_blind)s.", others[0]);
  return [limits(limit[0]), rest];
}

/** @param {{onBreak: boolean, current: Level, level: number}} clock @returns {string} */
export function announcement({ onBreak, current, level }) {
  if (onBreak) return ngettext("Break for %(count)s minute.", "Break for %(count)s minutes.", current.minutes);
  const stakes = isMixed(current) ? severalGames(current) : oneGame(current);
  return [_("Level %(level)s.", { level }), ...stakes].filter(Boolean).join(" ");
}
