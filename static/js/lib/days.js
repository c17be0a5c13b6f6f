// Days and times of day in the venue's time zone. A day is written 2027-03-14, and a time 19:00, as inputs have them.

import { dateLocale, inTheVenue } from "./words.js";

const DAY = 86_400_000;

/** Returns what the venue's wall clock reads, as 2027-03-14T19:00. @param {string | number} instant */
export function wallClock(instant) {
  const digits = /** @type {const} */ ("2-digit");
  const parts = { month: digits, day: digits, hour: digits, minute: digits };
  const written = inTheVenue(instant, { ...parts, year: "numeric", hourCycle: "h23" }, "en-GB");
  const [day, month, year, hour, minute] = written.split(/\D+/);
  return `${year}-${month}-${day}T${hour}:${minute}`;
}

/** @param {string | number} instant */
export const dayOf = (instant) => wallClock(instant).slice(0, 10);

/**
 * Returns the instant at which the venue's wall clock reads this. When the clocks change, a time that comes twice is
 * the first, and one that is skipped is an hour later, as on the server.
 * @param {string} reading Such as 2027-03-14T19:00.
 */
export function instantAt(reading) {
  const asUtc = Date.parse(`${reading}Z`);
  const byOffsetAt = (/** @type {number} */ near) => asUtc - (Date.parse(`${wallClock(near)}Z`) - near);
  const before = byOffsetAt(asUtc - DAY);
  const after = byOffsetAt(asUtc + DAY);
  return new Date(wallClock(before) !== reading && wallClock(after) === reading ? after : before).toISOString();
}

/** @param {string} day @param {number} count */
export const daysAfter = (day, count) => new Date(Date.parse(day) + count * DAY).toISOString().slice(0, 10);

/** @param {string} day @param {Intl.DateTimeFormatOptions} [parts] */
export const dayInWords = (day, parts = { weekday: "long", day: "numeric", month: "long" }) =>
  new Date(day).toLocaleDateString(dateLocale(), { ...parts, timeZone: "UTC" });
