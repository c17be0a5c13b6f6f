// Words for a league, which the office, the big screens and the phones share.

import { facts } from "./ui/dom.js";
import { _, joined, ngettext, number } from "./words.js";

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${number(points)}` : number(points));

const withHundredths = new Intl.NumberFormat(facts.locale, { minimumFractionDigits: 2 });

/** Returns a function that writes points so that a column of these lines up. @param {{points: number}[]} rows */
export const columnOf = (rows) => (rows.some(({ points }) => points % 1) ? withHundredths.format : number);

/** @param {api.LeagueHeadingView} league */
export const heldIn = ({ events_held: held }) =>
  held ? ngettext("After %(count)s event", "After %(count)s events", held) : _("No event has finished yet");

/** @param {api.LeagueHeadingView} league */
export const progressOf = (league) =>
  joined([
    heldIn(league),
    league.counted < league.events_held &&
      ngettext("The best result counts", "The best %(count)s results count", league.counted),
  ]);

/** Returns what it takes to qualify, or "". @param {api.LeagueHeadingView} league */
export const cutOf = ({ qualifiers, least_events: events, qualifying_points: points }) =>
  joined([
    qualifiers && ngettext("The leader qualifies", "The top %(count)s qualify", qualifiers),
    events && ngettext("%(count)s event is needed to qualify", "%(count)s events are needed to qualify", events),
    points !== null &&
      ngettext("%(count)s point is needed to qualify", "%(count)s points are needed to qualify", points),
  ]);
