// How the screens word the start of a dated event.

import { now } from "../../lib/clock.js";
import { dayInWords, dayOf, daysAfter } from "../../lib/days.js";
import { _, number } from "../../lib/words.js";

const MINUTE = 60_000;
const COUNTED_DOWN_FROM = 3 * 60 * MINUTE;

/** Returns the advertised start of an event that has not begun, or null. @param {Heading} event */
export const awaitedStart = ({ status, starts_at: start }) => (status === "registering" ? start : null);

/** @type {{minute: number, days: Map<string, string>}} Kept, since finding a day in a time zone is slow. */
let worded = { minute: 0, days: new Map() };

/** Returns "Today", "Tomorrow", or the date. @param {string} start */
export function dayOfStart(start) {
  const minute = Math.floor(now() / MINUTE);
  if (worded.minute !== minute) worded = { minute, days: new Map() };
  if (!worded.days.has(start)) {
    const [day, today] = [dayOf(start), dayOf(now())];
    const near = { [today]: _("Today"), [daysAfter(today, 1)]: _("Tomorrow") }[day];
    worded.days.set(start, near ?? dayInWords(day, { weekday: "short", day: "numeric", month: "short" }));
  }
  return worded.days.get(start) ?? "";
}

/** Returns how soon an event starts, or its day if that is hours away. @param {string} start */
export function whenItStarts(start) {
  const left = Date.parse(start) - now();
  if (left > COUNTED_DOWN_FROM) {
    const day = dayOfStart(start);
    return (
      { [_("Today")]: _("Starts today"), [_("Tomorrow")]: _("Starts tomorrow") }[day] ?? _("Starts %(day)s", { day })
    );
  }
  if (left <= 0) return _("Not started");
  const whole = Math.ceil(left / MINUTE);
  const parts = { hours: number(Math.floor(whole / 60)), minutes: number(whole % 60) };
  if (whole < 60) return _("Starts in %(minutes)s min", parts);
  return whole % 60 ? _("Starts in %(hours)s h %(minutes)s min", parts) : _("Starts in %(hours)s h", parts);
}
