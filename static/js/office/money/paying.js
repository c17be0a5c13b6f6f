// Paying out, for a tournament and its flights together.

import { get } from "../../lib/net/api.js";
import { act, attempt, command, may, printReceipt, tender } from "../../lib/net/commands.js";
import { ask, confirm } from "../../lib/ui/dialogs.js";
import { button, facts, h, input, paint, write } from "../../lib/ui/dom.js";
import { _, folded, listed, money, ordinal } from "../../lib/words.js";
import { card, folding, link, nothing, scrolling } from "../shared/parts.js";
import { tenderName } from "./ledger.js";

const MOST_SHOWN = 200;
const list = h(".stack");
const who = input({ type: "search", placeholder: _("Find a player"), "aria-label": _("Find a player") });
const title = h("span", _("Paying out"));
export const paying = card(title, who, list);
/** @type {{accounts: api.MoneyView, seat: number | null, cancelled: boolean}} */
let known;

/** @param {api.DueView} entry */
function pay(entry) {
  const { id, owed, tournament } = entry;
  const question =
    owed > 0
      ? _("Pay %(amount)s to %(name)s", { ...entry, amount: money(owed) })
      : _("Take %(amount)s back from %(name)s", { ...entry, amount: money(-owed) });
  const parts = { prize: money(entry.prize ?? 0), bounties: money(entry.bounties), paid: money(entry.paid) };
  const text = entry.bounties !== 0 && _("Prize %(prize)s, bounties %(bounties)s, paid so far %(paid)s.", parts);
  const value = known.seat && owed >= known.seat ? "ticket" : "cash";
  /** @type {import("../../lib/net/commands.js").Offers<"pay">} */
  const slip = (done) => [[_("Print slip"), () => printReceipt(done.receipt, tournament)]];
  ask(question, { text, controls: [{ ...tender(), value }], submit: _("Record") }, (values) =>
    command("pay", { entry: id, amount: owed, ...values }, slip, tournament),
  );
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
    command("pay", { entry: id, amount: owed }, slips, tournament),
  );
}

/** @param {api.DueView} entry */
function nextStep(entry) {
  const { ladder_fixed: fixed, problem } = known.accounts;
  if (!entry.owed) return h("small", _("Paid"));
  if (entry.refund) return button(_("Refund…"), () => attempt(() => refund(entry)), "primary");
  if (entry.place && entry.prize && fixed && problem) return h("small", _("Waits for the prizes to be set again"));
  if (!entry.prize || entry.confirmed || entry.owed < 0) {
    return button(entry.owed > 0 ? _("Pay…") : _("Take back…"), () => pay(entry), "primary");
  }
  if (!may("confirm")) return h("small", _("Waits for the floor"));
  return button(_("Confirm"), () => act("confirm", { entry: entry.id }, undefined, entry.tournament));
}

/** @param {api.DueView} entry @param {string} text */
const named = (entry, text) => [text, entry.tournament !== facts.id && h("small", ` ${entry.tournament_name}`)];

/** @param {api.DueView} entry */
const payout = (entry) => [
  entry.place && ordinal(entry.place),
  named(entry, entry.name),
  !entry.refund && money(entry.paid),
  h("b", money(entry.owed)),
  h(".row", nextStep(entry)),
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
    const rows = [...due.map(payout), ...open.map(bounty)];
    if (unassigned) rows.push(["", _("Not assigned to anyone"), "", h("b", money(unassigned)), ""]);
    if (!rows.length) return nothing(whyNobody());
    const headings = [_("Place"), _("Player"), `#${_("Paid")}`, `#${_("Owed")}`, ""];
    // A refund has no place, and "Paid" would be read as what the player paid.
    const onlyRefunds = rows.length === due.length && due.every((entry) => entry.refund);
    /** @type {<Cell>(cells: Cell[]) => Cell[]} */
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
