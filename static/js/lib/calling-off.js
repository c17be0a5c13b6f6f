// Cancelling a tournament, and deleting one that nobody has entered.

import { post } from "./net/api.js";
import { command, reason } from "./net/commands.js";
import { ask, confirm } from "./ui/dialogs.js";
import { _ } from "./words.js";

/** @param {Floor} event */
export function cancelTournament(event) {
  const text = [
    _("Every payment is owed back, to be refunded on the Money page. Its tables are freed, and nobody gets a place."),
    event.flights.length > 0 && !event.flight_of && _("Its flights are cancelled with it."),
    (event.flight_of || event.flights.length > 0) && _("This cannot be undone."),
  ];
  const spec = { text: text.filter(Boolean).join(" "), controls: [reason()], submit: _("Cancel the tournament") };
  const asking = ask(_("Cancel %(name)s?", event), spec, (values) => command("cancel", values));
  // The usual "Cancel" would read like the deed itself.
  /** @type {HTMLElement} */ (asking.querySelector(".actions > :last-child")).textContent = _("Keep it");
}

/** @param {Floor} event */
export function deleteTournament(event) {
  const text = _("Its settings and its log go with it. This cannot be undone.");
  confirm(_("Delete %(name)s?", event), text, _("Delete"), async () => {
    await post("/tournaments/delete", { tournament: event.id });
    location.replace("/");
  });
}
