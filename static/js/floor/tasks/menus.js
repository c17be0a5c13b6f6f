// The floor's actions on the whole tournament.

import { cancelTournament } from "../../lib/calling-off.js";
import { now, readClock } from "../../lib/clock.js";
import { dayOf, daysAfter, instantAt } from "../../lib/days.js";
import { act, command, may } from "../../lib/net/commands.js";
import { inBrief } from "../../lib/stakes.js";
import { ask, buttons, dialog, menu } from "../../lib/ui/dialogs.js";
import { facts, h } from "../../lib/ui/dom.js";
import { _, isOver, screenViews } from "../../lib/words.js";
import { floor } from "../state.js";
import { endTournament, redrawAll } from "../todo/stage.js";
import { gamesToChooseFrom, setEveryGame } from "./games.js";
import { endHandForHand } from "./rounds.js";
import { shotClockChoices } from "./shot-clock.js";
import { breakSeveral } from "./table.js";

/** @typedef {import("../../lib/ui/dialogs.js").Choice} Choice */

export function clockMenu() {
  const step = () => readClock(floor.data).step;
  const nudges = buttons([
    [_("Add a minute"), () => act("clock", { action: "add", seconds: 60 })],
    [_("Take a minute"), () => act("clock", { action: "add", seconds: -60 })],
  ]);
  dialog(_("Clock"), (close) =>
    h(
      ".menu",
      nudges,
      buttons(
        [
          step() > 1 && [_("Previous level"), () => act("clock", { action: "jump", step: step() - 1 })],
          step() < floor.data.levels.length && [
            _("Next level"),
            () => act("clock", { action: "jump", step: step() + 1 }),
          ],
          [_("Jump to a level…"), jump],
          [_("Set the time left…"), setTimeLeft],
          floor.data.status === "running" && [_("Back to an outage…"), rewind],
        ],
        close,
      ),
    ),
  );
}

function jump() {
  let level = 0;
  /** @type {[number, string][]} */
  const choices = floor.data.levels.map((row, i) => [
    i + 1,
    row.kind === "break" ? _("Break") : _("Level %(level)s: %(blinds)s", { level: ++level, blinds: inBrief(row) }),
  ]);
  const value = readClock(floor.data).step;
  ask(_("Jump"), { controls: [{ name: "step", label: _("Level"), kind: "choice", choices, value }] }, ({ step }) =>
    command("clock", { action: "jump", step }),
  );
}

function setTimeLeft() {
  const example = _("Minutes and seconds, such as 12:30, or only minutes.");
  /** @type {Control[]} */
  const controls = [{ name: "left", label: _("Time left"), hint: example, required: true }];
  ask(_("Set the time left"), { controls }, ({ left }) => {
    const [, minutes, seconds = 0] = /^(\d{1,4})(?::([0-5]\d))?$/.exec(left.trim()) ?? [];
    const colonLeftOut = /^\d{3,}$/.test(left.trim()); // 1230 is not twenty hours
    if (!minutes || colonLeftOut) throw new Error(_("Time left: write it like 12:30."));
    return command("clock", { action: "set", seconds: Number(minutes) * 60 + Number(seconds) });
  });
}

function rewind() {
  const text = _("The clock goes back to what it read then, and waits for you to resume it.");
  /** @type {Control[]} */
  const controls = [{ name: "at", label: _("Play stopped at"), kind: "time", required: true }];
  ask(_("Put the clock back"), { text, controls }, ({ at }) => {
    const [today, yesterday] = [0, -1].map((days) => instantAt(`${daysAfter(dayOf(now()), days)}T${at}`));
    return command("clock", { action: "rewind", to: Date.parse(today) > now() ? yesterday : today });
  });
}

