// The stakes under the big screen's clock, and what comes next.

import { now } from "../lib/clock.js";
import { groupsOf, howGamesChange, isMixed } from "../lib/mixes.js";
import { blindsOf, forcedBetsOf, isStud, kindOfStakes, leadingStakes, onlyGame, stakesOf } from "../lib/stakes.js";
import { h, paint } from "../lib/ui/dom.js";
import { _, joined, number, timeOfDay } from "../lib/words.js";
import { pane } from "./figures.js";
import { inPages } from "./paging.js";

/** @typedef {ReturnType<typeof import("../lib/clock.js").readClock>} Clock */
/** @typedef {import("../lib/stakes.js").Stakes} Stakes */

const MOST_ROWS = 4;

export const stakesPanes = h(".blinds");

/** Returns a mixed level's limits, and the blinds of its other games. @param {Level} level @returns {string[]} */
function headlines({ games = [] }) {
  const firsts = [games.find((row) => row.big_bet), games.find((row) => !row.big_bet)];
  return firsts.flatMap((row) => (row ? `${kindOfStakes(row)} ${stakesOf(row)}` : []));
}

/**
 * Returns the line on what comes next, in up to three parts. The second is shown in bold.
 * @param {Board} board @param {Clock} clock @returns {string[]}
 */
function upcoming(board, { current, next, onBreak, step, remaining }) {
  if (onBreak && !board.clock.running) return [_("The clock is stopped.")];
  if (onBreak) return [`${_("The break ends at")} `, timeOfDay(now() + remaining)];
  if (!next) return [_("This is the last level.")];
  const when = board.levels[step].kind === "break" ? _("After the break") : _("Next level");
  if (isMixed(next)) return [`${when}  `, headlines(next).join("  ·  ")];
  const row = leadingStakes(next);
  const newGame = onlyGame(next) === onlyGame(current) ? "" : onlyGame(next);
  return [`${when}  `, `${newGame} ${stakesOf(row)}`.trim(), `  ·  ${forcedBetsOf(row)}`];
}

/** @param {Stakes} row @returns {string} */
function anteLabel({ game, ante_kind: kind }) {
  if (isStud(game)) return _("Ante");
  if (kind === "button") return _("Button ante");
  return kind === "each" ? _("Ante, each") : _("Big blind ante");
}

/** Returns the figures that stand beside a game's main two. @param {Stakes} row */
function forcedBets(row) {
  const blinds = row.big_bet && row.big_blind ? [{ label: _("Blinds"), value: blindsOf(row), look: "pair" }] : [];
  const ante = row.ante ? [{ label: anteLabel(row), value: number(row.ante) }] : [];
  const bringIn = row.bring_in ? [{ label: _("Bring-in"), value: number(row.bring_in) }] : [];
  return [...blinds, ...ante, ...bringIn];
}

/** @param {Level} level @param {boolean} onBreak */
function oneGame(level, onBreak) {
  const row = leadingStakes(level);
  const later = row.big_bet ? _("Limits after the break") : _("Blinds after the break");
  const label = onBreak ? joined([onlyGame(level), later]) : kindOfStakes(row);
  const beside = forcedBets(row).map(pane);
  return [pane({ label, value: stakesOf(row), look: "gold" }), beside.length > 1 ? h(".forced", beside) : beside];
}

/** @param {import("../lib/mixes.js").Group} group */
const groupRow = ({ name, stakes }) =>
  h(
    ".group.gold",
    h("", h("p.games.fit", name), h("p.more.fit", forcedBetsOf(stakes))),
    h("p.value.fit", h("small", `${kindOfStakes(stakes)} `), stakesOf(stakes)),
  );

/** @param {Board} board @param {Clock} clock */
export function drawStakes(board, clock) {
  const { blinds: level, current, onBreak } = clock;
  const [before, bold, after] = upcoming(board, clock);
  const groups = isMixed(level) ? groupsOf(level) : [];
  const { shown, page } = inPages("stakes", groups, MOST_ROWS);
  const caption = joined([onBreak && _("After the break"), howGamesChange(board), page]);
  stakesPanes.classList.toggle("no-ante", groups.length > 0 || !forcedBets(leadingStakes(level)).length);
  stakesPanes.classList.toggle("mixed", groups.length > 0);
  stakesPanes.parentElement?.setAttribute("data-rows", String(Math.min(groups.length, MOST_ROWS)));
  paint(stakesPanes, [level, current, before, bold, after, shown, caption], () => [
    groups.length ? h(".pane.groups", h("p.label.fit", caption), shown.map(groupRow)) : oneGame(level, onBreak),
    h(".pane.upcoming", h("p.fit", current.note && `${current.note}  ·  `, before, h("b", bold), after)),
  ]);
}
