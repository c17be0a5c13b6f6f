// Paying out, for a tournament and its flights together.

import { get, Refused } from "../../lib/net/api.js";
import { act, attempt, command, may, printReceipt, tender } from "../../lib/net/commands.js";
import { ask, confirm, toast } from "../../lib/ui/dialogs.js";
import { button, facts, h, input, paint, write } from "../../lib/ui/dom.js";
import { field, valuesOf } from "../../lib/ui/forms.js";
import { warnOfCash } from "../../lib/warnings.js";
import { _, folded, listed, money, ordinal, pgettext } from "../../lib/words.js";
import { askBeforeEscape, card, folding, link, nothing, scrolling } from "../shared/parts.js";
import { release } from "./holds.js";
import { tenderName } from "./ledger.js";
import { taxPart } from "./tax.js";

const MOST_SHOWN = 200;
const list = h(".stack");
const who = input({ type: "search", placeholder: _("Find a player"), "aria-label": _("Find a player") });
const title = h("span", _("Paying out"));
export const paying = card(title, who, list);
/** @type {{accounts: api.MoneyView, seat: number | null, cancelled: boolean}} */
let known;

/** @param {api.DueView} entry */
function payQuestion({ name, owed, pay_to }) {
  const words = { name, pay_to, amount: money(Math.abs(owed)) };
  if (owed < 0) return _("Take %(amount)s back from %(name)s", { ...words, name: pay_to ?? name });
  return pay_to ? _("Pay %(amount)s won by %(name)s to %(pay_to)s", words) : _("Pay %(amount)s to %(name)s", words);
}

/** @param {api.DueView} entry */
async function pay(entry) {
  const { id, owed, tournament } = entry;
  const mayBeTaxed = !entry.pay_to && (known.accounts.has_threshold || known.accounts.withheld !== 0);
  const win = mayBeTaxed && (await get(`/tournaments/${tournament}/entries/${id}/winnings`));
  const parts = { prize: money(entry.prize ?? 0), bounties: money(entry.bounties), paid: money(entry.paid) };
  const text = entry.bounties !== 0 && _("Prize %(prize)s, bounties %(bounties)s, paid so far %(paid)s.", parts);
  const controls = [{ ...tender(), value: known.seat && owed >= known.seat && !entry.pay_to ? "ticket" : "cash" }];
  const how = h(".fields", controls.map(field));
  const ticket = () => (valuesOf(how, controls).tender === "ticket" ? known.seat : null);
  const tax = win && (owed > 0 || win.withheld > 0) ? taxPart(win, owed, ticket) : null;
  how.addEventListener("change", () => tax?.follow());
  tax?.follow();
  /** @type {import("../../lib/net/commands.js").Offers<"pay">} */
  const slip = (done) => [[_("Print slip"), () => printReceipt(done.receipt, tournament)]];
  const layout = h(".stack", how, tax?.element);
  /** This page may be older than the threshold, or than another payout of the win. @param {unknown} error */
  const askAgain = (error) => {
    if (!(error instanceof Refused && error.body.code === "identity_needed")) throw error;
    known.accounts.has_threshold = true;
    toast(error.message, [], true);
    return pay(entry);
  };
  const asking = ask(payQuestion(entry), { text, controls, layout, submit: pgettext("verb", "Record") }, (values) =>
    command("pay", { entry: id, amount: owed, ...values, ...tax?.values() }, slip, tournament).then(
      warnOfCash,
      askAgain,
    ),
  );
  if (tax) askBeforeEscape(asking);
}

/** @param {api.DueView} entry */
async function refund({ id, name, owed, tournament }) {
  const { lines } = await get(`/tournaments/${tournament}/ledger`, { entry: id });
  const sales = lines.filter((line) => line.amount > 0 && line.kind !== "void" && !line.void);
  const parts = [...new Set(sales.map((line) => line.tender))].map((key) => {
    const sum = sales.filter((line) => line.tender === key).reduce((total, line) => total + line.amount, 0);
    return `${tenderName(key)} ${money(sum)}`;
  });
  const text = [
    _("It goes back as it was paid: %(parts)s.", { parts: listed(parts) }),
    sales.some((line) => line.ticket) && _("Pay no cash for the ticket: it can be used again."),
    _("This cannot be undone."),
  ];
  const question = _("Refund %(amount)s to %(name)s", { name, amount: money(owed) });
  const refunds = (/** @type {number} */ last) => sales.map((_line, i) => last - i); // one for each sale
  /** @type {import("../../lib/net/commands.js").Offers<"pay">} */
  const slips = ({ receipt }) => [[_("Print slip"), () => printReceipt(refunds(receipt), tournament)]];
  confirm(question, text.filter(Boolean).join(" "), _("Refund"), () =>
    command("pay", { entry: id, amount: owed }, slips, tournament).then(warnOfCash),
  );
}