export function moreMenu() {
  const { data } = floor;
  const [live, running, open] = [!isOver(data.status), data.status === "running", data.registration_open];
  const mystery = data.settings.bounty_kind === "mystery" && !data.envelopes && !data.flight_of;
  /** @type {(action: string, when: boolean, label: string, run: () => unknown) => Choice} */
  const item = (action, when, label, run) => when && may(action) && [label, run];
  const seated = live && data.seating_open;
  const held = data.breaking_held;
  menu(_("Tournament"), [
    item("open-table", seated, _("Open a table…"), openTable),
    item("break-table", seated, _("Break tables…"), breakSeveral),
    item("redraw", seated, _("Redraw all seats…"), redrawAll),
    item("settings", live, held ? _("Allow breaking") : _("Hold breaking"), () =>
      act("settings", { hold_breaking: !held, hold_until_closed: false }),
    ),
    item("registration", live, open ? _("Close registration") : _("Reopen registration"), () =>
      act("registration", { open: !open }),
    ),
    item("hand-for-hand", running, data.round ? _("End hand-for-hand") : _("Hand-for-hand"), () =>
      data.round ? endHandForHand() : act("hand-for-hand", { on: true }),
    ),
    item("set-game", gamesToChooseFrom(), _("Change every table's game…"), setEveryGame),
    ...shotClockChoices(data),
    item("call-count", running, data.counting ? _("End the chip count") : _("Call a chip count"), () =>
      act("call-count", { on: !data.counting }),
    ),
    item("colour-up", running, _("Record a colour-up…"), colourUp),
    item("message", true, _("Message…"), message),
    item("show", true, _("Switch the screens…"), switchScreens),
    item("switch-television", true, _("Televisions and timed messages"), () =>
      location.assign(`/house/screens?event=${facts.id}`),
    ),
    item("last-hands", running && !data.last_hands, _("End the day…"), lastHands),
    item("last-hands", running && Boolean(data.last_hands), _("Call off the last hands"), () =>
      act("last-hands", { hands: 0 }),
    ),
    item("mystery", running && mystery, _("Start mystery bounties…"), startMystery),
    item("end", seated, _("End the tournament…"), endTournament),
    item("cancel", live, _("Cancel the tournament…"), () => cancelTournament(data)),
  ]);
}

function openTable() {
  /** @type {Control[]} */
  const controls = [{ name: "table", label: _("Table"), kind: "int", hint: _("Blank: the lowest that is free.") }];
  if (floor.data.alternate_count) {
    controls.push({ name: "seat_alternates", label: _("Seat alternates there"), kind: "bool", value: true });
  }
  ask(_("Open a table"), { controls }, (values) => command("open-table", values));
}

function colourUp() {
  const hint = _("Chips gained by rounding up, or lost, with a minus sign.");
  /** @type {Control[]} */
  const controls = [
    { name: "chips", label: _("Change in chips"), kind: "int", required: true, hint },
    { name: "reason", label: _("Note"), blank: "" },
  ];
  ask(_("Record a colour-up"), { controls }, (values) => command("colour-up", values));
}

function message() {
  const control = { name: "text", label: _("On the public screens"), value: floor.data.message, blank: "" };
  ask(_("Message"), { text: _("Leave it blank to take it down."), controls: [control], submit: _("Show") }, (values) =>
    command("message", values),
  );
}

function switchScreens() {
  /** @type {[string | null, string][]} */
  const choices = [[null, _("Its usual view")], ...screenViews()];
  const hint = _(
    "Blank for all. Or a television’s name, or that of a screen opened as /t/%(id)s/clock?screen=bar",
    facts,
  );
  /** @type {Control[]} */
  const controls = [
    { name: "view", label: _("Show"), kind: "choice", choices, value: floor.data.show[""] ?? null },
    { name: "screen", label: _("Screen"), blank: "", hint },
  ];
  ask(_("Switch the screens"), { controls, submit: _("Switch") }, (values) => command("show", values));
}

export function lastHands() {
  const text = _("The clock stops. Every table plays this many more hands, then bags its chips.");
  /** @type {Control[]} */
  const controls = [{ name: "hands", label: _("Last hands"), kind: "int", hint: _("Blank: drawn, from 3 to 7.") }];
  ask(_("End the day"), { text, controls }, (values) => command("last-hands", values));
}

function startMystery() {
  const text = _("Registration closes, and the bounty pool is put into one envelope for each player left.");
  /** @type {Control[]} */
  const controls = [{ name: "top", label: _("Largest envelope"), kind: "money", hint: _("Blank: worked out.") }];
  ask(_("Start mystery bounties"), { text, controls }, (values) => command("mystery", values));
}
