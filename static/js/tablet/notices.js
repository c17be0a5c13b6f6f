// What the dealer must deal with before the next hand. The most pressing takes over the screen.

import { hasLeft } from "../lib/moving/luggage.js";
import { partnersOrigin } from "../lib/moving/partner.js";
import { isStud } from "../lib/stakes.js";
import { confirm } from "../lib/ui/dialogs.js";
import { _, listed } from "../lib/words.js";
import { forget, leftBehind } from "./left-behind.js";
import { checkIn, stacks } from "./sheets.js";
import { deal, isCurrent, present, queue, reseats, TAPS, tablet, tap, tapHere } from "./state.js";

/**
 * @typedef {object} Notice
 * @property {string} title
 * @property {string} [text]
 * @property {[string, () => unknown][]} [choices] The first is the usual one.
 * @property {boolean} [calm] None of the choices is the usual one.
 * @property {string[]} [lines]
 * @property {api.DepartureView[]} [departures]
 * @property {Hand | null} [hand]
 * @property {boolean} [order]
 * @property {boolean} [alarm]
 * @property {boolean} [whole] The notice fills the screen, with no table beside it.
 * @property {number[]} [seats] The seats to highlight.
 */

const LONGEST_REASON = 200;

/** @param {Partial<typeof tablet>} change */
function note(change) {
  Object.assign(tablet, change);
  tablet.redraw();
}

/** @returns {Notice | null} */
function refusal() {
  const [first, ...behind] = queue.unsent;
  if (!first?.refusal) return null;
  const taps = { taps: listed(behind.map((t) => t.label)) };
  const dropAll = () => queue.drop([...queue.unsent]);
  const title = _("Not recorded: %(label)s", first);
  const tellTheFloor = () => {
    tapHere("call", { reason: [...title].slice(0, LONGEST_REASON).join("") }, _("Call floor"));
    queue.drop([first]);
  };
  /** @type {[string, () => unknown][]} */
  const choices = [[behind.length ? _("Drop it, send the rest") : _("OK"), () => queue.drop([first])]];
  if (["bust", "move", "bag", "break-table"].includes(first.command))
    choices.unshift([_("Tell the floor"), tellTheFloor]);
  if (behind.length) {
    const lost = _("These will not be recorded either: %(taps)s.", taps);
    choices.push([_("Drop them all…"), () => confirm(_("Drop every tap?"), lost, _("Drop them all"), dropAll)]);
  }
  const text = behind.length ? `${first.refusal} ${_("Waiting behind it: %(taps)s.", taps)}` : first.refusal;
  return { title, text, choices, alarm: true };
}

let neverSent = leftBehind(TAPS);

/** @returns {Notice | null} */
function fromAnEarlierPairing() {
  if (!neverSent.length) return null;
  const told = () => {
    forget(TAPS);
    neverSent = [];
    tablet.redraw();
  };
  const text = _("They were made before this tablet was paired again. Show them to the floor.");
  const title = _("These taps were never sent");
  return { title, text, lines: neverSent, choices: [[_("The floor has these"), told]], alarm: true, whole: true };
}

/** @param {api.TabletView | null} view @returns {Notice | null} */
function noPlay(view) {
  const table = { table: tablet.table };
  if (!view) return { title: _("Table %(table)s", table), text: _("No tournament is using this table."), whole: true };
  if (view.tournament.status === "cancelled") {
    return {
      title: _("The tournament is cancelled"),
      text: _("Players get their money back at the desk."),
      whole: true,
    };
  }
  if (!view.open) {
    const title = view.departures.length
      ? _("Table %(table)s is broken", table)
      : _("Table %(table)s is closed", table);
    return { title, departures: view.departures, whole: true };
  }
  const { status } = view.tournament;
  if (status === "finished") return { title: _("The tournament is over"), text: _("Thank you.") };
  return status === "registering"
    ? { title: _("Not started yet"), text: _("The button is drawn at the start.") }
    : null;
}

/** @param {api.TabletView} view @returns {Notice | null} */
function inDoubt(view) {
  if (queue.doubt !== view.hand) return null;
  const mixed = Boolean(view.rotation);
  const text = mixed
    ? _("The players or the game changed as you tapped. Hand %(hand)s is recorded as:", view)
    : _("The players changed just as you tapped. Hand %(hand)s is recorded as:", view);
  return {
    title: mixed ? _("Check the game and the button") : _("Check the blinds"),
    text,
    hand: view.last,
    choices: [[_("OK"), () => queue.noDoubt()]],
    alarm: true,
  };
}

/**
 * Returns the notice that lists where players went. A single departure is only a line above the next hand.
 * @param {api.TabletView} view @returns {Notice | null}
 */
function newSeats({ departures }) {
  const readOut = JSON.stringify(departures);
  if (departures.length < 2 || tablet.readOut === readOut) return null;
  const title = _("Tell each player where to go");
  return { title, departures, choices: [[_("Done"), () => note({ readOut })]], whole: true };
}

/** @param {api.BalanceOrder} order */
function send({ entry, from_table, to_table, name }) {
  const leaving = present().filter((seat) => seat.entry === entry);
  tap("move", { entry, from_table, to_table }, _("Send %(name)s", { name }), reseats(leaving));
}

