// The desk's list of reservations. They send nothing down the socket, so it asks again every few seconds.

import { get } from "../../lib/net/api.js";
import { command, here } from "../../lib/net/commands.js";
import { confirm, toast } from "../../lib/ui/dialogs.js";
import { button, h, input, paint, stat } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { _, inTheVenue, ngettext, number, pgettext } from "../../lib/words.js";
import { card, folding, nothing, scrolling } from "../shared/parts.js";

/** @typedef {api.DeskReservationView} Reservation */

const LOOK_EVERY = 10_000; // milliseconds
const AT_A_TIME = 100;
const HALF_A_YEAR = 183 * 86_400_000;

/** Writes an instant with its weekday, which is what a cashier goes by. @param {string} instant */
export function withItsDay(instant) {
  const year = Math.abs(Date.parse(instant) - Date.now()) > HALF_A_YEAR ? "numeric" : undefined;
  const time = /** @type {const} */ ({ hour: "numeric", minute: "2-digit" });
  return inTheVenue(instant, { weekday: "short", day: "numeric", month: "short", year, ...time });
}

/** @param {Reservation} reservation */
export const stateOf = ({ state, held_until: until, waiting_place: place }) =>
  ({
    held: until ? _("Held until %(time)s", { time: withItsDay(until) }) : _("Held"),
    waiting: _("Number %(place)s on the waiting list", { place }),
    expired: _("Expired"),
    paid: _("Paid"),
    cancelled: _("Cancelled by the player"),
    cleared: _("Cleared"),
    closed: _("Registration is closed"),
    event_cancelled: _("The event was cancelled"),
  })[state];

/** @param {Reservation} reservation */
export const mayBePaid = ({ state }) => state === "held" || state === "waiting" || state === "expired";

/**
 * @param {(reservation: Reservation) => unknown} takePayment
 * @param {(standing: Reservation[]) => void} seen Called each time that the list is read.
 */
export function reservationList(takePayment, seen) {
  const element = h(".reserved", { hidden: true });
  /** @type {Set<number>} */
  const ticked = new Set();
  let [wanted, asked] = [AT_A_TIME, 0];
  let dated = true;

  /** @param {object} body @param {number} count */
  function clear(body, count) {
    if (!count) return toast(_("Tick the reservations to clear."), [], true);
    const title = ngettext("Clear %(count)s reservation?", "Clear %(count)s reservations?", count);
    const text = _("Their places go to the waiting list, and their codes stop working. This cannot be undone.");
    confirm(title, text, _("Clear"), async () => {
      await command("clear-reservations", body);
      await refresh();
    });
  }

  /** @param {string} label @param {() => [object, number]} which What to send, and how many that is. */
  const clearing = (label, which) => button(label, () => clear(...which()));

  /** @param {Reservation} one */
  function row(one) {
    const tick = input({ type: "checkbox", checked: ticked.has(one.id) });
    tick.addEventListener("change", () => (tick.checked ? ticked.add(one.id) : ticked.delete(one.id)));
    const pay = mayBePaid(one) && button(_("Take payment"), () => takePayment(one));
    return [
      h("label.tick", tick, h("bdi.address", one.name)),
      h("span.nowrap", one.code),
      stateOf(one),
      h(".row", pay),
    ];
  }

  /** @param {api.ReservationsView} view */
  function draw({ places, reservations }) {
    const unpaid = reservations.filter((one) => !one.entry);
    const count = (/** @type {string} */ state) => unpaid.filter((one) => one.state === state).length;
    const chosen = () => unpaid.map((one) => one.id).filter((id) => ticked.has(id));
    const more = () => {
      wanted += 10 * AT_A_TIME;
      return refresh();
    };
    const figures = { [pgettext("to reserve", "Places")]: places, [_("Paid")]: reservations.length - unpaid.length };
    Object.assign(figures, { [_("Held")]: count("held"), [_("Waiting")]: count("waiting") });
    return card(
      [
        _("Reservations"),
        unpaid.length > 0 &&
          clearing(_("Clear ticked…"), () => [{ which: "chosen", chosen: chosen() }, chosen().length]),
        count("expired") > 0 && clearing(_("Clear expired…"), () => [{ which: "expired" }, count("expired")]),
        unpaid.length > 0 && clearing(_("Clear all…"), () => [{ which: "all" }, unpaid.length]),
      ],
      h(
        ".figures",
        Object.entries(figures).map(([label, figure]) => stat(label, number(figure))),
      ),
      unpaid.length
        ? scrolling(folding([_("Name"), _("Code"), _("State"), ""], unpaid.slice(0, wanted).map(row)))
        : nothing(
            dated
              ? _("None is unpaid. Guests reserve from the public schedule.")
              : _("Nobody can reserve, since the event has no start."),
          ),
      unpaid.length > wanted && h(".row", button(_("Show more"), more)),
    );
  }

  async function refresh() {
    const turn = ++asked;
    const view = await get(`${here}/reservations`).catch(reportFault);
    if (!view || turn !== asked) return;
    element.hidden = !view.places && !view.reservations.length;
    const top = element.querySelector(".scrolls")?.scrollTop ?? 0;
    paint(element, [view, wanted, dated], () => draw(view));
    element.querySelector(".scrolls")?.scrollTo(0, top);
    seen(view.reservations);
  }

  /** @param {Floor} event */
  function follow(event) {
    dated = Boolean(event.starts_at);
    if (dated || event.settings.reservations || !element.hidden) refresh();
  }

  setInterval(() => element.hidden || document.hidden || refresh(), LOOK_EVERY);
  return { element, follow, clear };
}
