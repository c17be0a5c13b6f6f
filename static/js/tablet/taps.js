// Pure functions on a dealer's waiting taps: how the table looks with them, and what remains of one that was refused.

import { turnsOf } from "../lib/rotation.js";
import { _ } from "../lib/words.js";

/**
 * @typedef {object} Tap
 * @property {string} key
 * @property {number} tournament
 * @property {import("../lib/net/commands.js").Command} command
 * @property {Body} body
 * @property {string} label
 * @property {number} [at] When it was tapped, by the server's clock.
 * @property {number} [table]
 * @property {Standing} [was] The seats, the hand and the game that it changes, before and after.
 * @property {Standing} [now]
 * @property {boolean} [tried] It may have reached the server.
 * @property {boolean} [withdrawn] Undo took it back after it was tried.
 * @property {string} [refusal] Why the server refused it. The queue stops until the dealer has seen this.
 * @property {number} [patientUntil] After a take-over, it may depend on a tap that another tablet has yet to send again.
 * @property {number} [version] Set once the server has done it. The tap stays until the view shows that version.
 */

/**
 * The fields of a body that the tablet itself reads.
 * @typedef {Partial<api.Deal & api.Bust & api.SetButton & api.Stacks & api.TableInRound & api.TimeBank & api.Undo>} Body
 */
/** @typedef {{seats?: Seat[], hand?: number, turns?: import("../lib/rotation.js").Turns}} Standing */
/** @typedef {Tap & {version: number, summary: string}} Undoable */

/** Returns the tap that undoes a finished one. @param {Undoable} done @returns {Tap} */
export const undoing = ({ tournament, table, at, version, body, summary, was, now }) => ({
  key: `undo-${tournament}-${body?.epoch}-${version}`,
  command: "undo",
  body: { version, epoch: body?.epoch },
  label: _("Undo: %(summary)s", { summary }),
  ...{ tournament, table, at, was: now, now: was },
});

/**
 * Returns the seats, the hand's number and its game as they will be once the server has these taps.
 * @param {api.TabletView} view @param {Tap[]} taps
 */
export function withTaps(view, taps) {
  let { seats, hand } = view;
  let turns = turnsOf(view);
  for (const tap of taps.filter(({ tournament }) => tournament === view.tournament.id)) {
    const [was = {}, now = {}] = tap.withdrawn ? [tap.now, tap.was] : [tap.was, tap.now];
    const changed = [...(was.seats ?? []), ...(now.seats ?? [])].map((seat) => seat.entry);
    seats = [...seats.filter((seat) => !changed.includes(seat.entry)), ...(now.seats ?? [])];
    const passed = now.hand !== undefined && now.hand >= (was.hand ?? 0) && now.hand < hand;
    if (!passed) [hand, turns] = [now.hand ?? hand, now.turns ?? turns];
  }
  return { seats: [...seats].sort((a, b) => a.seat - b.seat), hand, turns };
}

/**
 * Returns the body to send. A hand lists the players whom later taps bust or move, because they were still in for it.
 * @param {Tap} tap @param {Tap[]} behind
 */
export function bodyOf({ body }, behind) {
  if (!body.tapped) return body;
  const leaving = behind.filter((tap) => !tap.withdrawn && ["bust", "move"].includes(tap.command));
  const entries = leaving.flatMap((tap) => tap.was?.seats?.map((seat) => seat.entry) ?? []);
  const stillIn = body.tapped.seated.filter((entry) => entries.includes(entry));
  return { ...body, tapped: { ...body.tapped, still_in: stillIn } };
}

const PLAY_IS_OVER = ["table_closed", "finished", "cancelled"];
/** @type {Record<string, string[]>} For each command, the refusals that mean the tap is no longer needed. */
const TRUE_ALREADY = {
  deal: ["already_dealt", ...PLAY_IS_OVER],
  "set-button": PLAY_IS_OVER,
  "set-game": PLAY_IS_OVER,
  arrive: ["not_incoming", "already_out", "finished", "cancelled"],
  absent: ["already_out", "stale", "finished", "cancelled"],
  "end-hand": ["already_done", "stale", ...PLAY_IS_OVER],
  "all-in": ["stale", ...PLAY_IS_OVER],
  call: PLAY_IS_OVER,
  "close-call": ["no_call", "finished", "cancelled"],
  "time-bank": ["no_time_bank", "no_time_banks", "cancelled"],
  undo: ["already_undone"],
};

/** @type {Record<string, "players" | "stacks" | undefined>} The field in which a command lists its players. */
const LIST_OF_PLAYERS = { bust: "players", count: "stacks", bag: "stacks" };

/**
 * Returns what remains of a refused tap: null if it is true already, a new tap if only part is, or else the same tap.
 * @param {Tap} tap @param {Partial<api.RefusalView>} refusal @returns {Tap | null}
 */
export function remainderOf(tap, { code = "", already, entry }) {
  if (already || TRUE_ALREADY[tap.command]?.includes(code)) return null;
  const list = LIST_OF_PLAYERS[tap.command];
  if (!list || !(code === "already_out" || (code === "bagged" && tap.command === "bag"))) return tap;
  const all = tap.body[list] ?? [];
  const rest = all.filter((one) => one.entry !== entry);
  if (!rest.length) return null;
  const again = { ...tap, key: `${tap.key}+`, tried: false };
  if (rest.length < all.length) return { ...again, body: { ...tap.body, [list]: rest } };
  // It is the hand's winner who is out. Without a winner, the bounty goes to the floor's list to decide.
  if (tap.body.by) return { ...again, body: { ...tap.body, by: null } };
  return tap;
}
