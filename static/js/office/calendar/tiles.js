// An event as something to tap. A day of a weekly event that nobody has opened offers what can be done with it.

import { dayInWords } from "../../lib/days.js";
import { post } from "../../lib/net/api.js";
import { attempt, may, page } from "../../lib/net/commands.js";
import { awaited, buttons, dialog } from "../../lib/ui/dialogs.js";
import { button, facts, h } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { _, dayAndTime, isOver, joined, money, ngettext, number, statusOf, timeOfDay } from "../../lib/words.js";
import { editWeekly, skipDay, termsOf } from "./weekly-tasks.js";

/** @typedef {api.StaffEventView} Listed */

/** Returns the size of the field in words. @param {Listed} event */
export function fieldOf({ tournament, status, entry_count: entries, players_left, expected }) {
  const hoped = expected && _("%(count)s expected", { count: number(expected) });
  if (tournament === null) return hoped || "";
  if (isOver(status) || !players_left || (status === "registering" && players_left === entries)) {
    return ngettext("%(count)s entry", "%(count)s entries", entries);
  }
  const left = number(players_left);
  return ngettext("%(left)s left of %(count)s entry", "%(left)s left of %(count)s entries", entries, { left });
}

/** @param {Listed} event */
export const priceOf = (event) => (event.price ? money(event.price, event.currency, event.digits) : _("Free"));

/** @param {Listed} event */
function offerDay(event) {
  const which = { schedule: event.schedule ?? 0, day: event.day ?? "" };
  /** The dialog stays until the page changes, so that a slow reply does not look like none. @param {string} name */
  const open = async (name) => {
    const opened = await attempt(() => awaited(post("/schedules/open", which)));
    if (opened) return location.assign(`/event/${opened.id}/${name}`);
    offer.close();
    await Promise.resolve(page.changed?.()).catch(reportFault); // someone may have skipped the day meanwhile
  };
  const offer = dialog(event.name, (close) => [
    h("p", joined([dayInWords(which.day), timeOfDay(event.starts_at)])),
    h("p.quiet", termsOf(event)),
    h(
      ".menu",
      may("entries") && button(_("Sell entries"), () => open("desk"), "primary"),
      facts.role !== "cashier" && button(_("Open its floor"), () => open("floor")),
      may("settings") && button(_("Change this day"), () => open("settings")),
      buttons(
        [
          may("skip-day") && [_("Skip this day"), () => attempt(() => skipDay(which))],
          may("schedule") && [_("Edit every week…"), () => attempt(() => editWeekly(which.schedule))],
        ],
        close,
      ),
    ),
  ]);
}

/** Returns a link to the event, or a button if it has not been opened. @param {Listed} event @param {string} look */
export const tappable = (event, look, /** @type {Child[]} */ ...children) =>
  event.tournament === null
    ? h("button", { class: look, "data-about": event.starts_at, onclick: () => offerDay(event) }, children)
    : h(
        "a",
        { class: look, href: `/event/${event.tournament}/${facts.role === "cashier" ? "desk" : "floor"}` },
        children,
      );

/** @param {Listed} event */
const tile = (event) =>
  tappable(
    event,
    "card stack",
    h(
      "span.row.spread",
      h("span.pill", event.tournament === null ? _("Scheduled") : statusOf(event.status)),
      h("small", dayAndTime(event.starts_at)),
    ),
    h("b.name", event.name),
    h("span.quiet", joined([event.dated && priceOf(event), fieldOf(event)])),
  );

/** @param {Listed[]} events */
export const tiles = (events) => h(".events", events.map(tile));
