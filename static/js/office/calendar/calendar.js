// The week and the month. A week is any seven days, and at first those from today.

import { dayInWords, daysAfter } from "../../lib/days.js";
import { get } from "../../lib/net/api.js";
import { attempt, may } from "../../lib/net/commands.js";
import { h, paint } from "../../lib/ui/dom.js";
import { _, joined, listed, ngettext, number, statusOf, timeOfDay } from "../../lib/words.js";
import { card, link } from "../shared/parts.js";
import { fieldOf, priceOf, tappable } from "./tiles.js";
import { shortDay, weekdayName, weekdayOf } from "./weekly-tasks.js";

/** @typedef {{month: boolean, day: string | null}} View With no day, it follows today. */

export const calendar = h(".calendar");
/** The history keeps it, so that Back from an event returns to the same days. @type {View} */
let wanted = history.state?.calendar ?? { month: false, day: null };
let shown = wanted;
let venue = { today: "", first_weekday: 1 };

/** Returns the first day of a month near this day's. @param {string} day @param {number} months */
function monthsAfter(day, months) {
  const first = new Date(`${day.slice(0, 7)}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, 10);
}

/** @param {View} view */
function daysIn({ month, day }) {
  const from = month ? monthsAfter(day ?? venue.today, 0) : (day ?? venue.today);
  const count = month ? Number(daysAfter(monthsAfter(from, 1), -1).slice(8)) : 7;
  return Array.from({ length: count }, (_each, ahead) => daysAfter(from, ahead));
}

/** @param {Pick<api.TodayView, "today" | "first_weekday">} [now] */
export async function loadCalendar(now = venue) {
  venue = now;
  const view = wanted;
  const days = daysIn(view);
  const plan = await get("/calendar", { from: days[0], to: days[days.length - 1] }).catch((error) => {
    if (view === wanted) wanted = shown;
    throw error;
  });
  if (view !== wanted) return;
  shown = view;
  history.replaceState({ ...history.state, calendar: view }, "");
  paint(calendar, [view, venue.today, plan], () => draw(view, days, plan));
}

/** @param {View} view */
function turnTo(view) {
  wanted = view;
  return attempt(loadCalendar);
}

/** Moves on from the days last asked for, so that quick taps add up. @param {number} steps */
function turn(steps) {
  const day = wanted.day ?? venue.today;
  return turnTo({ ...wanted, day: wanted.month ? monthsAfter(day, steps) : daysAfter(day, 7 * steps) });
}

/** @param {boolean} month */
function switchTo(month) {
  const day = wanted.day?.slice(0, 7) === venue.today.slice(0, 7) ? null : wanted.day;
  return month !== wanted.month && turnTo({ month, day });
}

/** @param {View} view */
function controls({ month }) {
  const arrow = (/** @type {number} */ steps, /** @type {string} */ label) =>
    h("button", { "aria-label": label, "data-repeats": true, onclick: () => turn(steps) }, steps < 0 ? "‹" : "›");
  const kind = (/** @type {boolean} */ ofMonth, /** @type {string} */ label) =>
    h("button", { "aria-pressed": String(ofMonth === month), onclick: () => switchTo(ofMonth) }, label);
  return [
    h(
      ".joined",
      arrow(-1, month ? _("Previous month") : _("Previous week")),
      h("button", { onclick: () => turnTo({ month, day: null }) }, _("Now")),
      arrow(1, month ? _("Next month") : _("Next week")),
    ),
    h(".joined", kind(false, _("Week")), kind(true, _("Month"))),
  ];
}

/** Words the shortages. One that comes every week is told once, with its days. @param {api.ShortageView[]} shortages */
function warnings(shortages) {
  /** @type {Map<string, string[]>} */
  const days = new Map();
  for (const { day, at, room, tables, needed, events } of shortages) {
    const values = { time: timeOfDay(at), events: listed(events), room, needed: number(needed), has: number(tables) };
    const sentence = _("At %(time)s, %(needed)s tables are needed for %(events)s. %(room)s has %(has)s.", values);
    days.set(sentence, [...(days.get(sentence) ?? []), shortDay(day)]);
  }
  return [...days].map(([sentence, when]) => h("li", h("b", `${joined(when)}.`), " ", sentence));
}

/** @param {api.PlannedEventView} event @param {boolean} briefly */
function entry(event, briefly) {
  const missed = event.tournament === null && event.on < venue.today;
  const state = missed ? _("Not opened") : event.status !== "registering" && statusOf(event.status);
  return tappable(
    event,
    `entry ${missed ? "missed" : event.status} ${event.tournament === null ? "" : "opened"}`,
    h("small", joined([timeOfDay(event.starts_at), state || priceOf(event)])),
    h("b", event.name),
    !briefly && !missed && fieldOf(event) && h("small", fieldOf(event)),
    event.short_of_tables && h("small.short", _("Short of tables")),
  );
}

/** @param {string} day @param {boolean} month @param {api.CalendarView} plan */
function cell(day, month, plan) {
  const events = plan.events.filter((event) => event.on === day);
  const short = plan.shortages.some((shortage) => shortage.day === day);
  const count = ngettext("%(count)s event", "%(count)s events", events.length);
  // On a phone a month has room only for these, so they lead to the week.
  const date = month
    ? h(
        "button.plain.date",
        { onclick: () => turnTo({ month: false, day }) },
        h("span", Number(day.slice(8))),
        h("span.unseen", joined([dayInWords(day), count, short && _("Short of tables")])),
        h("span.marks", { "aria-hidden": "true" }, short ? "!" : "•".repeat(Math.min(3, events.length))),
      )
    : h("h3.date", shortDay(day));
  const label = _("New tournament on %(day)s", { day: dayInWords(day) });
  const add = { href: `/house/new?day=${day}`, "aria-label": label, title: label };
  return h(
    "li",
    { "data-about": day, "aria-current": day === venue.today && "date", class: short && "crowded" },
    h(".head", date, may("create") && day >= venue.today && h("a.button.plain.add", add, "+")),
    events.map((event) => entry(event, month)),
  );
}

/** @param {string[]} days @param {api.CalendarView} plan */
function monthOf(days, plan) {
  const names = [0, 1, 2, 3, 4, 5, 6].map((ahead) => h("span.label", weekdayName(venue.first_weekday + ahead)));
  const cells = days.map((day) => cell(day, true, plan));
  cells[0].style.gridColumnStart = String(((weekdayOf(days[0]) - venue.first_weekday + 7) % 7) + 1);
  return h("", h(".weekdays", { "aria-hidden": "true" }, names), h("ol.days.month", cells));
}

/** @param {View} view @param {string[]} days @param {api.CalendarView} plan */
function draw(view, days, plan) {
  const title = view.month
    ? dayInWords(days[0], { month: "long", year: "numeric" })
    : `${dayInWords(days[0], { day: "numeric", month: "short" })} – ${dayInWords(days[6], { dateStyle: "medium" })}`;
  return card(
    [title, controls(view)],
    plan.shortages.length > 0 && h("ul.problem", warnings(plan.shortages)),
    view.month ? monthOf(days, plan) : h("ol.days.week", ...days.map((day) => cell(day, false, plan))),
    h(
      ".row",
      may("schedule") && link(_("Weekly events"), "/house/weekly"),
      link(_("Public schedule"), "/t/schedule"),
      may("download-site") && link(_("Embed or download"), "/house/public"),
    ),
  );
}
