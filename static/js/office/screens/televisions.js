// Pairing, switching and forgetting televisions.

import { languageControl } from "../../lib/languages.js";
import { ask, buttons, confirm } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { changedIn, filledWith } from "../../lib/ui/forms.js";
import { _, dayAndTime, joined, listed, pgettext, screenViews } from "../../lib/words.js";
import { outOfReach } from "../event/network.js";
import { card, folding, nothing, save } from "../shared/parts.js";
import { nameOf, openTournaments } from "./choices.js";

/** @typedef {import("./choices.js").Venue} Venue */
/** @typedef {api.ListedTelevisionView} Television */

/** @type {[string | null, string][]} */
const VIEWS = [[null, _("Automatic")], ...screenViews(), ["schedule", _("Schedule")], ["lobby", _("Lobby")]];
/** @type {[string, string][]} */
const SHARING = [
  ["turns", _("In turn")],
  ["side_by_side", _("Side by side")],
];
/** @type {Control} */
const NAME = { name: "name", label: _("Name"), required: true, blank: "", hint: _("Where it hangs, such as Bar.") };

const LANGUAGES = [
  languageControl("language", _("Language"), _("As the venue")),
  {
    ...languageControl("second_language", _("Second language"), pgettext("language", "None")),
    hint: _("The two take turns."),
  },
];

/** @param {Venue} venue @returns {Control[]} */
function roomControl({ rooms }) {
  /** @type {[number | null, string][]} */
  const own = rooms.map((room) => [room.id, room.name]);
  return rooms.length
    ? [{ name: "room", label: _("Room"), kind: "choice", choices: [[null, _("Every room")], ...own] }]
    : [];
}

/** @param {Venue} venue @param {string} how */
function pair(venue, how) {
  const controls = [{ name: "code", label: _("Code"), required: true, blank: "" }, NAME, ...roomControl(venue)];
  ask(_("Pair a television"), { text: how, controls, submit: _("Pair") }, (values) =>
    save("/televisions/pair", values, _("Paired.")),
  );
}

/**
 * Sends only what was changed, so that it undoes nothing that someone else has changed meanwhile.
 * @param {string} title @param {Television} television @param {Control[]} controls @param {string} submit
 */
const edit = (title, television, controls, submit) =>
  ask(title, { controls: filledWith(controls, television), submit }, (values) => {
    const changed = changedIn(television, values).map((name) => [name, values[name]]);
    return save("/televisions/save", { television: television.id, ...Object.fromEntries(changed) });
  });

/** @param {Television} television @param {Venue} venue */
function switchOne(television, venue) {
  /** @type {[number | null, string][]} */
  const events = [[null, _("Follow the room")], ...openTournaments(venue)];
  if (!events.some(([id]) => id === television.tournament)) {
    events.push([television.tournament, nameOf(venue.tournaments, television.tournament)]);
  }
  const hint = _("After a chosen event, it follows the room again.");
  /** @type {Control[]} */
  const controls = [
    { name: "tournament", label: _("Event"), kind: "choice", choices: events, hint },
    {
      name: "view",
      label: _("Show"),
      kind: "choice",
      choices: VIEWS,
      hint: _("Automatic: the clock, unless its event’s screens are switched."),
    },
    { name: "sharing", label: _("Several events"), kind: "choice", choices: SHARING },
    { name: "sound", label: _("Sound"), kind: "bool" },
  ];
  edit(_("Switch %(name)s", television), television, controls, _("Switch"));
}

/** @param {Television} television */
const forget = (television) =>
  confirm(_("Forget %(name)s", television), _("It will show a code, and must be paired again."), _("Forget"), () =>
    save("/televisions/forget", { television: television.id }, _("Forgotten.")),
  );

/** @param {Television} television */
function stateOf({ dark, heard_at: heard, silenced, sound }) {
  if (dark)
    return [h("span.pill.grave", _("Dark")), heard && h("small", _("since %(when)s", { when: dayAndTime(heard) }))];
  const quiet = sound ? silenced && _("Silent until a key is pressed on it") : _("Sound is off");
  return [h("span.pill.good", _("On")), quiet && h("small", quiet)];
}

/** @param {Television} television @param {Venue} venue */
function showing({ tournaments: ids, tournament, room, view, sharing }, { rooms, tournaments }) {
  const viewName = view && VIEWS.find(([name]) => name === view)?.[1];
  if (view === "schedule" || view === "lobby" || view === "league") return viewName;
  const follows = room ? _("Follows %(room)s", { room: nameOf(rooms, room) }) : _("Follows every event");
  const shared = ids.length > 1 && SHARING.find(([name]) => name === sharing)?.[1];
  return [
    ids.length ? listed(ids.map((id) => nameOf(tournaments, id))) : _("Schedule"),
    h("small", joined([tournament ? _("Chosen") : follows, viewName, shared])),
  ];
}

/** @param {Television[]} televisions @param {Venue} venue @param {api.NetworkView} network */
export function televisionsCard(televisions, venue, network) {
  const address = `${network.public_url}/t/tv`.replace(/^http:\/\/([^/]*)\/t\/tv$/, "$1/tv");
  const how = _("On the television, open %(address)s. It shows a code.", { address });
  const rows = televisions.map((television) => [
    h("b", television.name),
    h(".lines", stateOf(television)),
    h(".lines", television.dark && h("small", _("Once it is back:")), showing(television, venue)),
    h(
      ".row",
      { "data-about": television.name },
      buttons([
        [_("Switch…"), () => switchOne(television, venue)],
        [_("Edit…"), () => edit(television.name, television, [NAME, ...roomControl(venue), ...LANGUAGES], _("Save"))],
        [_("Forget…"), () => forget(television)],
      ]),
    ),
  ]);
  return card(
    [_("Televisions"), button(_("Pair a television…"), () => pair(venue, how), "primary")],
    nothing(`${how} ${_("Once paired, it follows the events and the schedule by itself.")}`),
    outOfReach(network),
    rows.length > 0 && folding([_("Name"), _("State"), _("Showing"), ""], rows),
  );
}
