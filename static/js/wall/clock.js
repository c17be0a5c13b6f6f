// The big screen's clock, made to be read from 15 metres away.

import { clockState, levelName, readClock, timeLeft } from "../lib/clock.js";
import { onlyGame } from "../lib/stakes.js";
import { arrange, byId, h, write } from "../lib/ui/dom.js";
import { _, joined, timeOfDay } from "../lib/words.js";
import { dressing } from "./dressing/dressing.js";
import { sponsorStand } from "./dressing/sponsors.js";
import { stageOf } from "./figures.js";
import { drawSide, inOneRow } from "./panels.js";
import { awaitedStart, whenItStarts } from "./schedule/start.js";
import { drawStakes, stakesPanes } from "./stakes.js";

/** @typedef {ReturnType<typeof readClock>} Clock */

const LAST_MINUTE = 60_000;

const level = h("p.level.fit");
const [hours, minutes, unit] = [h("small"), h("span"), h("small")];
const time = h("p.time.fit", { role: "timer" }, hours, minutes, unit);
const elapsed = h(".elapsed");
const face = h(".face", level, time, elapsed, stakesPanes);
const [left, right] = [h(".flank.left"), h(".flank.right")];
const element = h(".clock-view");

/** @param {Board} board @param {Clock} clock */
function drawFace(board, clock) {
  const state = clockState(board);
  const looks = [state && "stopped", board.round && "bubble", clock.onBreak && "break"];
  face.className = ["face", ...looks, !state && clock.remaining <= LAST_MINUTE && "last-minute"]
    .filter(Boolean)
    .join(" ");
  const start = awaitedStart(board);
  const colourUp = clock.current.colour_up && _("Colour-up");
  const stage = joined([levelName(board), onlyGame(clock.current), colourUp, state || stageOf(board)]);
  write(level, start ? whenItStarts(start) : stage);
  const reading = start ? timeOfDay(start) : timeLeft(board);
  const [, before, large, after] = /^(\d+:(?=.*:)|\P{N}*)([\p{N}:,.]*)(.*)$/u.exec(reading) ?? [];
  write(hours, before);
  write(minutes, large);
  write(unit, after);
  time.classList.toggle("with-small", Boolean(before || after));
  elapsed.style.setProperty("--part", Math.max(0, 1 - clock.remaining / (clock.current.minutes * 60_000)).toFixed(3));
  drawStakes(board, clock);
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
