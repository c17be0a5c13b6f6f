// The home page: today's tournaments, the calendar once any has a date, and those that are over.

import { get } from "../../lib/net/api.js";
import { may, page } from "../../lib/net/commands.js";
import { facts, h, paint } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { _ } from "../../lib/words.js";
import { calendar, loadCalendar } from "../calendar/calendar.js";
import { loadPast, past } from "../calendar/past.js";
import { tiles } from "../calendar/tiles.js";
import { card, link, nothing, once } from "../shared/parts.js";

const REFRESH = 60_000; // the page is left open from one day to the next
const [today, later] = [h(""), h("")];

/** @param {api.TodayView} now */
function drawToday({ events, has_calendar }) {
  const create = may("create") && h("a.button.primary", { href: "/house/new" }, _("New tournament"));
  // There is nothing to repeat before a first tournament, and the calendar has its own link.
  const repeatable = events.length > 0 || !past.hidden;
  const weekly = may("schedule") && repeatable && !has_calendar && link(_("Weekly events"), "/house/weekly");
  const leagues = (facts.has_leagues || (may("league") && repeatable)) && link(_("Leagues"), "/house/leagues");
  const first = may("create")
    ? _("Create a tournament, then load its players at the desk.")
    : _("A director creates the tournaments.");
  return card(
    [_("Today"), link(_("Lobby screen"), "/t/"), leagues, weekly, create],
    events.length ? tiles(events) : nothing(has_calendar ? _("Nothing more is on today.") : first),
  );
}

async function load() {
  const [now] = await Promise.all([get("/today"), loadPast()]);
  if (now.has_calendar) await loadCalendar(now);
  calendar.hidden = !now.has_calendar;
  later.hidden = !now.later.length;
  paint(today, [now.events, now.has_calendar, past.hidden], () => drawToday(now));
  paint(later, now.later, () => card(_("On sale for later days"), tiles(now.later)));
}

const refresh = () => document.hidden || load().catch(reportFault);

page.changed = load;
once(async () => {
  await load();
  setInterval(refresh, REFRESH);
  document.addEventListener("visibilitychange", refresh);
  const moving = h("a", { href: "/house/import" }, _("Import saves from The Tournament Director"));
  return [today, calendar, later, past, may("import-save") && h("p.quiet.moving-over", moving)];
});

// The Back button may restore the page with the dialog that led away from it.
addEventListener("pageshow", (event) => event.persisted && location.reload());
