// The ledger, with voids.

import { now } from "../../lib/clock.js";
import { dayOf } from "../../lib/days.js";
import { get } from "../../lib/net/api.js";
import { attempt, command, here, may, printReceipt, reason, tender } from "../../lib/net/commands.js";
import { ask, buttons } from "../../lib/ui/dialogs.js";
import { button, facts, h, paint } from "../../lib/ui/dom.js";
import { warnOfCash } from "../../lib/warnings.js";
import { _, dayAndTime, money, number, pgettext, timeOfDay } from "../../lib/words.js";
import { card, folding, link, nothing, scrolling } from "../shared/parts.js";
import { countDrawer } from "./drawer.js";

export const ledger = h("");

/** @param {string} key @returns {string} */
export const tenderName = (key) => tender().choices?.find(([own]) => own === key)?.[1] ?? "";

/** @param {{kind: string, voids?: number | null}} line @returns {string} */
export const kindOf = (line) =>
  ({
    entry: _("Entry"),
    rebuy: _("Rebuy"),
    add_on: _("Add-on"),
    payout: _("Payout"),
    void: line.voids ? _("Void of %(voids)s", line) : _("Void"),
    fund: _("League fund"),
    fixed_rake: _("Fixed rake"),
    added_money: _("Added by the house"),
    colour_up: _("Colour-up"),
  })[line.kind] ?? _("Chips");

/** @param {api.LineView} line */
const keptBack = ({ payout, withheld, handed_to }) => [
  withheld !== 0 && _("%(won)s less %(tax)s tax", { won: money(Math.abs(payout)), tax: money(Math.abs(withheld)) }),
  handed_to && _("Handed to %(handed_to)s", { handed_to }),
];

/** A line that moves the league's fund has an amount of nothing. @param {api.LineView} line */
const fundMoved = ({ entry, pool, fund }) =>
  !entry &&
  fund !== 0 &&
  (pool > 0
    ? _("%(amount)s into the pool", { amount: money(pool) })
    : _("%(amount)s back to the fund", { amount: money(-pool) }));

/** @param {api.LineView} line */
function whatAVoidDoes({ kind, name, amount, payout, withheld, handed_to }) {
  const sums = { name: handed_to ?? name, amount: money(Math.abs(amount)), won: money(-payout) };
  if (withheld > 0) return _("%(name)s hands %(amount)s back. The tax is cancelled, and %(won)s is owed again.", sums);
  if (kind === "entry") return _("%(name)s gets %(amount)s back, and is taken out of the tournament.", sums);
  return amount < 0
    ? _("%(name)s hands %(amount)s back, and is owed it again.", sums)
    : _("%(name)s gets %(amount)s back.", sums);
}

/** @param {api.LineView} line */
function howItGoesBack({ kind, tender, ticket, amount }) {
  if (tender === "cash" || !amount) return "";
  if (ticket && kind === "entry") return _("Pay no cash: ticket %(ticket)s can be used again.", { ticket });
  return _("No cash changes hands: the tender was %(tender)s.", { tender: tenderName(tender) });
}

/** @param {api.LineView} line @param {api.DrawerView[]} drawers */
function voidLine(line, drawers) {
  const title = _("Void receipt %(receipt)s: %(kind)s, %(name)s", { ...line, kind: kindOf(line) });
  const text = [whatAVoidDoes(line), howItGoesBack(line), _("This cannot be undone.")].filter(Boolean).join(" ");
  const controls = [reason()];
  if (line.chips_if_voided) {
    const hint = _("By the last count, if there was one.");
    controls.push({ name: "chips", label: _("Chips that leave play"), kind: "int", value: line.chips_if_voided, hint });
  }
  if (line.amount && line.tender === "cash" && drawers.length > 1) {
    const choices = drawers.map(({ key, cashier }) => /** @type {[string, string]} */ ([key, cashier]));
    const { cashier, counted_at: at } = drawers.find(({ key }) => key === line.drawer) ?? {};
    const closed = Date.parse(at ?? "") >= Date.parse(line.at);
    const hint = closed
      ? _("%(cashier)s has counted and closed since. Choose the drawer that the cash passes through now.", { cashier })
      : _("The one that the cash passes through now.");
    const value = closed ? null : line.drawer;
    controls.push({ name: "drawer", label: _("Drawer"), kind: "choice", choices, value, required: true, hint });
  }
  ask(title, { text, controls, submit: pgettext("verb", "Void") }, (values) =>
    command("void", { receipt: line.receipt, ...values }, (done) => [
      [_("Print"), () => printReceipt(done.receipt)],
    ]).then(warnOfCash),
  );
}

/**
 * @param {api.LineView} line @param {api.DrawerView[]} drawers
 * @returns {import("../../lib/ui/dialogs.js").Choice[]}
 */
function choicesFor(line, drawers) {
  const { receipt } = line;
  if (!receipt || !line.entry) return [];
  return [
    [_("Print"), () => printReceipt(receipt)],
    !line.void && line.kind !== "void" && may("void") && [_("Void…"), () => voidLine(line, drawers)],
  ];
}

/** @param {api.LineView[]} lines @param {api.MoneyView} accounts */
export function drawLedger(lines, accounts) {
  const { drawers, other_ledgers: others } = accounts;
  const rows = lines.map((line) => [
    line.receipt,
    dayOf(line.at) === dayOf(now()) ? timeOfDay(line.at) : dayAndTime(line.at), // entries sell days ahead
    [
      h(line.void ? "s" : "span", kindOf(line)),
      [line.reason, ...keptBack(line), fundMoved(line)].map((note) => note && h("p.quiet", note)),
    ],
    line.name,
    [tenderName(line.tender), line.ticket && h("p.quiet", line.ticket)],
    line.drawer ? line.cashier : _("Imported"),
    money(line.amount),
    number(line.chips),
    h(".row.nowrap", buttons(choicesFor(line, drawers))),
  ]);
  const older = () =>
    attempt(async () =>
      drawLedger([...lines, ...(await get(`${here}/ledger`, { before: lines[lines.length - 1].id })).lines], accounts),
    );
  const headings = [
    `#${_("Receipt")}`,
    _("When"),
    _("What"),
    _("Player"),
    _("Tender"),
    _("Cashier"),
    `#${_("Amount")}`,
    `#${_("Chips")}`,
    "",
  ];
  paint(ledger, [lines, drawers, others], () =>
    card(
      [_("Ledger"), button(_("Count my drawer…"), () => attempt(() => countDrawer(facts)))],
      others.length > 0 &&
        h(
          ".row",
          nothing(_("The totals also count the ledgers of:")),
          others.map((other) => link(other.name, `/event/${other.id}/money`)),
        ),
      rows.length ? scrolling(folding(headings, rows)) : nothing(_("Entries at the desk are written here.")),
      rows.length > 0 && rows.length % 100 === 0 && button(_("Show older"), older),
    ),
  );
}
