// The coming events, for the lobby and for the screen between events.

import { learnTheTime, now } from "../../lib/clock.js";
import { dayOf, daysAfter } from "../../lib/days.js";
import { get } from "../../lib/net/api.js";
import { h } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { _ } from "../../lib/words.js";
import { qrCode } from "../figures.js";

const DAYS_AHEAD = 14;
const LATE_BY = 2 * 3_600_000; // as on the server: an event that has not started by then is not taking place

/** @type {api.ScheduledView[] | null} */
let events = null;
let asking = false;

/** Returns whether the server answered. @returns {Promise<boolean>} */
export async function fetchTheWeek() {
  if (asking) return false;
  asking = true;
  const today = dayOf(now());
  const days = { from: daysAfter(today, -1), to: daysAfter(today, DAYS_AHEAD), cancelled: true };
  const reply = await get("/public/schedule", days).catch(reportFault);
  asking = false;
  if (!reply) return false;
  learnTheTime(reply.server_time);
  events = reply.events;
  // A television's own date may be years out, and is put right only by that reply.
  return dayOf(now()) === today || fetchTheWeek();
}

/** @param {api.ScheduledView} event */
function isToCome({ status, starts_at: start, registration_open: open }) {
  if (status === "running") return open;
  return status !== "finished" && now() < Date.parse(start) + (status === "cancelled" ? 0 : LATE_BY);
}

/** Returns the events that a player can still enter, and those called off. It is null until they have come. */
export const toCome = () => events?.filter(isToCome) ?? null;

export const scheduleCode = () =>
  h(
    "a.pane.qr",
    { href: "/t/schedule", target: "_top" },
    qrCode("/t/schedule/qr.svg"),
    h("p.label.fit", _("The whole schedule")),
  );
