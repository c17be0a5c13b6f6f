// A league's standings, a player's results, and what an event in play would change.

import { columnOf, signed } from "../../lib/leagues.js";
import { get } from "../../lib/net/api.js";
import { attempt, may } from "../../lib/net/commands.js";
import { buttons, dialog } from "../../lib/ui/dialogs.js";
import { button, h, stat, table } from "../../lib/ui/dom.js";
import { _, dateOf, joined, ngettext, number, ordinal } from "../../lib/words.js";
import { card, folding, link, nothing, scrolling } from "../shared/parts.js";
import { adjust } from "./adjustments.js";

/** @param {api.LeagueResultView} result */
const notesOn = ({ at, adjustment, counted }) =>
  joined([
    dateOf(at),
    adjustment && _("adjusted by %(points)s", { points: signed(adjustment) }),
    !counted && _("dropped"),
  ]);

/** @param {api.LeagueResultView} result @param {boolean} knockouts */
const resultRow = (result, knockouts) => [
  [result.name, " ", h("small", notesOn(result))],
  _("%(place)s of %(players)s", { place: ordinal(result.place), players: number(result.players) }),
  ...(knockouts ? [number(result.knockouts)] : []),
  h(result.counted ? "b" : "s", number(result.points)),
];

/** @param {number} league @param {number} id */
async function showResults(league, id) {
  const player = await get(`/leagues/${league}/players/${id}`);
  const knockouts = player.knockouts > 0;
  const headings = ["", _("Place"), ...(knockouts ? [`#${_("Knockouts")}`] : []), `#${_("Points")}`];
  const rows = player.results.map((result) => resultRow(result, knockouts));
  dialog(player.name, (close) => [
    h(
      ".figures",
      stat(_("Rank"), ordinal(player.rank)),
      stat(_("Points"), number(player.points)),
      player.adjustment !== 0 && stat(_("Season's adjustments"), signed(player.adjustment)),
    ),
    rows.length > 0 && scrolling(folding(headings, rows)),
    h(
      ".row.actions",
      buttons([may("adjust-points") && [_("Adjust points…"), () => adjust(league, player, player.results)]], close),
      link(_("Profile"), `/house/player?id=${id}`),
    ),
  ]);
}

/** @param {api.LeagueHeadingView} league @param {api.LeagueStandingView} one */
function markOf({ has_cut: cut, least_events: least }, one) {
  const short = (least ?? 0) - one.events;
  if (short > 0) return h("small", ngettext("Needs %(count)s more event", "Needs %(count)s more events", short));
  return cut && one.qualifies && h("span.pill", _("Qualifies"));
}

/** @param {api.StandingsNowView} league @param {boolean} knockouts */
export function standings(league, knockouts) {
  const figures = [`#${_("Points")}`, `#${_("Events")}`, `#${_("Wins")}`, ...(knockouts ? [`#${_("Knockouts")}`] : [])];
  const written = columnOf(league.standings);
  const rows = league.standings.map((one) => [
    number(one.rank),
    h(
      ".who",
      button(one.name, () => attempt(() => showResults(league.id, Number(one.player))), "plain"),
      markOf(league, one),
    ),
    h("b", written(one.points)),
    ...[one.events, one.wins, ...(knockouts ? [one.knockouts] : [])].map(number),
  ]);
  const none = league.players ? _("Nobody matches.") : _("The standings begin when an event has finished.");
  return rows.length ? h(".standings", scrolling(table([_("Rank"), _("Player"), ...figures], rows))) : nothing(none);
}

/** @param {api.LeagueHeadingView} league @param {api.TonightView} night */
export function tonight(league, night) {
  const written = columnOf([...night.places, ...night.standings]);
  const places = night.places.map((one) => [ordinal(one.place), written(one.points)]);
  const rows = night.standings.map((one) => [
    number(one.rank),
    h(".who", h("span", one.name), one.still_in && h("small", _("Still in")), markOf(league, one)),
    h("b", written(one.points)),
    one.points_tonight === null ? "" : written(one.points_tonight),
  ]);
  const perKnockout = night.knockout_points !== 0 && signed(night.knockout_points);
  return card(
    _("In play: %(name)s", night),
    h(
      ".tonight",
      h(
        ".stack",
        h("h3", _("Points for each place")),
        perKnockout && h("p.quiet", _("%(points)s for each knockout", { points: perKnockout })),
        scrolling(table([_("Place"), `#${_("Points")}`], places)),
      ),
      h(
        ".stack",
        h("h3", _("As it stands")),
        h("p.quiet", _("Those still in have the points of %(place)s.", { place: ordinal(night.players_left) })),
        scrolling(table([_("Rank"), _("Player"), `#${_("Points")}`, `#${_("Tonight")}`], rows)),
      ),
    ),
  );
}
