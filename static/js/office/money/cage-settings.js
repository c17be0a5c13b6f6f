// The director's settings for the cage, on the Books page: net-win thresholds, and the sums of cash to warn of.

import { now } from "../../lib/clock.js";
import { dayOf } from "../../lib/days.js";
import { get } from "../../lib/net/api.js";
import { ask, confirm } from "../../lib/ui/dialogs.js";
import { button, facts } from "../../lib/ui/dom.js";
import { figureIn, filledWith } from "../../lib/ui/forms.js";
import { _, money, ngettext, typed } from "../../lib/words.js";
import { settingRow } from "../books/parts.js";
import { save } from "../shared/parts.js";

/** @typedef {api.CashLimitView & Partial<api.NetWinView>} Sum */
/**
 * @typedef {object} Kind
 * @property {"net_wins" | "cash_limits"} list
 * @property {string} title
 * @property {string} text What it does.
 * @property {Control[]} more Besides the amount and its currency.
 * @property {(sum: Sum) => string} worded
 */

/** @param {Sum} sum */
const amountOf = ({ amount, currency }) => ({ amount: money(amount, currency, facts.currencies[currency]) });

/** @returns {Kind} */
const thresholds = () => ({
  list: "net_wins",
  title: _("Net-win threshold"),
  text: _("Pay asks for the winner's identity when a tournament's winnings, less one buy-in, meet it."),
  more: [
    {
      name: "at_least",
      label: _("The net win is"),
      kind: "choice",
      choices: [
        [true, _("At least this")],
        [false, _("More than this")],
      ],
    },
    { name: "year", label: _("From the year"), kind: "int", required: true, value: Number(dayOf(now()).slice(0, 4)) },
  ],
  worded: (sum) =>
    sum.at_least
      ? _("At least %(amount)s, from %(year)s.", { ...sum, ...amountOf(sum) })
      : _("More than %(amount)s, from %(year)s.", { ...sum, ...amountOf(sum) }),
});

/** @returns {Kind} */
const limits = () => ({
  list: "cash_limits",
  title: _("Cash warning"),
  text: _("Staff are warned when one person's cash in, or cash out, passes it in a gaming day."),
  more: [],
  worded: (sum) => _("More than %(amount)s in a gaming day.", amountOf(sum)),
});

/**
 * Saves the list with one sum in place of another. It reads the list afresh, so that an older page undoes nothing.
 * @param {Kind} kind @param {Sum | null} old @param {Sum | null} sum
 */
async function replace({ list }, old, sum) {
  /** @type {Sum[]} */
  const sums = (await get("/cage"))[list];
  const others = sums.filter(({ currency, year }) => currency !== old?.currency || year !== old?.year);
  await save("/cage/save", { [list]: sum ? [...others, sum] : others });
}

/** @param {Kind} kind @param {Sum | null} old */
function edit(kind, old) {
  const choices = Object.keys(facts.currencies).map((code) => /** @type {[string, string]} */ ([code, code]));
  /** @type {Control[]} */
  const controls = [
    { name: "amount", label: _("Amount"), required: true },
    { name: "currency", label: _("Currency"), kind: "choice", choices, value: facts.venue_currency },
    ...kind.more,
  ];
  const shown = old ? { ...old, amount: typed(old.amount, facts.currencies[old.currency]) } : {};
  ask(kind.title, { text: kind.text, controls: filledWith(controls, shown), submit: _("Save") }, (values, form) => {
    const box = /** @type {HTMLInputElement} */ (form.elements.namedItem("amount"));
    const { currency, year } = values;
    const amount = figureIn(box, facts.currencies[currency], _("Amount"));
    // The server would name a row of its list, which this dialog does not show.
    if (amount <= 0) throw new Error(_("The amount must be more than zero."));
    if (year < 2000 || year > 2099) throw new Error(_("Write a year from 2000 to 2099."));
    return replace(kind, old, { ...values, currency, amount });
  });
}

/** @param {Kind} kind @param {Sum[]} sums */
function rows(kind, sums) {
  if (!sums.length) {
    return settingRow(
      kind.title,
      `${_("Off.")} ${kind.text}`,
      button(_("Set…"), () => edit(kind, null)),
    );
  }
  const remove = (/** @type {Sum} */ sum) => () =>
    confirm(kind.title, kind.worded(sum), _("Remove it"), () => replace(kind, sum, null));
  return sums.map((sum, i) =>
    settingRow(kind.title, kind.worded(sum), [
      button(_("Change…"), () => edit(kind, sum)),
      button(_("Remove…"), remove(sum)),
      i === sums.length - 1 && button(_("Add another…"), () => edit(kind, null)),
    ]),
  );
}

/** @param {number} years */
function keeping(years) {
  const title = _("Winners' identities");
  /** @type {Control[]} */
  const controls = [
    { name: "winners_kept_years", label: _("Years to keep"), kind: "int", required: true, value: years },
  ];
  const text = _("It applies to payouts from now on. Each earlier record keeps its own date.");
  return settingRow(
    title,
    ngettext(
      "Kept for %(count)s year, even if the player is erased.",
      "Kept for %(count)s years, even if the player is erased.",
      years,
    ),
    button(_("Change…"), () =>
      ask(title, { text, controls, submit: _("Save") }, (values) => save("/cage/save", values)),
    ),
  );
}

export async function cageSettings() {
  const cage = await get("/cage");
  return [
    rows(thresholds(), cage.net_wins),
    cage.net_wins.length > 0 && keeping(cage.winners_kept_years),
    rows(limits(), cage.cash_limits),
  ];
}
