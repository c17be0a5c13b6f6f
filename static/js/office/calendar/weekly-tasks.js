// Making and changing a weekly event, from its own page or from the calendar.

import { dayInWords, dayOf, daysAfter, wallClock } from "../../lib/days.js";
import { get, post } from "../../lib/net/api.js";
import { attempt, page } from "../../lib/net/commands.js";
import { ask, confirm, toast } from "../../lib/ui/dialogs.js";
import { h } from "../../lib/ui/dom.js";
import { changedIn, field, filledWith, valuesOf } from "../../lib/ui/forms.js";
import { _, dayAndTime, inChips, joined, money, number, pgettext } from "../../lib/words.js";
import { askBeforeEscape, save } from "../shared/parts.js";

/** @typedef {api.WeeklyView} Weekly */

const A_MONDAY = "2024-01-01";

/** @param {number} weekday From 1, Monday first. @param {"long" | "short"} [length] */
export const weekdayName = (weekday, length = "short") =>
  dayInWords(daysAfter(A_MONDAY, weekday - 1), { weekday: length });

/** @param {string} day */
export const weekdayOf = (day) => new Date(day).getUTCDay() || 7;

/** @param {string} day */
export const shortDay = (day) => dayInWords(day, { weekday: "short", day: "numeric", month: "short" });

/** @param {Weekly | api.StaffEventView} event */
export const termsOf = ({ price, guarantee, currency, digits, starting_stack, level_minutes }) =>
  joined([
    price ? money(price, currency, digits) : _("Free"),
    inChips(starting_stack),
    _("%(minutes)s-minute levels", { minutes: level_minutes.join("/") }),
    guarantee && _("%(amount)s guaranteed", { amount: money(guarantee, currency, digits) }),
  ]);

/** @type {Control[]} */
const WHEN = [
  { name: "name", label: _("Name"), required: true },
  { name: "time", label: pgettext("time of day", "Time"), kind: "time", required: true },
  {
    name: "weekdays",
    label: _("Days of the week"),
    kind: "choices",
    choices: [1, 2, 3, 4, 5, 6, 7].map((weekday) => [weekday, weekdayName(weekday)]),
  },
  { name: "first_day", label: _("First day"), kind: "day", required: true },
  { name: "last_day", label: _("Last day"), kind: "day", hint: _("Blank: it goes on.") },
];

/** Returns the events whose settings can be taken, and the control that chooses one. @param {number} [chosen] */
async function models(chosen) {
  const events = (await get("/tournaments")).tournaments.filter((event) => !event.flight_of);
  if (!events.length) throw new Error(_("Create a tournament first. A weekly event takes its settings from one."));
  /** @type {Control} */
  const control = {
    name: "like",
    label: _("Settings from"),
    kind: "choice",
    required: true,
    value: events.find((event) => event.id === chosen)?.id,
    choices: events.map((event) => [event.id, joined([event.name, dayAndTime(event.starts_at ?? event.created_at)])]),
  };
  return { events, control };
}

/** @param {Json} body */
function store(body) {
  if (!body.weekdays.length) throw new Error(_("Tick at least one day of the week."));
  return save("/schedules/save", body);
}

/**
 * Returns what a weekly event like this one would be. It begins after that event's own day, which it would double.
 * @param {api.ListedTournamentView} event @param {string} today
 */
function following({ name, starts_at }, today) {
  if (!starts_at) return { name, first_day: today };
  const day = dayOf(starts_at);
  const first_day = day < today ? today : daysAfter(day, 1);
  return { name, first_day, time: wallClock(starts_at).slice(11), weekdays: [weekdayOf(day)] };
}

