// The panels on each side of the clock. The director chooses which.

import { countdown, duration, now } from "../lib/clock.js";
import { ladderOf, placesAreSettled } from "../lib/ladder.js";
import { depthOf, leadingStakes, onlyGame, stakesOf } from "../lib/stakes.js";
import { arrange, h, paint, write } from "../lib/ui/dom.js";
import { _, joined, number, pgettext, timeOfDay } from "../lib/words.js";
import { nextOut, pane, phoneCode, players, pool } from "./figures.js";
import { awaitedStart } from "./schedule/start.js";

/** @typedef {ReturnType<typeof import("../lib/clock.js").readClock>} Clock */
/** @typedef {import("./figures.js").Figure} Figure */

const CLOSING_SOON = 10 * 60_000;
const ROWS_UNDER_A_TITLE = 5;
const NAMED_LEVELS = 3; // each takes two lines

/** @param {Board} board @param {Clock} clock @returns {Figure} */
function registration(board, clock) {
  const { levels, late_registration: last, registration_open: open, status } = board;
  const closes = last === null ? -1 : (levels.flatMap((row, i) => (row.kind === "level" ? [i] : []))[last] ?? -1);
  if (!open || closes < clock.step)
    return {
      label: _("Registration"),
      value: open ? pgettext("registration", "Open") : pgettext("registration", "Closed"),
    };
  if (awaitedStart(board)) {
    return {
      label: _("Registration"),
      value: pgettext("registration", "Open"),
      more: last ? _("through level %(last)s", { last }) : "",
    };
  }
  const soon = status === "running" && clock.until(closes) <= CLOSING_SOON;
  return { label: _("Registration closes in"), value: duration(board, clock.until(closes)), look: soon ? "lit" : "" };
}

/** @param {Board} board @param {Clock} clock @returns {Figure | null} */
function average(board, clock) {
  const early = awaitedStart(board) && !board.combined; // a main event's players bring their stacks
  const stack = early ? board.starting_stack : board.average_stack;
  const more = depthOf(stack, clock.blinds);
  if (early) return { label: _("Starting stack"), value: number(stack), more };
  return board.players_left ? { label: _("Average stack"), value: number(stack), more } : null;
}

/** @param {Board} board @param {Clock} clock @returns {Figure | null} */
function nextBreak(board, clock) {
  const index = board.levels.findIndex((row, i) => i >= clock.step && row.kind === "break");
  if (index < 0 || clock.onBreak) return null;
  const label = awaitedStart(board) ? _("First break after") : _("Next break in");
  return { label, value: duration(board, clock.until(index)) };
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

/** @param {Board} board @param {Clock} clock @returns {string[][]} */
function nextLevels({ levels }, { step }) {
  let count = 0;
  const gameVaries = new Set(levels.filter((row) => row.kind === "level").map(onlyGame)).size > 1;
  const rows = levels.map((row) => {
    if (row.kind === "break") return [_("Break"), _("%(minutes)s min", row)];
    const [which, stakes] = [number(++count), stakesOf(leadingStakes(row))];
    return gameVaries ? [joined([which, onlyGame(row)]), stakes, "named"] : [which, stakes];
  });
  return rows.slice(step, step + (gameVaries ? NAMED_LEVELS : ROWS_UNDER_A_TITLE));
}

/** @type {Record<string, (board: Board, clock: Clock) => Figure | null>} */
const FIGURES = {
  players,
  average,
  next_break: nextBreak,
  stage: (board, clock) => nextOut(board) ?? registration(board, clock),
  pool,
  chips: (board) => ({ label: _("Chips in play"), value: number(board.chips_in_play) }),
  played: (_board, clock) => ({ label: _("Time played"), value: countdown(Math.floor(clock.played / 1000) * 1000) }),
  hour: () => ({ label: _("Time of day"), value: timeOfDay(now()) }),
};

/** @type {Record<string, (board: Board, clock: Clock) => {title?: string, rows: string[][]}>} */
const LISTS = {
  prizes: (board) => ({ rows: nextPrizes(board) }),
  levels: (board, clock) => ({ title: _("Next levels"), rows: nextLevels(board, clock) }),
  leaders: ({ leaders }) => ({
    title: _("Chip leaders"),
    rows: leaders.slice(0, ROWS_UNDER_A_TITLE).map(({ name, stack }) => [name, number(stack)]),
  }),
};

/** @type {Map<string, HTMLElement>} Each panel keeps its element, so that a change in one redraws no other. */
const elements = new Map();

/** @param {string} name @param {Board} board @param {Clock} clock @returns {HTMLElement | null} */
function panel(name, board, clock) {
  const element = elements.get(name) ?? (name === "code" ? phoneCode() : h(""));
  elements.set(name, element);
  if (name === "code") {
    write(/** @type {Element} */ (element.lastElementChild), _("Seats and results")); // the language may have changed
    return element;
  }
  if (name in LISTS) {
    const { title, rows } = LISTS[name](board, clock);
    element.className = `pane rows next-${name}`;
    paint(element, rows, () => [
      title && rows.length > 0 && h("p.label.fit", title),
      rows.map(([left, right, look]) => h("p.prize.fit", { class: look }, h("span", left), h("b", right))),
    ]);
    return element;
  }
  const figure = FIGURES[name]?.(board, clock);
  if (!figure) return null;
  element.className = ["pane", figure.look].filter(Boolean).join(" ");
  // The value is written without a redraw. A countdown would otherwise cause one each second, and refit every line.
  paint(element, { ...figure, value: "" }, () => [...pane(figure).children]);
  write(element.children[1], figure.value);
  return element;
}

/**
 * Half a screen has room for four figures, and no list. Three come from the left and one from the right, if there are such.
 * @param {{left: string[], right: string[]}} sides
 */
export function inOneRow(sides) {
  const [left, right] = [sides.left, sides.right].map((names) => names.filter((name) => name in FIGURES));
  return { left: [...left.slice(0, 3), ...right.slice(0, 1), ...left.slice(3), ...right.slice(1)], right: [] };
}

/** @param {HTMLElement} side @param {string[]} names @param {Board} board @param {Clock} clock */
export function drawSide(side, names, board, clock) {
  side.hidden = !names.length;
  side.classList.toggle(
    "with-rows",
    names.some((name) => name in LISTS),
  );
  arrange(
    side,
    names.flatMap((name) => panel(name, board, clock) ?? []),
  );
}
