// How a tournament's ladder is worked out: what is fixed for the generator, or a house table.

import { facts } from "../../lib/ui/dom.js";
import { _, joined, money, number } from "../../lib/words.js";

/**
 * Returns the rule in a tournament's settings, as the server takes it.
 * @param {Partial<api.SettingsView>} settings @returns {api.PayoutRule}
 */
export function ruleIn(settings, { withAmounts = true } = {}) {
  if (settings.house_table) return { house_table: settings.house_table };
  const figures = facts.settings.filter((one) => one.group === "prizes" && one.kind !== "house_table");
  const carried = figures.filter((one) => withAmounts || one.kind !== "money");
  return Object.fromEntries(
    carried.map((one) => [one.sent_as, settings[/** @type {keyof api.SettingsView} */ (one.name)]]),
  );
}

/**
 * Returns the rule in words, or "" if it fixes nothing.
 * @param {api.PayoutRule} rule @param {string} [currency] @returns {string}
 */
export const ruleInWords = ({ places, min_cash, first_prize, house_table }, currency) =>
  joined([
    house_table && _("By a house table"),
    places && _("Places paid: %(count)s", { count: number(places) }),
    min_cash && _("Minimum cash: %(amount)s", { amount: money(min_cash, currency) }),
    first_prize && _("First prize: %(amount)s", { amount: money(first_prize, currency) }),
  ]);