/** @param {api.DueView} entry */
function nextStep(entry) {
  const { ladder_fixed: fixed, problem } = known.accounts;
  if (!entry.owed) return h("small", pgettext("a prize", "Paid"));
  if (entry.refund) return button(_("Refund…"), () => attempt(() => refund(entry)), "primary");
  if (entry.held) {
    return may("release-prize") ? button(_("Release…"), () => release(entry)) : h("small", _("Waits for a director"));
  }
  if (entry.place && entry.prize && fixed && problem) return h("small", _("Waits for the prizes to be set again"));
  if (!entry.prize || entry.confirmed || entry.owed < 0) {
    return button(entry.owed > 0 ? _("Pay…") : _("Take back…"), () => attempt(() => pay(entry)), "primary");
  }
  if (!may("confirm")) return h("small", _("Waits for the floor"));
  return button(_("Confirm"), () => act("confirm", { entry: entry.id }, undefined, entry.tournament));
}

/** @param {api.DueView} entry @param {string} text */
const named = (entry, text) => [text, entry.tournament !== facts.id && h("small", ` ${entry.tournament_name}`)];

/** @param {api.DueView} entry */
function holdOn(entry) {
  if (entry.held)
    return [" ", h("span.pill.grave", pgettext("a prize", "Held")), h("p", h("small", _("The player is excluded.")))];
  return entry.pay_to && h("p.quiet", _("Goes to %(pay_to)s", entry));
}

/** @param {api.DueView} entry */
const payout = (entry) => [
  entry.place && ordinal(entry.place),
  [named(entry, entry.name), holdOn(entry)],
  !entry.refund && money(entry.paid),
  h("b", money(entry.owed)),
  h(
    ".row",
    nextStep(entry),
    entry.pay_to && entry.owed > 0 && may("release-prize") && button(_("Change…"), () => release(entry)),
  ),
];

/** @param {api.DueView} entry */
function bounty(entry) {
  const step =
    entry.out_kind === "no_show"
      ? h("small", _("A no-show: void the entry"))
      : may("award-bounty")
        ? link(_("Award on the floor"), `/event/${entry.tournament}/floor`)
        : h("small", _("Waits for the floor"));
  const text = _("The bounty on %(name)s, not awarded", entry);
  return ["", named(entry, text), "", h("b", money(entry.unawarded)), h(".row", step)];
}

function whyNobody() {
  if (who.value.trim()) return _("Nobody of that name is owed anything.");
  return known.cancelled ? _("Nobody is owed a refund.") : _("Players show here once they have won something.");
}

function draw() {
  const { payouts, payouts_elsewhere, unawarded, unassigned, ladder_fixed, problem } = known.accounts;
  const matches = (/** @type {api.DueView} */ entry) => folded(entry.name).includes(folded(who.value.trim()));
  const all = [...payouts, ...payouts_elsewhere].filter(matches);
  const [due, open] = [all.slice(0, MOST_SHOWN), unawarded.filter(matches).slice(0, MOST_SHOWN)];
  paint(list, [due, open, all.length, unassigned, ladder_fixed, problem, whyNobody()], () => {
    /** @type {Child[][]} */
    const rows = [...due.map(payout), ...open.map(bounty)];
    if (unassigned) rows.push(["", _("Not assigned to anyone"), "", h("b", money(unassigned)), ""]);
    if (!rows.length) return nothing(whyNobody());
    const headings = [_("Place"), _("Player"), `#${pgettext("a prize", "Paid")}`, `#${_("Owed")}`, ""];
    // A refund has no place, and "Paid" would be read as what the player paid.
    const onlyRefunds = rows.length === due.length && due.every((entry) => entry.refund);
    /** @type {(cells: Child[]) => Child[]} */
    const columns = (cells) => (onlyRefunds ? [cells[1], ...cells.slice(3)] : cells);
    return [
      scrolling(folding(columns(headings), rows.map(columns))),
      all.length > due.length && nothing(_("There are more. Find them by name.")),
    ];
  });
}

/** @param {api.MoneyView} accounts @param {Floor} floor */
export function drawPaying(accounts, floor) {
  known = { accounts, seat: floor.settings.seat_value, cancelled: floor.status === "cancelled" };
  write(title, known.cancelled ? _("Refunds") : _("Paying out"));
  draw();
}

who.addEventListener("input", draw);