/** @param {api.TabletView} view @param {api.BalanceOrder} order @returns {string} */
function whyThem(view, order) {
  if (view.tournament.stud_only) return _("%(name)s takes seat %(to_seat)s there.", order);
  return isStud(view.next?.game)
    ? _("%(name)s is big blind by the frozen button, and takes seat %(to_seat)s there.", order)
    : _("%(name)s is next big blind, and takes seat %(to_seat)s there.", order);
}

/** @param {api.TabletView} view @returns {Notice | null} */
function ordered(view) {
  const order = view.orders.find((o) => o.kind === "redraw" || o.from_table === tablet.table);
  if (!order || (order.kind !== "balance" && tablet.withoutFor === view.hand)) return null;
  /** @type {[string, () => unknown]} */
  const playOn = [_("Play on"), () => note({ withoutFor: view.hand })];
  if (order.kind === "redraw")
    return { title: _("After this hand, stop"), text: _("The floor is redrawing the seats."), choices: [playOn] };
  if (order.kind === "break") {
    const breakIt = () => tapHere("break-table", {}, _("Break the table"));
    return { title: _("After this hand, this table breaks"), choices: [[_("Draw their seats"), breakIt], playOn] };
  }
  return {
    title: _("After this hand, send seat %(from_seat)s to table %(to_table)s", order),
    text: whyThem(view, order),
    choices: [
      [_("Sent"), () => send(order)],
      [_("Dealt already"), deal],
    ],
    seats: [order.from_seat],
    order: true,
  };
}

/** Checks in a moved player whose old table's dealer has not tapped Sent. @param {api.BalanceOrder} order */
function hereAlready(order) {
  const { entry, name, from_table, to_table, to_seat: seat } = order;
  const text = _(
    "Table %(from_table)s has not sent anyone yet. This takes the player off it, and tells its dealer.",
    order,
  );
  confirm(_("Is %(name)s at your table?", order), text, _("Yes, check in"), () => {
    const seated = reseats([], [{ entry, name, seat, state: "seated" }]);
    tap("move", { entry, from_table, to_table, arrived: true }, _("Check in %(name)s", order), seated);
  });
}

/** @param {api.TabletView} view @returns {Notice | null} */
function coming(view) {
  const walking = view.seats.find((seat) => seat.state === "incoming");
  const order = view.orders.filter((o) => o.kind === "balance").find((o) => o.to_table === tablet.table);
  const stop = view.halted ? _("Stop: this table is 3 or more short.") : "";
  /** @type {[string, () => unknown][]} */
  const without = view.next && !view.halted ? [[_("Deal without"), deal]] : [];
  const shared = {
    text: `${stop} ${_("With them, the next hand is:")}`.trim(),
    hand: view.planned,
    alarm: view.halted,
  };
  if (walking) {
    const title = _("%(name)s is on the way to seat %(seat)s", walking);
    return { ...shared, title, choices: [[_("Check in"), () => checkIn(walking)], ...without], seats: [walking.seat] };
  }
  if (order) {
    const title = _("Table %(from_table)s is to send %(name)s to seat %(to_seat)s", order);
    const text = `${_("Not sent yet.")} ${shared.text}`;
    /** @type {[string, () => unknown][]} */
    const choices = [[_("Here already…"), () => hereAlready(order)], ...without];
    return { ...shared, title, text, choices, calm: true, seats: [order.to_seat] };
  }
  return stop ? { title: stop, text: _("Wait for a player, or for the floor."), alarm: true } : null;
}

/** @param {api.TabletView} view @returns {Notice | null} */
function endOfPlay(view) {
  if (view.hands_to_play === 0 && view.seats.length) {
    return { title: _("After this hand, bag the chips"), choices: [[_("Bag chips"), () => stacks("bag")]] };
  }
  if (view.hands_to_play != null && !view.seats.length) return { title: _("All bagged"), text: _("Thank you.") };
  if (!view.round || view.round_done !== view.round) return null;
  return { title: _("Wait for the other tables"), text: _("Hand-for-hand, round %(round)s.", view) };
}

/** With no Wi-Fi the page cannot move by itself, but the new server's own offline copy may open. @returns {Notice} */
function movedOn() {
  const open = () => location.assign(`${partnersOrigin()}/tablet`);
  /** @type {[string, () => unknown][]} */
  const choices = document.body.classList.contains("stale") ? [[_("Open the new server"), open]] : [];
  return { title: _("The standby has taken over"), text: _("Going to it…"), choices, calm: true, whole: true };
}

/**
 * Returns the most pressing notice. An order is shown only while the view is sure to be current.
 * @returns {Notice | null}
 */
export function notice() {
  const { view } = tablet;
  if (!queue.inCharge) {
    if (hasLeft()) return movedOn();
    return {
      title: _("This table is open in another tab"),
      choices: [[_("Use this tab"), tablet.takeOver]],
      whole: true,
    };
  }
  const always = fromAnEarlierPairing() ?? refusal() ?? noPlay(view);
  if (always || !view || !isCurrent()) return always;
  return newSeats(view) ?? inDoubt(view) ?? ordered(view) ?? endOfPlay(view) ?? coming(view);
}
