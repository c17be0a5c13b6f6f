// The cage's lists on the Books page: large wins, and people whose cash was over the day's sum.

import { get } from "../../lib/net/api.js";
import { button, h } from "../../lib/ui/dom.js";
import { _, dayAndTime, joined, number } from "../../lib/words.js";
import { inItsCurrency, shortDay } from "../books/parts.js";
import { saveFile } from "../shared/fetched-file.js";
import { card, folding, nothing, scrolling } from "../shared/parts.js";

const MOST_SHOWN = 200;

/** @typedef {import("../books/sections.js").Period} Period */

/** @param {string} name @param {string} title @param {Period} period */
function downloads(name, title, { from, to }) {
  const failure = _("The file could not be made. Reload this page and try again.");
  return ["xlsx", "csv"].map((kind) => {
    const address = `/api/v1/cage/export/${name}.${kind}?from=${from}&to=${to}`;
    const label = kind.toUpperCase();
    const element = button(label, () => saveFile(address, `${from}-to-${to}-${name}.${kind}`, failure), "unprinted");
    element.setAttribute("aria-label", `${title}, ${label}`);
    return element;
  });
}

/** @template Row @param {Child[]} headings @param {Row[]} rows @param {(row: Row) => Child[]} draw */
const theLatest = (headings, rows, draw) => [
  scrolling(folding(headings, rows.slice(-MOST_SHOWN).reverse().map(draw))),
  rows.length > MOST_SHOWN &&
    nothing(_("These are the latest. The download has all %(count)s.", { count: number(rows.length) })),
];

/** @param {api.WinnerView} one */
function winner(one) {
  const details = [
    one.address,
    one.country,
    one.identification,
    one.tax_number_end && _("Tax number ending %(tax_number_end)s", one),
  ];
  const amounts = [one.won, one.buy_in, one.net, one.withheld];
  return [
    dayAndTime(one.at),
    [one.name || _("No longer kept"), details.some(Boolean) && h("p.quiet", joined(details))],
    [
      h("a", { href: `/event/${one.tournament}/money` }, one.tournament_name),
      h("p.quiet", _("Receipt %(receipt)s", one), one.void && [" ", h("span.pill", _("Void"))]),
    ],
    ...amounts.map((amount) => !one.void && inItsCurrency(amount, one)),
  ];
}

/** @param {Period} period */
export async function largeWins(period) {
  const [{ net_wins }, { winners }] = await Promise.all([get("/cage"), get("/cage/winners", period)]);
  if (!net_wins.length && !winners.length) return null;
  const title = _("Large wins");
  const figures = [_("Won"), _("Buy-in"), _("Net win"), _("Withheld")].map((label) => `#${label}`);
  return card(
    [title, downloads("winners", title, period)],
    winners.length
      ? theLatest([_("When"), _("Winner"), _("Event"), ...figures], winners, winner)
      : nothing(_("None was paid in this period.")),
    h("small", _("Deadbutton files no forms, and stores no whole tax number.")),
  );
}

/** @param {Period} period */
export async function cashOverTheSum(period) {
  const [{ cash_limits }, { people }] = await Promise.all([get("/cage"), get("/cage/cash", period)]);
  if (!cash_limits.length) return null;
  /** @param {api.CashView} one */
  const row = (one) => {
    const limit = cash_limits.find(({ currency }) => currency === one.currency)?.amount ?? 0;
    return [
      shortDay(one.day),
      h("a", { href: `/house/player?id=${one.player}` }, one.name),
      one.card,
      ...[one.cash_in, one.cash_out].map((sum) => h(sum > limit ? "b" : "span.quiet", inItsCurrency(sum, one))),
    ];
  };
  return card(
    [_("Cash over the day's sum"), downloads("cash", _("Everyone's cash"), period)],
    people.length
      ? theLatest([_("Gaming day"), _("Player"), _("Card"), `#${_("Cash in")}`, `#${_("Cash out")}`], people, row)
      : nothing(_("Nobody was over it in this period.")),
    h("small", _("The download has everyone's cash in and out, for each day.")),
  );
}
