// One currency's totals: what moved in the period, and what was held at its end.

import { h, stat } from "../../lib/ui/dom.js";
import { _, ngettext, number } from "../../lib/words.js";
import { card, nothing } from "../shared/parts.js";
import { inItsCurrency } from "./parts.js";

/** @typedef {[label: string, amount: number, look?: string]} Item It shows at zero only with the look "always". */

/** @param {string} title @param {Item[]} items @param {api.CurrencyFlowsView | api.CurrencyBalancesView} unit */
function statement(title, items, unit) {
  const rows = items
    .filter(([, amount, look]) => amount || look?.includes("always"))
    .map(([label, amount, look]) =>
      h("tr", { class: look }, h("th", { scope: "row" }, label), h("td.figure", inItsCurrency(amount, unit))),
    );
  return rows.length > 0 && h("table.statement", h("caption.label", title), h("tbody", rows));
}

/** @param {api.CurrencyFlowsView} flows @returns {Item[]} */
const moved = (flows) => [
  [_("Buy-ins"), flows.buy_ins, "always"],
  [_("of which rebuys and add-ons"), flows.rebuys_and_add_ons, "part"],
  [_("Bounties"), flows.bounties],
  [_("Fees"), flows.fees, "always"],
  [_("Staff share"), flows.staff_share],
  [_("League fund share"), flows.fund_share],
  [_("Prizes paid"), -flows.prizes_paid, "always"],
  [_("of which bounties"), -flows.bounties_paid, "part"],
  [_("of which prizes or bounties, not split"), -flows.paid_unsplit, "part"],
  [_("of which tickets"), -flows.tickets_issued, "part"],
  [_("of which taken before an import"), -flows.from_import, "part"],
  [_("Tax withheld"), flows.withheld],
  [_("Net"), flows.net, "always sum"],
];

/** @param {api.CurrencyFlowsView} flows @returns {Item[]} */
const besides = (flows) => [
  [_("Overlay"), flows.overlay],
  [_("From league funds to finals"), flows.from_fund],
  [_("Refunds, already taken off"), flows.refunds],
  [_("Tickets spent"), flows.tickets_spent],
  [_("Tickets taken without a code"), flows.tickets_without_code],
];

/** @param {api.CurrencyBalancesView} held @returns {Item[]} */
const balances = (held) => [
  [_("Prizes owed"), held.prizes_owed, "always"],
  [_("Refunds due"), held.refunds_due],
  [_("Still to be won"), held.in_play],
  [_("League funds"), held.league_funds],
  [ngettext("%(count)s ticket outstanding", "%(count)s tickets outstanding", held.tickets), held.tickets_outstanding],
];

/** @param {api.PeriodView} report @param {string} currency */
export function totals(report, currency) {
  const flows = report.totals.find((one) => one.currency === currency);
  const held = report.balances.find((one) => one.currency === currency);
  const nothingHeld =
    flows && !report.own_drawer && statement(_("Held at the end"), [[_("Prizes owed"), 0, "always"]], flows);
  return card(
    report.own_drawer ? _("Your drawer, in %(currency)s", { currency }) : _("Totals in %(currency)s", { currency }),
    flows
      ? h(
          ".figures",
          stat(_("Events"), number(flows.events)),
          stat(_("Entries"), number(flows.entries)),
          stat(_("Unique players"), number(flows.players)),
          flows.rebuys !== 0 && stat(_("Rebuys"), number(flows.rebuys)),
          flows.add_ons !== 0 && stat(_("Add-ons"), number(flows.add_ons)),
          stat(_("Fees"), inItsCurrency(flows.fees, flows)),
        )
      : nothing(_("No money moved in this period.")),
    h(
      ".statements",
      flows && statement(_("Money that moved"), moved(flows), flows),
      h(
        ".stack",
        held ? statement(_("Held at the end"), balances(held), held) : nothingHeld,
        flows && statement(_("Also in the period"), besides(flows), flows),
      ),
    ),
  );
}
