// The to-do items about the whole tournament: its start, its end, and why nothing is being ordered.

import { now } from "../../lib/clock.js";
import { dayOf } from "../../lib/days.js";
import { command, may, print } from "../../lib/net/commands.js";
import { ask, confirm } from "../../lib/ui/dialogs.js";
import { _, dayAndTime, joined, listed, ngettext, number, pgettext } from "../../lib/words.js";
import { floor } from "../state.js";
import { does, opens, someOf } from "./items.js";

/** @typedef {import("./items.js").Item} Item */
/** @typedef {import("./items.js").Deed} Deed */

const TOO_EARLY = 6 * 3_600_000; // to open seating for another day's event without a word

const occupied = () => [...floor.tables.values()].filter((table) => table.seats.length);

/** Returns the fewest players at a table that has a free seat, and the most at any table. @param {Table[]} tables */
function range(tables) {
  const most = Math.max(...tables.map((table) => table.seats.length));
  const short = tables.filter((table) => table.seats.length < table.size - table.blocked.length);
  return { least: Math.min(most, ...short.map((table) => table.seats.length)), most };
}

export function redrawAll() {
  const { data } = floor;
  const seats = ngettext(
    "%(count)s player gets a new seat, on as few tables as hold everyone.",
    "All %(count)s players get new seats, on as few tables as hold them.",
    occupied().reduce((sum, table) => sum + table.seats.length, 0),
  );
  const more =
    data.status === "running" ? _("Every table gets a new button.") : _("Tickets printed so far will be wrong.");
  confirm(_("Redraw all seats?"), `${seats} ${more}`, _("Redraw"), () =>
    command("redraw", {}, () => [[_("Print seats"), () => print("by-name")]]),
  );
}

/** @param {Floor} data */
function whatEndingDoes({ deal, flight_of, players_left: left, seats_to_win: seats }) {
  if (flight_of) return _("A flight ends when its players have bagged. One without players is called off.");
  if (!left) return _("Nobody has entered, so it is called off.");
  if (deal) return _("The players left finish in the order of their amounts in the deal.");
  if (left <= seats)
    return ngettext("%(count)s player wins a seat.", "The %(count)s players left each win a seat.", left);
  return ngettext(
    "%(count)s player is still in, and finishes first.",
    "%(count)s players are still in. They all finish joint first, and share those places' prizes equally.",
    left,
  );
}

export function endTournament() {
  const text = `${whatEndingDoes(floor.data)} ${_("The clock stops, and registration closes.")}`;
  confirm(_("End %(name)s?", floor.data), text, _("End the tournament"), () => command("end"));
}

/** @param {Floor} data @returns {Item} */
function over({ flight_of: main, imported }) {
  if (main)
    return {
      key: "over",
      text: _("This flight is over."),
      go: opens("read-floor", _("To the main event"), "floor", main),
    };
  const [winner, other] = occupied().flatMap((table) => table.seats);
  const text = winner && !other ? _("%(name)s wins.", winner) : _("The tournament is over.");
  const places = opens("read-floor", _("See the places"), "places");
  if (imported === "result") return { key: "over", text, go: places };
  return { key: "over", text, go: opens("pay", _("Pay out"), "money"), or: [places] };
}

/**
 * Returns the items for a main event that waits for its flights, or null if it waits for none.
 * @param {Floor} data @param {number} seated @returns {Item[] | null}
 */
function flights(data, seated) {
  const awaited = data.flights.filter((f) => !f.gathered && (f.entry_count || (seated < 2 && f.status !== "finished")));
  if (data.flight_of || !awaited.length) return null;
  const playing = awaited.filter((flight) => flight.status !== "finished");
  if (!playing.length) return []; // the list asks for them to be gathered
  const text = _("The start waits for %(flights)s.", { flights: listed(playing.map((flight) => flight.name)) });
  const why = joined(
    playing.map((f) => ngettext("%(name)s: %(count)s entry", "%(name)s: %(count)s entries", f.entry_count, f)),
  );
  return [{ key: "flights", text, why, or: playing.map((f) => opens("read-floor", f.name, "floor", f.id)) }];
}

/** @param {Floor} data @returns {Item} */
function cancelled({ entry_count: entries }) {
  const text = _("The tournament was cancelled.");
  if (!entries) return { key: "over", text };
  return { key: "over", text, why: _("Every payment is owed back."), go: opens("pay", _("Refunds"), "money") };
}

function openSeating() {
  const { starts_at: starts, settings } = floor.data;
  const early = starts && dayOf(starts) > dayOf(now()) && Date.parse(starts) - now() > TOO_EARLY;
  const text = [
    early && _("It does not start until %(when)s.", { when: dayAndTime(starts) }),
    _("It takes its tables now, and everyone who has entered is drawn a seat."),
  ];
  const hint = _("Blank: enough for those who have entered, or are expected.");
  /** @type {Control[]} */
  const controls = [{ name: "tables", label: _("Tables to open"), kind: "int", hint }];
  if (settings.room) {
    const lowest = _("Blank: the lowest that are free.");
    controls.push({ name: "table_numbers", label: _("Begin on tables"), kind: "ints", hint: lowest });
  }
  ask(_("Open seating"), { text: text.filter(Boolean).join(" "), controls }, ({ tables, table_numbers: named }) =>
    command("open-seating", { tables, table_numbers: named?.length ? named : null }, () => [
      [_("Print seats"), () => print("by-name")],
    ]),
  );
}

