// The players' time banks: how many each seat shows, and the tap that uses one.

import { _, ngettext } from "../../lib/words.js";
import { present, reseats, tablet, tapHere } from "../state.js";

/** @typedef {{entry: number, left: number, issue: number | null}} Spent */

/** Queues the use of a bank, if the player in this seat has one. @param {number} number @returns {Spent | null} */
export function spend(number) {
  const seat = present().find((taken) => taken.seat === number);
  if (!seat?.time_banks || seat.state !== "seated") return null;
  const [entry, left, issue] = [seat.entry, seat.time_banks - 1, tablet.view?.shot_clock?.issue ?? null];
  const effect = reseats([seat], [{ ...seat, time_banks: left }]);
  tapHere("time-bank", { entry, issue, seen: tablet.version }, _("Time bank for %(name)s", seat), effect);
  return { entry, left, issue };
}

/** Whether the player has the bank back, by an undo or a correction. @param {Spent} spent */
export const isGivenBack = ({ entry, left, issue }) =>
  issue === tablet.view?.shot_clock?.issue &&
  present().some((seat) => seat.entry === entry && (seat.time_banks ?? 0) > left);

/** Marks each seat with its banks, for the style sheet to show. @param {Element} screen @param {boolean} shown */
export function markSeats(screen, shown) {
  const seats = shown ? present() : [];
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (screen.querySelectorAll(".seat"))) {
    const banks = seats.find(({ seat }) => String(seat) === element.dataset.seat)?.time_banks;
    if (banks === undefined) {
      for (const name of ["data-banks", "aria-description"]) element.removeAttribute(name);
    } else {
      element.dataset.banks = String(banks);
      element.setAttribute("aria-description", ngettext("%(count)s time bank", "%(count)s time banks", banks));
    }
  }
}
