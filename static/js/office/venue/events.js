// The list of tournaments.

import { get } from "../../lib/net/api.js";
import { may } from "../../lib/net/commands.js";
import { facts, h } from "../../lib/ui/dom.js";
import { _, dayAndTime, ngettext, number, statusOf } from "../../lib/words.js";
import { card, link, nothing, show } from "../shared/parts.js";

/**
 * Returns the size of the field in words. A main event counts its flights' entries too.
 * @param {api.ListedTournamentView} event @param {api.ListedTournamentView[]} events
 */
function fieldOf(event, events) {
  const family = [event, ...events.filter((other) => other.flight_of === event.id)];
  const entries = family.reduce((sum, member) => sum + member.entry_count, 0);
  if (event.status === "finished" || !event.players_left) {
    return ngettext("%(count)s entry", "%(count)s entries", entries);
  }
  const left = number(event.players_left);
  return ngettext("%(left)s left of %(count)s entry", "%(left)s left of %(count)s entries", entries, { left });
}

/** @param {api.ListedTournamentView} event @param {api.ListedTournamentView[]} events */
const tile = (event, events) =>
  h(
    "a.card.stack",
    { href: `/event/${event.id}/${facts.role === "cashier" ? "desk" : "floor"}` },
    h(".row.spread", h("span.pill", statusOf(event.status)), h("small", dayAndTime(event.created_at))),
    h("h3", event.name),
    h("p.quiet", fieldOf(event, events)),
  );

show(async () => {
  const events = (await get("/tournaments")).tournaments;
  const over = events.filter((event) => event.status === "finished");
  const live = events.filter((event) => !over.includes(event));
  const tiles = (/** @type {api.ListedTournamentView[]} */ some) =>
    h(
      ".events",
      some.map((event) => tile(event, events)),
    );
  const create = may("create") && h("a.button.primary", { href: "/house/new" }, _("New tournament"));
  const next = may("create")
    ? _("Create a tournament, then load its players at the desk.")
    : _("A director creates the tournaments.");
  return [
    card([_("Today"), link(_("Lobby screen"), "/t/"), create], live.length ? tiles(live) : nothing(next)),
    over.length > 0 && card(_("Finished"), tiles(over)),
  ];
});
