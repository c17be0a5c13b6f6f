// Messages that the big screens show between two times.

import { now } from "../../lib/clock.js";
import { ask, confirm } from "../../lib/ui/dialogs.js";
import { button, facts, h } from "../../lib/ui/dom.js";
import { _, dayAndTime } from "../../lib/words.js";
import { card, folding, nothing, save } from "../shared/parts.js";
import { cameFrom, nameOf, openTournaments } from "./choices.js";

/** @typedef {import("./choices.js").Venue} Venue */

/** @param {Venue} venue */
function add(venue) {
  /** @type {[{room?: number, tournament?: number}, string][]} */
  const audiences = [[{}, _("Every screen")]];
  for (const { id, name } of venue.rooms) audiences.push([{ room: id }, _("Room: %(name)s", { name })]);
  for (const [id, name] of openTournaments(venue)) audiences.push([{ tournament: id }, name]);
  const value = audiences.find(([audience]) => audience.tournament === cameFrom)?.[0];
  /** @type {Control[]} */
  const controls = [
    { name: "text", label: _("On the public screens"), required: true, blank: "" },
    { name: "audience", label: _("For"), kind: "choice", choices: audiences, value },
    { name: "starts_at", label: _("From"), kind: "instant", hint: _("Blank: now.") },
    { name: "ends_at", label: _("Until"), kind: "instant", hint: _("Blank: until it is removed.") },
  ];
  const elsewhere = Intl.DateTimeFormat().resolvedOptions().timeZone !== facts.time_zone;
  const times = { when: dayAndTime(new Date(now()).toISOString()), time_zone: facts.time_zone };
  const text = elsewhere ? _("Times are the venue’s (%(time_zone)s), where it is now %(when)s.", times) : undefined;
  ask(_("New message"), { text, controls, submit: _("Save"), look: "timed-message" }, ({ audience, ...message }) =>
    save("/messages/add", { ...message, ...audience }),
  );
}

/** @param {api.TimedMessageView} message */
const remove = ({ id, text }) =>
  confirm(_("Remove this message"), text, _("Remove"), () => save("/messages/remove", { message: id }, _("Removed.")));

/** @param {api.TimedMessageView[]} messages @param {boolean[]} showing @param {Venue} venue */
export function messagesCard(messages, showing, venue) {
  const rows = messages.map((message, i) => [
    h("span.address", message.text),
    nameOf(venue.tournaments, message.tournament) || nameOf(venue.rooms, message.room) || _("Every screen"),
    showing[i] ? h("span.pill.good", _("Showing")) : dayAndTime(message.starts_at),
    message.ends_at ? dayAndTime(message.ends_at) : _("No end"),
    h(
      ".row",
      button(_("Remove…"), () => remove(message)),
    ),
  ]);
  return card(
    [_("Timed messages"), button(_("New message…"), () => add(venue))],
    rows.length
      ? folding([_("Message"), _("For"), _("From"), _("Until"), ""], rows)
      : nothing(_("A message shows at the foot of the big screens, between the times that you give.")),
  );
}
