// The league tab: what each place earns, and the standings.

import { columnOf, cutOf, progressOf, signed } from "../lib/leagues.js";
import { get } from "../lib/net/api.js";
import { facts, h, loading, table } from "../lib/ui/dom.js";
import { _, joined, number, ordinal } from "../lib/words.js";
import { fetching } from "./fetching.js";

const FIRST = 30;

export const leagues = fetching(() =>
  Promise.all(facts.leagues.map((id) => get(`/public/leagues/${id}`, { first: FIRST }))),
);

/** @param {api.TonightView} night */
const placesOf = (night) =>
  h(
    "details",
    { open: night.places.length <= 10 },
    h("summary", _("Points for each place")),
    table(
      [_("Place"), `#${_("Points")}`],
      night.places.map((one) => [ordinal(one.place), columnOf(night.places)(one.points)]),
    ),
    night.knockout_points !== 0 &&
      h("p.quiet", _("%(points)s for each knockout", { points: signed(night.knockout_points) })),
  );

/** @param {api.StandingsNowView} league */
function section(league) {
  const night = league.tonight.find((one) => one.tournament === facts.id);
  /** @type {(api.LeagueStandingView & Partial<api.ProjectedView>)[]} */
  const standings = (night ?? league).standings;
  const rows = standings.map((one) => [
    number(one.rank),
    [
      one.name,
      " ",
      h("small", joined([one.still_in && _("Still in"), league.has_cut && one.qualifies && _("Qualifies")])),
    ],
    columnOf(standings)(one.points),
  ]);
  const state = night && _("If all who are still in finish %(place)s", { place: ordinal(night.players_left) });
  return h(
    "section.stack",
    h("h2", league.name),
    night && placesOf(night),
    h("p.quiet", joined([state || progressOf(league), cutOf(league)])),
    rows.length > 0 && table([_("Rank"), _("Player"), `#${_("Points")}`], rows),
    h("p", h("a", { href: `/t/leagues/${league.id}` }, _("All the standings, and each player's results"))),
  );
}

export const standings = () => leagues.latest?.map(section) ?? loading(_("Loading the standings…"));
