// The report by event, day, cashier or tender, in one currency. Columns with nothing in them are left out.

import { button, fill, h } from "../../lib/ui/dom.js";
import { _, number, pgettext } from "../../lib/words.js";
import { tenderName } from "../money/ledger.js";
import { card, folding, scrolling } from "../shared/parts.js";
import { addressOfDay, inItsCurrency, shortDay, switcher } from "./parts.js";

const AT_FIRST = 200; // rows; a year has thousands
const COUNTS = ["entries", "players", "rebuys", "add_ons"];
const ALWAYS = ["entries", "players", "buy_ins", "fees", "prizes_paid", "net"];

const columns = {
  entries: _("Entries"),
  players: _("Players"),
  rebuys: _("Rebuys"),
  add_ons: _("Add-ons"),
  buy_ins: _("Buy-ins"),
  bounties: _("Bounties"),
  fees: _("Fees"),
  staff_share: _("Staff share"),
  fund_share: _("League fund share"),
  prizes_paid: _("Prizes paid"),
  withheld: _("Tax withheld"),
  net: _("Net"),
  overlay: _("Overlay"),
  from_fund: _("From league funds"),
  prizes_owed: _("Prizes owed"),
  refunds_due: _("Refunds due"),
  tickets_outstanding: _("Tickets outstanding"),
};

/** @param {api.DayFlowsView} row */
const dayCell = (row) => [
  h("a", { href: addressOfDay(row.day) }, shortDay(row.day)),
  row.closed && [
    " ",
    h(
      "span.pill",
      { class: row.moved_since && "grave" },
      row.moved_since ? _("Moved since its close") : pgettext("a gaming day", "Closed"),
    ),
  ],
];

/** @param {api.EventFlowsView | api.CurrencyBalancesView} row */
const eventCell = (row) =>
  "tournament" in row
    ? [h("a", { href: `/event/${row.tournament}/money` }, row.name), " ", h("small", shortDay(row.day))]
    : _("Earlier events");

/** What is still to be won has no column, so a row with only that would be all zeros. @param {Json} row */
const hasAFigure = (row) => row.events || Object.keys(columns).some((key) => row[key]);

/** @template Row @param {string} heading @param {Row[]} rows @param {(row: Row) => Child} name */
const way = (heading, rows, name) => ({
  heading,
  rows: /** @type {Json[]} */ (rows),
  name: /** @type {(row: Json) => Child} */ (name),
});

/** @param {api.PeriodView} report @returns {Record<string, ReturnType<typeof way>>} */
const ways = (report) => ({
  event: way(_("Event"), [...report.by_event, ...report.earlier_balances].filter(hasAFigure), eventCell),
  day: way(_("Day"), report.by_day, dayCell),
  cashier: way(_("Cashier"), report.by_cashier, (row) => row.cashier),
  tender: way(_("Tender"), report.by_tender, (row) => tenderName(row.tender)),
});

/** @param {ReturnType<typeof way>} way @param {api.CurrencyFlowsView} total @param {number} most */
function tableOf({ heading, rows, name }, total, most) {
  const shown = Object.entries(columns).filter(([key]) => ALWAYS.includes(key) || rows.some((row) => row[key]));
  const figures = (/** @type {Json} */ row) =>
    shown.map(([key]) => {
      const added = row === total ? rows.reduce((sum, one) => sum + (one[key] ?? 0), 0) : 0;
      const value = row[key] ?? added; // the totals have no balances, and earlier events no flows
      return COUNTS.includes(key) ? number(value) : inItsCurrency(value, total);
    });
  const body = [...rows.slice(0, most).map((row) => [name(row), ...figures(row)]), [_("Total"), ...figures(total)]];
  const element = folding([heading, ...shown.map(([, label]) => `#${label}`)], body);
  element.classList.add("breakdown");
  return scrolling(element);
}

let showAll = () => {};
addEventListener("beforeprint", () => showAll());

/** @param {api.PeriodView} report @param {api.CurrencyFlowsView} total */
export function breakdown(report, total) {
  const place = h(".stack");
  const draw = (/** @type {string} */ by, most = AT_FIRST) => {
    const all = ways(report)[by];
    const rows = all.rows.filter((row) => row.currency === total.currency);
    showAll = () => draw(by, rows.length);
    fill(
      place,
      tableOf({ ...all, rows }, total, most),
      rows.length > most && button(_("Show all %(count)s", { count: number(rows.length) }), showAll),
    );
  };
  /** @type {[string, string][]} */
  const choices = [
    ["event", _("By event")],
    ["day", _("By day")],
    ["cashier", _("By cashier")],
    ["tender", _("By tender")],
  ];
  return card([_("In detail, in %(currency)s", total), switcher("by", _("Breakdown"), choices, draw)], place);
}
