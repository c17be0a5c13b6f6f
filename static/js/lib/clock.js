// The server's time, and the tournament clock rolled forward to it.

import { isStud } from "./stakes.js";
import { facts } from "./ui/dom.js";
import { _, number } from "./words.js";

/** @type {number[]} How far the server's time was ahead of the device's, in each of the last few messages. */
let offsets = [];
/** The device's two clocks at the latest message. Only `wall` can be set, and `steady` may stop during sleep. */
let learned = { wall: Date.now(), steady: performance.now() };

const JUMP = 3000;
const NEXT_MESSAGE_WITHIN = 9000;

/** Notes the server's time, from a message that has just arrived. @param {string} serverTime */
export function learnTheTime(serverTime) {
  const offset = Date.parse(serverTime) - Date.now();
  // The largest offset comes from the least delayed message. A jump means that a clock was set, so start again.
  const jumped = offsets.length > 0 && Math.abs(offset - Math.max(...offsets)) > JUMP;
  offsets = [...(jumped ? [] : offsets.slice(-5)), offset];
  learned = { wall: Date.now(), steady: performance.now() };
}

/** Returns how far the device's own clock has been set since the latest message, so that `now` can ignore it. */
function ownStep() {
  const passed = performance.now() - learned.steady;
  const jump = Date.now() - learned.wall - passed;
  // A jump forward may be sleep, which is real time. A screen ignores it until the next message settles the matter.
  // A tablet believes it at once, because its taps need a time.
  const waits = !facts.tablet && passed < NEXT_MESSAGE_WITHIN;
  return jump < -JUMP || (jump > JUMP && waits) ? Math.round(jump) : 0;
}

/** Returns the server's time, in milliseconds since the Unix epoch. */
export const now = () => Date.now() - ownStep() + (offsets.length ? Math.max(...offsets) : 0);

/**
 * Returns the tournament clock as it reads at an instant. `Clock.at` in rules/play/clock.py must agree.
 * @param {Heading} heading @param {number} [instant]
 */
export function readClock({ clock, levels }, instant = now()) {
  let { step, remaining_ms: remaining, played_ms: played } = clock;
  let passed = clock.running ? Math.max(0, instant - Date.parse(clock.as_of)) : 0;
  while (clock.running) {
    const used = Math.min(passed, remaining);
    if (levels[step - 1].kind === "level") played += used;
    passed -= used;
    remaining -= used;
    if (remaining || step === levels.length) break;
    step += 1;
    remaining = levels[step - 1].minutes * 60_000;
  }
  const isLevel = (/** @type {Level} */ level) => level.kind === "level";
  const past = levels.slice(0, step).filter(isLevel);
  const current = levels[step - 1];
  const next = levels.slice(step).find(isLevel);
  return {
    step,
    remaining,
    played: played + passed,
    current,
    next,
    level: Math.max(1, past.length),
    onBreak: !isLevel(current),
    /** The blinds in play, or after the break. */
    blinds: isLevel(current) ? current : (next ?? past[past.length - 1]),
    /** Time until the row at an index of `levels` begins. @param {number} index */
    until: (index) => levels.slice(step, index).reduce((sum, level) => sum + level.minutes * 60_000, remaining),
  };
}

/** @param {number} milliseconds */
export function countdown(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const two = (/** @type {number} */ n) => String(Math.floor(n)).padStart(2, "0");
  const rest = `${two((seconds % 3600) / 60)}:${two(seconds % 60)}`;
  return seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${rest}` : rest;
}

/**
 * Returns a countdown, or "20 min" before the start, when "20:00" would read as a time of day.
 * @param {Heading} heading @param {number} milliseconds
 */
export function duration({ status }, milliseconds) {
  if (status !== "registering") return countdown(milliseconds);
  return _("%(minutes)s min", { minutes: number(Math.ceil(milliseconds / 60_000)) });
}

/** Returns the time left in the level or break, as text. @param {Heading} heading */
export const timeLeft = (heading) => duration(heading, readClock(heading).remaining);

/**
 * Returns a sentence on which stacks rank those who bust in one hand (TDA 2026, rule 22).
 * @param {Heading} heading @returns {string}
 */
export function rankingStacks(heading) {
  const level = readClock(heading).blinds;
  /** @type {import("./stakes.js").Stakes[]} */
  const rows = level.games ?? [level];
  const payers = new Set(rows.map((row) => (row.ante && !isStud(row.game) ? (row.ante_kind ?? "big_blind") : "each")));
  if (payers.size > 1) return _("The larger stack after any ante paid for the whole table finishes higher.");
  if (payers.has("each")) return _("The larger stack at the start of the hand finishes higher.");
  return payers.has("button")
    ? _("The larger stack after the button ante finishes higher.")
    : _("The larger stack after the big blind ante finishes higher.");
}

/** Returns why the clock is not simply running, or "" if it is. @param {Heading} heading @returns {string} */
export function clockState(heading) {
  if (heading.status === "registering") return _("Not started");
  if (heading.status === "finished") return _("Finished");
  if (heading.status === "cancelled") return _("Cancelled");
  if (heading.round) return _("Hand-for-hand");
  if (heading.last_hands && !heading.clock.running) return _("End of the day");
  return heading.clock.running ? "" : _("Paused");
}

/** @param {Heading} heading */
export function levelName(heading) {
  const { onBreak, level } = readClock(heading);
  return onBreak ? _("Break") : _("Level %(level)s", { level });
}

/**
 * Whether the table has recorded a hand lately. If it has not, its button and blinds may be on the wrong players.
 * @param {Table | api.PublicTableView} table @param {number} played
 */
export const isTracked = (table, played) => table.tracked_until !== null && played < table.tracked_until;

/** @param {() => void} tick */
export const everyTick = (tick) => setInterval(tick, 200);
