// How a tournament's ladder is worked out: what is fixed for the generator, or a house table.

import { _, joined, money, number } from "../../lib/words.js";

/** @param {Json} settings @returns {Json} As the server takes it. */
export const ruleIn = ({ places_paid, min_cash, first_prize, house_table }) =>
  house_table ? { house_table } : { places: places_paid, min_cash, first_prize };

/** @param {Json} rule @param {string} [currency] @returns {string} Blank if nothing is fixed. */
export const ruleInWords = ({ places, min_cash, first_prize, house_table }, currency) =>
  joined([
    house_table && _("By a house table"),
    places && _("Places paid: %(count)s", { count: number(places) }),
    min_cash && _("Minimum cash: %(amount)s", { amount: money(min_cash, currency) }),
    first_prize && _("First prize: %(amount)s", { amount: money(first_prize, currency) }),
  ]);
