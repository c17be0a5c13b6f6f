// The page of leagues.

import { get } from "../../lib/net/api.js";
import { attempt, may } from "../../lib/net/commands.js";
import { button, h } from "../../lib/ui/dom.js";
import { _, dateOf, number } from "../../lib/words.js";
import { card, folding, nothing, show } from "../shared/parts.js";
import { editLeague } from "./rules.js";

/** @param {api.ListedLeagueView} league */
const row = (league) => [
  [h("a", { href: `/house/league?id=${league.id}` }, league.name), !league.public && h("small", ` ${_("Staff only")}`)],
  number(league.events_held),
  number(league.events_in_play + league.events_to_come),
  league.last_at && dateOf(league.last_at),
];

show(async () => {
  const { leagues } = await get("/leagues");
  const create = may("league") && button(_("New league…"), () => attempt(editLeague), "primary");
  const headings = ["", `#${_("Played")}`, `#${_("Not finished")}`, `#${_("Latest event")}`];
  const why = _("A league gives points for places across a season or a series, and keeps the standings.");
  return card([_("Leagues"), create], leagues.length ? folding(headings, leagues.map(row)) : nothing(why));
});

// The Back button may restore the page with the dialog that led away from it.
addEventListener("pageshow", (event) => event.persisted && location.reload());
