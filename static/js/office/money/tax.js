// The part of the Pay dialog for a large win: who the winner is, the tax withheld, and what is left to hand over.

import { facts, h, stat, write } from "../../lib/ui/dom.js";
import { field, filledWith, valuesOf } from "../../lib/ui/forms.js";
import { _, money, parse, typed } from "../../lib/words.js";
import { country } from "../players/countries.js";

/** @returns {Control[]} */
const identity = () => [
  { name: "name", label: _("Legal name"), blank: "" },
  { name: "address", label: _("Address"), blank: "" },
  country(),
  {
    name: "identification",
    label: _("Documents shown"),
    blank: "",
    hint: _("Such as a passport and its number. Never a tax number."),
  },
  { name: "tax_number_end", label: _("Tax number, last four"), blank: "", hint: _("The rest is never stored.") },
];

/**
 * Returns the tax that brings what is withheld to this rate of the net win, as far as one payout allows.
 * @param {api.WinningsView} win @param {number} owed @param {number} rate In hundredths of one per cent.
 */
function taxAt(win, owed, rate) {
  const due = Number((BigInt(Math.max(0, win.net)) * BigInt(rate) + BigInt(5000)) / BigInt(10_000));
  return Math.min(Math.abs(owed), Math.max(0, Math.sign(owed) * (due - win.withheld)));
}

/**
 * @param {api.WinningsView} win @param {number} owed Below zero for a take-back.
 * @param {() => number | null} ticket The value of the ticket, while that is the tender.
 */
export function taxPart(win, owed, ticket) {
  const who = filledWith(identity(), win.identity);
  /** @type {Control[]} */
  const tax = [
    { name: "rate", label: _("Rate, in per cent of the net"), hint: _("Optional. It works out the tax.") },
    { name: "withheld", label: owed > 0 ? _("Tax withheld") : _("Tax given back"), kind: "money", blank: 0 },
  ];
  /** @type {Control} */
  const anyway = { name: "anyway", label: _("Record the winner's identity, or withhold tax"), kind: "bool" };
  const taxFields = h(".fields", tax.map(field));
  const [rate, withheld] = taxFields.querySelectorAll("input");
  const handOver = h("b");
  const details = h(
    ".stack",
    h(
      ".figures",
      stat(_("Won in all"), money(win.won)),
      stat(_("One buy-in"), money(win.buy_in)),
      stat(_("Net win"), money(win.net)),
      win.withheld !== 0 && stat(_("Withheld so far"), money(win.withheld)),
    ),
    owed > 0 && h(".fields", who.map(field)),
    taxFields,
    h(".stat", { role: "status" }, h("span.label", owed > 0 ? _("Hand over") : _("Take back")), handOver),
  );
  const element = h(".stack", !win.needs_identity && field(anyway), details);

  function follow() {
    const seat = ticket();
    const kept = parse(withheld.value.trim() || "0", facts.digits);
    const left = kept !== null && kept >= 0 && kept <= Math.abs(owed) ? money(Math.abs(owed) - kept) : "–";
    details.hidden = !win.needs_identity && !valuesOf(element, [anyway]).anyway;
    taxFields.hidden = seat !== null;
    write(handOver, seat === null ? left : _("A ticket for %(amount)s", { amount: money(seat) }));
  }

  function typedRate() {
    const hundredths = parse(rate.value.replace("%", ""), 2);
    return hundredths !== null && hundredths >= 0 && hundredths <= 10_000 ? hundredths : null;
  }

  rate.inputMode = "decimal";
  rate.addEventListener("input", () => {
    const hundredths = typedRate();
    withheld.value = hundredths === null ? "" : typed(taxAt(win, owed, hundredths), facts.digits);
  });
  withheld.addEventListener("input", () => {
    rate.value = "";
  });
  element.addEventListener("input", follow);

  /** @returns {Pick<api.Pay, "winner" | "withheld">} */
  function values() {
    if (details.hidden) return {};
    const taxed = !taxFields.hidden;
    if (taxed && rate.value.trim() && typedRate() === null) {
      throw new Error(_("Write a rate from 0 to 100, like %(example)s.", { example: typed(2750, 2) }));
    }
    const winner = owed > 0 ? /** @type {api.Identity} */ (valuesOf(element, who)) : null;
    if (winner && !winner.name) throw new Error(_("Give the winner's legal name."));
    // Checked here too, so that a whole number never crosses the network.
    if ((winner?.tax_number_end ?? "").trim().length > 4) {
      throw new Error(_("Give only the last four characters of the tax number."));
    }
    return { winner, withheld: taxed ? valuesOf(element, tax).withheld : 0 };
  }

  return { element, follow, values };
}
