// A league's standings. While an event is in play they have its points in them, beside those of each place.

import { columnOf, cutOf, progressOf, signed } from "../../lib/leagues.js";
import { facts, h, paint } from "../../lib/ui/dom.js";
import { _, joined, number, ordinal } from "../../lib/words.js";
import { zoomFor } from "../figures.js";
import { empty, evenly, pageOf, waiting } from "../paging.js";
import { leaguesNow } from "./feed.js";

const ROWS = 10;
const element = h(".league-view");

/** @typedef {api.LeagueStandingView & Partial<api.ProjectedView>} Row */

/** @param {api.StandingsNowView} league */
function pagesOf(league) {
  const night = league.tonight.find((one) => one.tournament === facts.id) ?? league.tonight[0];
  /** @type {Row[]} */
  const rows = (night ?? league).standings;
  const [upright, narrow] = [".upright", ".narrow"].map((shape) => document.body.matches(shape));
  const pages = evenly(evenly(rows, upright ? 2 * ROWS : ROWS), night || narrow ? 1 : 2);
  return pages.map((columns) => ({ league, night, columns, upright, written: columnOf(rows) }));
}

/** @param {api.TonightView} night */
function placesOf({ places, knockout_points: knockout }) {
  const room = ROWS - Number(knockout !== 0);
  const shown = places.length > room ? [...places.slice(0, room - 1), places[places.length - 1]] : places;
  const rows = shown.map(({ place, points }) => [ordinal(place), columnOf(places)(points)]);
  return knockout ? [...rows, [_("Knockout"), signed(knockout)]] : rows;
}

/** @param {Row} row @param {boolean} cut @param {string} points */
const line = (row, cut, points) =>
  h(
    "p.line",
    { class: cut && row.qualifies && "qualifies" },
    h("span.rank", number(row.rank)),
    h("bdi.fit", row.name),
    row.still_in && h("span.note", _("still in")),
    h("b", points),
  );

export function leagueView() {
  const leagues = leaguesNow();
  if (!leagues) return waiting();
  const [page] = pageOf("league", leagues.flatMap(pagesOf), 1);
  if (!page)
    return empty(leagues.length ? _("The standings appear after the first event.") : _("There are no standings."));
  const { league, night, columns, upright, written } = page;
  const places = night ? placesOf(night) : [];
  const state = night ? _("If all who are still in finish %(place)s", { place: ordinal(night.players_left) }) : "";
  const notes = joined([state || progressOf(league), cutOf(league)]);
  paint(element, [league.name, notes, places, columns, upright], () => {
    const longest = Math.max(places.length, ...columns.map((rows) => rows.length));
    const zoom = { "--zoom": upright ? (night ? 0.85 : 1) : 0.9 * zoomFor(Math.max(longest, 7)) };
    return [
      h(".about", h("p.value.fit", league.name), h("p.more.fit", notes)),
      h(
        ".lists",
        night &&
          h(
            ".column.places",
            zoom,
            h("p.label", _("Points tonight")),
            places.map(([which, points]) => h("p.line", h("span.rank", which), h("b", points))),
          ),
        columns.map((rows) =>
          h(
            ".column",
            zoom,
            h("p.label", h("span", _("Standings")), league.has_cut && h("span.key", _("Qualifies"))),
            rows.map((row) => line(row, league.has_cut, written(row.points))),
          ),
        ),
      ),
    ];
  });
  return element;
}
