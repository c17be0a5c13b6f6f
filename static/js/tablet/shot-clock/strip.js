// The shot clock, in a strip under the table. It runs here alone, and only a used time bank goes to the server.

import { everyTick, readClock } from "../../lib/clock.js";
import { Speaker } from "../../lib/speaker.js";
import { arrange, button, h, write } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { queue, tablet } from "../state.js";
import { withTaps } from "../taps.js";
import { isGivenBack, markSeats, spend } from "./banks.js";
import { Count } from "./count.js";

/** @typedef {"idle" | "running" | "warning" | "over" | "paused"} Stage */

/** @type {Partial<Record<Stage, number[]>>} In hertz. */
const CHIMES = { warning: [880], over: [392, 294, 196] };

const count = new Count();
const time = () => performance.now(); // not the server's time, which steps as messages arrive
/** @type {api.ShotClockView | null} The rules, while the shot clock is on. */
let rules = null;
/** @type {import("./banks.js").Spent[]} The banks used on this decision. */
let spent = [];
/** @type {Speaker | undefined} Made at a tap, since a browser lets sound begin only then. */
let speaker;
/** @type {Stage} */
let stage = "idle";
let hand = "";
let round = 0;
let picking = false;

// Players act in quick succession, and starting twice does no harm, so these are exempt from the tap guard.
/** @param {string} about @param {() => void} onclick */
const quick = (about, onclick) => ({ "data-repeats": true, "data-about": about, onclick });
const [figure, words, bar] = [h("b"), h("span"), h("i")];
const face = h(
  "button.face",
  quick("shot clock", () => start(round)),
  figure,
  words,
  bar,
);
const rounds = [_("1st"), _("2nd"), _("Later")].map((name, i) =>
  h(
    "button",
    quick(`round ${i}`, () => start(i)),
    name,
    h("small"),
  ),
);
const roundChoice = h(".rounds", { role: "group", "aria-label": _("Betting round") });
const pause = button("", () => change(() => count.pauseOrResume(time())));
const bank = button(_("Time bank"), () =>
  change(() => {
    picking = !picking;
  }),
);
const announced = h("p.unseen", { role: "alert" });
const strip = h("section.shot-clock", { "aria-label": _("Shot clock") }, face, roundChoice, pause, bank, announced);

/** @param {() => void} work */
function change(work) {
  speaker ??= new Speaker();
  if (speaker.silenced) speaker.audio.resume(); // as after the tablet has slept
  work();
  tablet.redraw();
}

/** @param {number} inRound */
function start(inRound) {
  change(() => {
    [round, spent, picking] = [inRound, [], false];
    count.start(1000 * (rules?.seconds[round] ?? 0), time());
  });
}

/** @param {number} seat */
function useBank(seat) {
  const used = spend(seat);
  if (!used) return;
  change(() => {
    spent.push(used);
    picking = false;
    count.add(1000 * (rules?.bank_seconds ?? 0), time());
  });
}

/** Returns what a tap on a seat does while the dealer is naming who uses a bank. */
export const bankPicker = () => (picking ? useBank : null);

/** @param {api.TabletView | null} view */
function inForce(view) {
  if (!view?.shot_clock || !view.open || view.tournament.status !== "running" || !queue.inCharge) return null;
  const { on, from_level: level } = view.shot_clock;
  return on || (level !== null && readClock(view.tournament).level >= level) ? view.shot_clock : null;
}

/** @param {number} left @returns {Stage} */
function stageAt(left) {
  if (!count.length) return "idle";
  if (!left) return "over";
  if (count.paused) return "paused";
  return left <= Math.min(10_000, count.length / 3) ? "warning" : "running";
}

function caption() {
  if (picking) return _("Tap the seat that uses a time bank");
  if (stage === "over") return _("Time is up. Facing a bet, the hand is dead. Otherwise it is checked.");
  if (stage === "paused") return _("Paused. Tap for the next player");
  return stage === "idle" ? _("Tap to start") : _("Tap for the next player");
}

function drawCount() {
  if (!rules) return;
  const [left, before] = [count.left(time()), stage];
  stage = stageAt(left);
  const notes = stage !== before && CHIMES[stage];
  if (notes && speaker && !speaker.silenced) speaker.chime(notes);
  strip.dataset.stage = stage;
  write(figure, String(stage === "idle" ? rules.seconds[round] : Math.ceil(left / 1000)));
  write(words, caption());
  write(announced, stage === "over" ? _("Time is up.") : "");
  write(pause, stage === "paused" ? _("Resume") : _("Pause"));
  pause.toggleAttribute("disabled", stage === "idle" || stage === "over");
  bar.style.transform = `scaleX(${count.length ? left / count.length : 0})`;
}

/** @param {number[]} seconds */
function drawRounds([first, second, later]) {
  const shown = second !== later ? [0, 1, 2] : first !== later ? [0, 2] : [];
  for (const i of shown) {
    write(rounds[i].lastElementChild ?? rounds[i], _("%(seconds)s s", { seconds: [first, second, later][i] }));
    rounds[i].ariaPressed = String(i === round);
  }
  roundChoice.hidden = !shown.length;
  arrange(
    roundChoice,
    shown.map((i) => rounds[i]),
  );
}

/** Draws the strip and the seats' banks, or takes them away. @param {HTMLElement} screen */
export function drawShotClock(screen) {
  const { view } = tablet;
  rules = inForce(view);
  const playing = rules && view ? `${view.tournament.id} ${withTaps(view, queue.taps).hand}` : "";
  if (playing !== hand) {
    [hand, round, spent, picking] = [playing, 0, [], false];
    count.clear();
  }
  const banked = rules !== null && rules.issue !== null;
  picking &&= banked && !tablet.pointing;
  screen.classList.toggle("timed", Boolean(rules));
  screen.classList.toggle("banking", picking);
  markSeats(screen, banked);
  if (!rules) return strip.remove();
  if (!strip.isConnected) screen.querySelector(".table")?.after(strip);
  const standing = spent.filter((used) => !isGivenBack(used));
  count.takeBack(1000 * rules.bank_seconds * (spent.length - standing.length));
  spent = standing;
  bank.hidden = !banked;
  bank.ariaPressed = String(picking);
  drawRounds(rules.seconds);
  screen.classList.toggle("by-round", !roundChoice.hidden);
  drawCount();
}

// A level can start the shot clock with no word from the server.
everyTick(() => (Boolean(inForce(tablet.view)) === Boolean(rules) ? drawCount() : tablet.redraw()));
