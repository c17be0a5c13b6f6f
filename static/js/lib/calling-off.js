// Cancelling a tournament, and deleting one that nobody has entered.

import { get, post } from "./net/api.js";
import { command, reason } from "./net/commands.js";
import { ask, confirm } from "./ui/dialogs.js";
import { _, ngettext } from "./words.js";

/** @param {Floor} event */
export function cancelTournament(event) {
  const text = [
    _("Every payment is owed back, to be refunded on the Money page. Its tables are freed, and nobody gets a place."),
    event.flights.length > 0 && !event.flight_of && _("Its flights are cancelled with it."),
    (event.flight_of || event.flights.length > 0) && _("This cannot be undone."),
  ];
  const spec = { text: text.filter(Boolean).join(" "), controls: [reason()], submit: _("Cancel the tournament") };
  ask(_("Cancel %(name)s?", event), { ...spec, back: _("Keep it") }, (values) => command("cancel", values));
}

/** @param {Floor} event */
export async function deleteTournament(event) {
  const { reservations } = await get(`/tournaments/${event.id}/reservations`);
  const count = reservations.filter(({ state }) => state === "held" || state === "waiting").length;
  const text = [
    event.imported
      ? _("Its entries, places, league points and log go with it. Its players stay on file. This cannot be undone.")
      : _("Its settings and its log go with it. This cannot be undone."),
    count > 0 &&
      ngettext(
        "%(count)s guest has reserved, and would lose the reservation. If you call it off with “Cancel the tournament…” instead, their page says so.",
        "%(count)s guests have reserved, and would lose their reservations. If you call it off with “Cancel the tournament…” instead, their pages say so.",
        count,
      ),
  ];
  const remove = () => post("/tournaments/delete", { tournament: event.id }).then(() => location.replace("/"));
  confirm(_("Delete %(name)s?", event), text.filter(Boolean).join(" "), _("Delete"), remove, _("Keep it"));
}
