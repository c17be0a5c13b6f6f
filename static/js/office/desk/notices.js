// What a cashier must know before selling: when the event starts, that it has no seats yet, or that it is cancelled.

import { now } from "../../lib/clock.js";
import { dayOf } from "../../lib/days.js";
import { may } from "../../lib/net/commands.js";
import { facts, h, paint } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { link } from "../shared/parts.js";
import { withItsDay } from "./reservations.js";

/** @param {HTMLElement} element @param {Floor} floor */
export function notices(element, { status, starts_at: start, seating_open: seats }) {
  const cancelled = status === "cancelled";
  const coming = status === "registering" && start;
  const today = coming && dayOf(coming) === dayOf(now());
  element.hidden = !cancelled && !coming;
  paint(element, [cancelled, coming, today, seats], () => [
    cancelled &&
      h(
        ".row.spread.problem",
        _("This event was cancelled, so nothing can be sold. Every payment is owed back."),
        may("read-money") && link(_("To the refunds"), `/event/${facts.id}/money`),
      ),
    coming &&
      h(
        ".row",
        h("h2", _("Starts %(time)s", { time: withItsDay(coming) })),
        h("span.pill", { class: !today && "grave" }, today ? _("Today") : _("Not today")),
        !seats && h("span.quiet", _("Seats are drawn later, when seating opens.")),
      ),
  ]);
}
