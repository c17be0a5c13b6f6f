// What the tablet knows, and the taps that it makes.

import { now, readClock } from "../lib/clock.js";
import { nextTurn, rotationOf, seatedIn, turnsOf } from "../lib/rotation.js";
import { facts, kept } from "../lib/ui/dom.js";
import { _, listed } from "../lib/words.js";
import { Queue } from "./queue.js";
import { withTaps } from "./taps.js";

/** @typedef {Pick<import("./taps.js").Tap, "was" | "now">} Effect */

export const tablet = {
  table: facts.tablet.table,
  /** @type {api.TabletView | null} */
  view: null,
  epoch: "",
  version: 0,
  /** @type {((seat: number) => void) | null} What a tap on a seat does, if not the usual. */
  pointing: null,
  /** The hand that the dealer chose to deal without waiting for incoming players. */
  withoutFor: -1,
  /** The hand that this tablet last began, and the round of hand-for-hand that it was in. */
  began: { hand: 0, round: /** @type {number | null} */ (null) },
  /** The list of new seats that the dealer has finished reading out. */
  readOut: "",
  redraw: () => {},
  takeOver: () => {},
};

export const TAPS = `taps:${facts.tablet.device}`;
export const queue = new Queue(TAPS, () => tablet.redraw());

const DEALT = `dealt:${facts.tablet.device}`;
const A_LONG_HAND = 5 * 60_000; // of play. After that, the dealer has more likely stopped tapping.
/** Where the clock stood when this tablet last began a hand. The server keeps no level with a hand. */
let dealt = kept.get(DEALT, { tournament: 0, hand: 0, step: 0, played: 0 });

/** Returns the level that the hand in progress began in, if the clock has since gone straight on to the next. */
export function levelJustEnded() {
  const { view } = tablet;
  if (view?.tournament.id !== dealt.tournament || withTaps(view, queue.taps).hand !== dealt.hand) return null;
  const { step, onBreak, played } = readClock(view.tournament);
  const runsOver = step === dealt.step + 1 && !onBreak && played < dealt.played + A_LONG_HAND;
  return runsOver ? view.tournament.levels[dealt.step - 1] : null;
}

/** Whether the view is up to date: the socket is connected, and no tap is waiting. */
export const isCurrent = () => !queue.taps.length && !document.body.classList.contains("stale");

/** Returns the seats as they will be once the waiting taps are done. */
export const present = () => (tablet.view ? withTaps(tablet.view, queue.taps).seats : []);

/** Returns the level's rotation, and the table's place in it once the waiting taps are done. */
export function games() {
  const { view } = tablet;
  if (!view) return { rotation: { games: [], by: "hands", hands: null }, turns: turnsOf({}), next: null };
  const [rotation, { seats, turns }] = [rotationOf(view.tournament), withTaps(view, queue.taps)];
  return { rotation, turns, next: nextTurn(rotation, turns, seatedIn(seats)) };
}

/** Whether the view's next hand holds. At a new level, the tablet knows of a new game a moment before the server says. */
export const knowsTheNextHand = () =>
  isCurrent() && (!tablet.view?.next || (tablet.view.next.game ?? null) === (games().next?.game ?? null));

/**
 * @param {import("./taps.js").Tap["command"]} command @param {object} body @param {string} label
 * @param {Effect} [effect]
 */
export function tap(command, body, label, effect) {
  const { view, table, epoch } = tablet;
  if (view)
    queue.add({
      tournament: view.tournament.id,
      table,
      at: now(),
      command,
      body: { ...body, epoch },
      label,
      ...effect,
    });
}

/** Queues a tap with this table's number in its body, which most commands check. @type {typeof tap} */
export const tapHere = (command, body, label, effect) => tap(command, { table: tablet.table, ...body }, label, effect);

/** @param {Seat[]} was @param {Seat[]} [now] @returns {Effect} */
export const reseats = (was, now = []) => ({ was: { seats: was }, now: { seats: now } });

const thisInstant = () => new Date(now()).toISOString();

export function deal() {
  const { view } = tablet;
  if (!view) return;
  const { seats, hand: last } = withTaps(view, queue.taps);
  const seated = seats.filter((seat) => seat.state === "seated").map((seat) => seat.entry);
  const hand = last + 1;
  const { turns, next } = games();
  const game = view.tournament.levels.some((level) => level.games) ? { game: next?.game ?? null } : {};
  const body = {
    hand,
    shown: knowsTheNextHand() ? view.next : null,
    tapped: { at: thisInstant(), seen: tablet.version, seated, ...game },
  };
  tablet.began = { hand, round: view.round };
  const { step, played } = readClock(view.tournament);
  dealt = { tournament: view.tournament.id, hand, step, played };
  kept.set(DEALT, dealt);
  const effect = { was: { hand: last, turns }, now: { hand, turns: { last: next, stated: null } } };
  tapHere("deal", body, _("Hand %(hand)s", { hand }), effect);
}

/**
 * Queues a bust. It names no round of hand-for-hand, because the server finds the round from the bust's time.
 * @param {Seat[]} seats @param {(number | null)[]} stacks @param {number[]} by
 */
export function bust(seats, stacks, by) {
  const players = seats.map(({ entry }, i) => ({ entry, stack: stacks[i] ?? null }));
  const label = _("%(names)s out", { names: listed(seats.map((seat) => seat.name)) });
  tapHere("bust", { players, by: by.length ? by : null, at: thisInstant() }, label, reseats(seats));
}