/** @param {string} today @param {number} [like] */
export async function newWeekly(today, like) {
  const { events, control } = await models(like);
  const text = _("It takes that event's price, structure, payouts, room and every other setting, as they are now.");
  const when = filledWith(WHEN, { time: "19:00", first_day: today });
  const layout = [field(control), h(".fields", when.map(field))];
  const spec = { text, controls: [control, ...when], layout, submit: _("Save"), look: "weekly" };
  const asking = ask(_("New weekly event"), spec, (values) => store(values));
  const typedIn = new Set();

  /** Fills in every box that nobody has typed in. */
  function follow() {
    const event = events.find(({ id }) => id === valuesOf(asking, [control]).like);
    for (const [name, value] of Object.entries(event ? following(event, today) : {})) {
      if (typedIn.has(name)) continue;
      asking.querySelectorAll(`input[name=${name}]`).forEach((box, index) => {
        Object.assign(box, Array.isArray(value) ? { checked: value.includes(index + 1) } : { value });
      });
    }
  }

  asking.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement) typedIn.add(target.name);
    else follow();
  });
  follow();
  askBeforeEscape(asking);
}

/** @param {number} id */
async function afresh(id) {
  const weekly = (await get("/schedules")).schedules.find((other) => other.id === id);
  if (!weekly) throw new Error(_("That weekly event has been removed."));
  return weekly;
}

/** Saves over the latest copy, so that an older tab undoes nobody's change. @param {number} id @param {Json} changes */
async function change(id, changes) {
  const { name, weekdays, time, first_day } = await afresh(id);
  await store({ schedule: id, name, weekdays, time, first_day, ...changes });
}

/** @param {Weekly} weekly */
const leftAlone = ({ opened }) =>
  opened.length ? _("Open already, and staying as they are: %(days)s.", { days: opened.map(shortDay).join("; ") }) : "";

/** @param {number} id */
export async function editWeekly(id) {
  const weekly = await afresh(id);
  const spec = { text: leftAlone(weekly), controls: filledWith(WHEN, weekly), submit: _("Save"), look: "weekly" };
  askBeforeEscape(
    ask(weekly.name, spec, (values) =>
      change(id, Object.fromEntries(changedIn(weekly, values).map((name) => [name, values[name]]))),
    ),
  );
}

/** @param {Weekly} weekly */
export async function takeSettings(weekly) {
  const how = _(
    "To change the price, structure or any other setting, change it on one tournament, and then choose that one here.",
  );
  const spec = { text: `${how} ${leftAlone(weekly)}`, controls: [(await models()).control], submit: _("Take them") };
  ask(_("Settings of %(name)s", weekly), spec, (values) => change(weekly.id, values));
}

/** @param {{schedule: number, day: string}} which */
export const putBack = (which) =>
  save("/schedules/skip", { ...which, skip: false }, _("%(day)s is on again.", { day: shortDay(which.day) }));

/** @param {{schedule: number, day: string}} which */
export async function skipDay(which) {
  await post("/schedules/skip", which);
  toast(_("Skipped %(day)s.", { day: shortDay(which.day) }), [[_("Undo"), () => attempt(() => putBack(which))]]);
  await attempt(async () => page.changed?.());
}

/** @param {Weekly} weekly Its `next_day` is not null. */
export function chooseDayToSkip({ id, name, weekdays, next_day, last_day, skipped, deleted, opened }) {
  const taken = [...skipped, ...deleted, ...opened];
  const days = Array.from({ length: 366 }, (_each, ahead) => daysAfter(next_day ?? "", ahead)).filter(
    (day) => weekdays.includes(weekdayOf(day)) && day <= (last_day ?? day) && !taken.includes(day),
  );
  /** @type {[string, string][]} */
  const choices = days.map((day) => [day, dayInWords(day, { dateStyle: "full" })]);
  /** @type {Control[]} */
  const controls = [{ name: "day", label: _("Day"), kind: "choice", required: true, choices }];
  const text = opened.length > 0 && _("To call off a day that is open already, cancel or delete its tournament.");
  ask(_("Skip a day of %(name)s", { name }), { text, controls, submit: _("Skip it") }, ({ day }) =>
    skipDay({ schedule: id, day }),
  );
}

/** @param {Weekly} weekly */
export const removeWeekly = (weekly) =>
  confirm(
    _("Remove %(name)s", weekly),
    `${_("Its coming days leave the schedule. This cannot be undone.")} ${leftAlone(weekly)}`,
    _("Remove"),
    () => save("/schedules/delete", { schedule: weekly.id }, _("Removed.")),
  );
