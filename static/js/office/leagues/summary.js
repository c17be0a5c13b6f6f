// A league's rules in a line, since the dialog folds most of them away.

import { dayInWords } from "../../lib/days.js";
import { signed } from "../../lib/leagues.js";
import { _, joined, ngettext } from "../../lib/words.js";
import { sources } from "./controls.js";

/** @param {api.LeagueRulesView} rules */
export const pointsOf = ({ preset, table, knockout_points: knockout, attendance_points: playing, ...season }) =>
  joined([
    new Map(sources()).get(preset ?? (table ? "table" : "formula")),
    knockout && _("%(points)s for each knockout", { points: signed(knockout) }),
    playing && _("%(points)s for playing", { points: signed(playing) }),
    season.best && ngettext("At most %(count)s result counts", "At most %(count)s results count", season.best),
    season.drop_worst &&
      ngettext("The worst result is dropped", "The worst %(count)s results are dropped", season.drop_worst),
    season.season_formula ? _("The total has a formula") : season.total === "mean" && _("The total is the average"),
  ]);

/** Returns which events count by themselves, or "". @param {api.LeagueRulesView} rules */
export function takenBy({ by_dates: byDates, schedules, first_day: first, last_day: last }) {
  if (!byDates && !schedules.length) return "";
  const written = (/** @type {string} */ day) => ({ day: dayInWords(day, { dateStyle: "medium" }) });
  return joined([
    byDates
      ? _("Every event counts")
      : ngettext("%(count)s weekly event counts", "%(count)s weekly events count", schedules.length),
    first && _("From %(day)s", written(first)),
    last && _("Until %(day)s", written(last)),
  ]);
}
