// Pure functions on a dealer's finished taps: which to keep, and which to send again when a standby's copy lacks them.

import { _ } from "../lib/words.js";

/** @typedef {import("./taps.js").Tap} Tap */

const MOST_KEPT = 250; // about six hours of play
const KEPT_FOR = 24 * 3_600_000;

/** Returns the finished taps with one more. @param {Tap[]} finished @param {Tap} tap */
export function withFinished(finished, tap) {
  const recent = finished.filter(({ key, at }) => key !== tap.key && !(at && tap.at && tap.at - at > KEPT_FOR));
  return [...recent, compact(tap)].slice(-MOST_KEPT);
}

/** Leaves out what the server does not read of a hand. @param {Tap} tap @returns {Tap} */
function compact({ tried: _tried, patientUntil: _until, ...tap }) {
  if (!tap.body.shown) return tap;
  const { button, small_blind_seat, small_blinds, big_blinds, dealt_in, game } = tap.body.shown;
  return {
    ...tap,
    body: { ...tap.body, shown: { button, small_blind_seat, small_blinds, big_blinds, dealt_in, game } },
  };
}

/**
 * Whether a later view shows that a tap has been undone, or a call answered. A copy that lacks the tap lacks that too,
 * so sending it again would bring back what the floor has put right.
 * @param {Tap} tap @param {api.TabletView} view
 */
export function isReversed({ command, body }, view) {
  if (command === "call") return view.call === null;
  if (command === "deal") return view.open && view.hand < (body.hand ?? 0);
  return command === "bust" && view.seats.some((seat) => body.players?.some(({ entry }) => entry === seat.entry));
}

/** Returns a tap as it is sent in the new epoch, whose later versions name other events. @param {Tap} tap @param {api.TakenOverView} cut */
export function carriedOver(tap, { epoch, version }) {
  const body = { ...tap.body, epoch };
  if (body.tapped) body.tapped = { ...body.tapped, seen: Math.min(body.tapped.seen, version) };
  if (body.seen) body.seen = Math.min(body.seen, version);
  return { ...tap, body };
}

/**
 * Returns the queue after a take-over: the finished taps that the copy lacks, and behind them the waiting ones.
 * @param {Tap[]} finished @param {Tap[]} queued
 * @param {(tap: Tap) => api.TakenOverView | null | undefined} cutOf Where the copy of a tap's epoch ended, if it did.
 */
export function withLost(finished, queued, cutOf) {
  const lacks = (/** @type {Tap} */ tap, version = 0) => version > (cutOf(tap)?.version ?? Infinity);
  const lost = finished.filter((tap) => lacks(tap, tap.version) && !queued.some((one) => isWaiting(one, tap.key)));
  const rest = queued.filter((tap) => !lacks(tap, tap.version));
  const all = [...lost, ...rest];
  const undos = all.filter((tap) => tap.command === "undo" && !tap.refusal && lacks(tap, tap.body.version));
  const stands = (/** @type {Tap} */ tap) => !undos.some((undo) => undo === tap || undoes(undo, tap));
  return [...lost.filter(stands).map(waitingAgain), ...rest.filter(stands)].map((tap) => {
    const cut = cutOf(tap);
    return cut ? carriedOver(tap, cut) : tap;
  });
}

/** @param {Tap} tap @param {string} key */
const isWaiting = (tap, key) => tap.key === key && !tap.version;

/** @param {Tap} undo @param {Tap} tap */
const undoes = ({ tournament, body }, tap) =>
  tournament === tap.tournament && body.epoch === tap.body.epoch && body.version === tap.version;

/** @param {Tap} tap @returns {Tap} */
function waitingAgain({ version: _version, ...tap }) {
  if (tap.command !== "break-table") return tap;
  // A second draw would give other seats than those that the players have gone to.
  return { ...tap, refusal: _("The new server lacks the seats that were drawn. The floor must move each player.") };
}
