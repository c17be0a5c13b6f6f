// The big screen's clock, made to be read from 15 metres away.

import { anteOf, blindsOf, clockState, levelName, now, readClock, timeLeft } from "../lib/clock.js";
import { arrange, byId, h, paint, write } from "../lib/ui/dom.js";
import { _, joined, number, timeOfDay } from "../lib/words.js";
import { dressing } from "./dressing/dressing.js";
import { sponsorStand } from "./dressing/sponsors.js";
import { pane, stageOf } from "./figures.js";
import { drawSide, inOneRow } from "./panels.js";
import { awaitedStart, whenItStarts } from "./schedule/start.js";

/** @typedef {ReturnType<typeof readClock>} Clock */

const LAST_MINUTE = 60_000;

const level = h("p.level.fit");
const [hours, minutes, unit] = [h("small"), h("span"), h("small")];
const time = h("p.time.fit", { role: "timer" }, hours, minutes, unit);
const [elapsed, blinds] = [h(".elapsed"), h(".blinds")];
const face = h(".face", level, time, elapsed, blinds);
const [left, right] = [h(".flank.left"), h(".flank.right")];
const element = h(".clock-view");

/**
 * Returns the line on what comes next, in up to three parts. The second is shown in bold.
 * @param {Board} board @param {Clock} clock @returns {string[]}
 */
function upcoming(board, { next, onBreak, step, remaining }) {
  if (onBreak && !board.clock.running) return [_("The clock is stopped.")];
  if (onBreak) return [`${_("The break ends at")} `, timeOfDay(now() + remaining)];
  if (!next) return [_("This is the last level.")];
  const when = board.levels[step].kind === "break" ? _("After the break") : _("Next level");
  return [`${when}  `, blindsOf(next), `  ·  ${anteOf(next)}`];
}

/** @param {Board} board @param {Clock} clock */
function drawBlinds(board, clock) {
  const { blinds: stakes, current, onBreak } = clock;
  const [before, bold, after] = upcoming(board, clock);
  const ante = stakes.ante_kind === "each" ? _("Ante, each") : _("Big blind ante");
  blinds.classList.toggle("no-ante", !stakes.ante);
  paint(blinds, [stakes, current, before, bold, after], () => [
    pane({ label: onBreak ? _("Blinds after the break") : _("Blinds"), value: blindsOf(stakes), look: "gold" }),
    Boolean(stakes.ante) && pane({ label: ante, value: number(stakes.ante ?? 0) }),
    h(".pane.upcoming", h("p.fit", current.note && `${current.note}  ·  `, before, h("b", bold), after)),
  ]);
}

/** @param {Board} board @param {Clock} clock */
function drawFace(board, clock) {
  const state = clockState(board);
  const looks = [state && "stopped", board.round && "bubble", clock.onBreak && "break"];
  face.className = ["face", ...looks, !state && clock.remaining <= LAST_MINUTE && "last-minute"]
    .filter(Boolean)
    .join(" ");
  const start = awaitedStart(board);
  const stage = joined([levelName(board), clock.current.colour_up ? _("Colour-up") : "", state || stageOf(board)]);
  write(level, start ? whenItStarts(start) : stage);
  const reading = start ? timeOfDay(start) : timeLeft(board);
  const [, before, large, after] = /^(\d+:(?=.*:)|\P{N}*)([\p{N}:,.]*)(.*)$/u.exec(reading) ?? [];
  write(hours, before);
  write(minutes, large);
  write(unit, after);
  time.classList.toggle("with-small", Boolean(before || after));
  elapsed.style.setProperty("--part", Math.max(0, 1 - clock.remaining / (clock.current.minutes * 60_000)).toFixed(3));
  drawBlinds(board, clock);
}

/** @param {Board} board */
export function clockView(board) {
  const clock = readClock(board);
  drawFace(board, clock);
  const sides = document.body.classList.contains("half") ? inOneRow(dressing) : dressing;
  drawSide(left, sides.left, board, clock);
  drawSide(right, sides.right, board, clock);
  left.classList.toggle("alone", !sides.right.length);
  right.classList.toggle("alone", !sides.left.length);
  // The last minute of a break has the whole clock again, to bring the players back.
  const resting = board.status === "running" && clock.onBreak && clock.remaining > LAST_MINUTE;
  const sponsor = resting ? sponsorStand() : null;
  element.classList.toggle("sponsored", Boolean(sponsor));
  arrange(element, [left, face, sponsor ?? right]);
  return element;
}

/** Colours the light behind the screen by the state of what is on show. @param {string} selector */
export function lightFrom(selector) {
  document.body.dataset.light = byId("main").querySelector(selector)?.className ?? "";
}