/** @param {Floor} data @returns {Item} */
function beforeSeating({ players_left: entered, starts_at: starts }) {
  const when = starts && _("It starts %(when)s.", { when: dayAndTime(starts) });
  return {
    key: "seating",
    text: ngettext("%(count)s player has entered.", "%(count)s players have entered.", entered),
    why: [when, _("It holds no table until seating opens.")].filter(Boolean).join(" "),
    go: ["open-seating", _("Open seating…"), openSeating],
    or: [opens("entries", _("Add players"), "desk")],
  };
}

/** @param {Floor} data @returns {Item[]} */
function start(data) {
  const seated = data.players_left - data.alternate_count;
  const add = opens("entries", _("Add players"), "desk");
  const waiting = flights(data, seated);
  if (waiting) return waiting;
  if (!data.seating_open) return [beforeSeating(data)];
  if (seated < 2) {
    const or = seated && data.waits_for_entries ? [does("start", _("Start with one player"))] : [];
    return [{ key: "start", text: _("Register players, or load a list."), go: add, or }];
  }
  const tables = occupied();
  const sizes = range(tables);
  const uneven = sizes.most - sizes.least > 1 || sizes.least < 2;
  const empty = data.flight_of ? [] : data.flights.filter((f) => !f.entry_count && f.status !== "finished");
  const why = [
    uneven &&
      (sizes.most < 2
        ? _("Each is alone at a table.")
        : _("The tables have from %(least)s to %(most)s players.", sizes)),
    _("Starting draws the buttons and runs the clock."),
    empty.length && _("Nobody can enter %(flights)s after that.", { flights: listed(empty.map((f) => f.name)) }),
    !may("start") && _("A director starts it."),
  ];
  /** @type {Deed} */
  const draw = ["redraw", _("Draw level tables…"), redrawAll];
  const begin = does("start", pgettext("verb", "Start"));
  return [
    {
      key: "start",
      text: ngettext("%(count)s player is seated.", "%(count)s players are seated.", seated),
      why: why.filter(Boolean).join(" "),
      go: uneven ? draw : begin,
      or: uneven ? [begin, add] : [add, ...(tables.length > 1 ? [draw] : [])],
    },
  ];
}

/**
 * Returns the item for a break that is on hold. It has no default button, so that Alt+T never closes registration.
 * @param {Floor} data @returns {Item}
 */
function heldBack({ players_left: left, settings }) {
  const allow = does("settings", _("Allow breaking"), { hold_breaking: false, hold_until_closed: false });
  const why = settings.hold_breaking ? _("Breaking is on hold.") : _("No table breaks while registration is open.");
  return {
    key: "held",
    text: _("%(count)s players would fit on fewer tables.", { count: number(left) }),
    why: may("settings") ? why : `${why} ${_("A director can change that.")}`,
    or: settings.hold_breaking ? [allow] : [does("registration", _("Close registration"), { open: false }), allow],
  };
}

/**
 * Returns the item for when one player is left. Closing registration would end the tournament, so that is not the
 * default button.
 * @param {Floor} data @returns {Item}
 */
function alone(data) {
  const text = _("One player is left.");
  if (!data.waits_for_entries) return { key: "alone", text, go: ["end", _("End the tournament"), endTournament] };
  const why = _("Registration is open, so the tournament waits for entries. Closing it makes that player the winner.");
  return { key: "alone", text, why, or: [does("registration", _("Close registration"), { open: false })] };
}

/** @param {Floor} data @returns {Item[]} */
export function stage(data) {
  if (data.status === "finished") return [over(data)];
  if (data.status === "cancelled") return [cancelled(data)];
  if (data.status === "registering") return start(data);
  if (data.players_left === 1 && !data.flight_of) return [alone(data)];
  if (!data.last_hands) return data.break_held_back && !data.round ? [heldBack(data)] : [];
  const tables = occupied().map((table) => table.number);
  const why = _("No moves are ordered. Yet to bag: %(tables)s.", { tables: someOf(tables) });
  return tables.length ? [{ key: "bagging", text: _("The day's last hands are being played."), why }] : [];
}

/** Returns the sentence to show when the to-do list is empty. @param {Floor} data */
export function whyNothing(data) {
  if (data.status === "running" && !data.clock.running) return _("The clock is paused. Resume it to play on.");
  if (data.table_count < 2) return _("Nothing to do.");
  if (data.settings.shootout) return _("Nothing to do. Each table plays to a winner.");
  const sizes = range([...floor.tables.values()]);
  if (sizes.most - sizes.least < 2) return _("Nothing to do. The tables are balanced.");
  return _(
    "No move is due by the settings and the locked seats. The tables have from %(least)s to %(most)s players.",
    sizes,
  );
}
