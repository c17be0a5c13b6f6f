// What the tablet knows, and the taps that it makes.

import { now } from "../lib/clock.js";
import { facts } from "../lib/ui/dom.js";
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

/** Whether the view is up to date: the socket is connected, and no tap is waiting. */
export const isCurrent = () => !queue.taps.length && !document.body.classList.contains("stale");

/** Returns the seats as they will be once the waiting taps are done. */
export const present = () => (tablet.view ? withTaps(tablet.view, queue.taps).seats : []);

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
  const body = {
    hand,
    shown: isCurrent() ? view.next : null,
    tapped: { at: thisInstant(), seen: tablet.version, seated },
  };
  tablet.began = { hand, round: view.round };
  tapHere("deal", body, _("Hand %(hand)s", { hand }), { was: { hand: last }, now: { hand } });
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
