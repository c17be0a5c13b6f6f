// The big screen's clock, made to be read from 15 metres away.

import { anteOf, blindsOf, clockState, duration, levelName, now, readClock, timeLeft } from "../lib/clock.js";
import { ladderOf, placesAreSettled } from "../lib/ladder.js";
import { h, paint, write } from "../lib/ui/dom.js";
import { _, joined, ngettext, number, timeOfDay } from "../lib/words.js";
import { nextOut, pane, phoneCode, players, pool, stageOf } from "./figures.js";

/** @typedef {ReturnType<typeof readClock>} Clock */
/** @typedef {import("./figures.js").Figure} Figure */

const CLOSING_SOON = 10 * 60_000;

const level = h("p.level.fit");
const [hours, minutes, unit] = [h("small"), h("span"), h("small")];
const time = h("p.time.fit", { role: "timer" }, hours, minutes, unit);
const [elapsed, blinds] = [h(".elapsed"), h(".blinds")];
const face = h(".face", level, time, elapsed, blinds);
const [left, purse, prizes] = [h(".flank"), h(""), h(".pane.next-prizes")];
const element = h(".clock-view", left, face, h(".flank.right", purse, prizes, phoneCode()));

/** @param {Board} board @param {Clock} clock @returns {Figure} */
function registration(board, clock) {
  const { levels, late_registration: last, registration_open: open, status } = board;
  const closes = last === null ? -1 : (levels.flatMap((row, i) => (row.kind === "level" ? [i] : []))[last] ?? -1);
  if (!open || closes < clock.step) return { label: _("Registration"), value: open ? _("Open") : _("Closed") };
  const soon = status === "running" && clock.until(closes) <= CLOSING_SOON;
  return { label: _("Registration closes in"), value: duration(board, clock.until(closes)), look: soon ? "lit" : "" };
}

/** @param {Board} board @param {Clock} clock @returns {Figure[]} */
function figures(board, clock) {
  const bigBlinds = Math.round(board.average_stack / (clock.blinds.big_blind ?? 1));
  const deep = ngettext("%(count)s big blind", "%(count)s big blinds", bigBlinds);
  const nextBreak = board.levels.findIndex((row, i) => i >= clock.step && row.kind === "break");
  return [
    players(board),
    ...(board.players_left ? [{ label: _("Average stack"), value: number(board.average_stack), more: deep }] : []),
    ...(nextBreak >= 0 && !clock.onBreak
      ? [{ label: _("Next break in"), value: duration(board, clock.until(nextBreak)) }]
      : []),
    nextOut(board) ?? registration(board, clock),
  ];
}

/** Returns rows for the top prizes, and for the next ones to be paid. @param {Board} board @returns {string[][]} */
function nextPrizes(board) {
  if (board.places_in_deal) return [[_("Shared by a deal")]];
  const open = ladderOf(board).filter(({ from }) => !placesAreSettled(board) || from <= board.players_left);
  const first = board.guarantee ? 2 : 3; // the guarantee takes a line
  const shown = open.length > first + 3 ? [...open.slice(0, first), ...open.slice(-3)] : open;
  return shown.map(({ from, places, amount }, i) => [
    places,
    amount,
    i && from > shown[i - 1].to + 1 ? "after-a-gap" : "",
  ]);
}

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
  face.className = ["face", ...looks, !state && clock.remaining <= 60_000 && "last-minute"].filter(Boolean).join(" ");
  write(level, joined([levelName(board), clock.current.colour_up ? _("Colour-up") : "", state || stageOf(board)]));
  const [, before, large, after] = /^(\d+:(?=.*:)|\P{N}*)([\p{N}:,.]*)(.*)$/u.exec(timeLeft(board)) ?? [];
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
  const [shown, pooled, rows] = [figures(board, clock), pool(board), nextPrizes(board)];
  // The values are written without a redraw. A countdown would otherwise cause one each second, and refit every line.
  paint(
    left,
    shown.map((figure) => ({ ...figure, value: "" })),
    () => shown.map(pane),
  );
  left.querySelectorAll(".value").forEach((value, i) => {
    write(value, shown[i].value);
  });
  paint(purse, pooled, () => pooled && pane(pooled));
  paint(prizes, rows, () =>
    rows.map(([places, amount, look]) => h("p.prize.fit", { class: look }, h("span", places), h("b", amount))),
  );
  return element;
}
