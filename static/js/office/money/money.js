// The money page: totals and prizes, beside paying out and the ledger.

import { get } from "../../lib/net/api.js";
import { attempt, here, may, page } from "../../lib/net/commands.js";
import { buttons } from "../../lib/ui/dialogs.js";
import { button, byId, fill, h, loading, paint, stat, table } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { _, money, pgettext, placesIn } from "../../lib/words.js";
import { skippedNumbers } from "../shared/gaps.js";
import { card, live, nothing, scrolling } from "../shared/parts.js";
import { ruleIn, ruleInWords } from "../shared/payout-rule.js";
import { cancelDeal, deal, endAfterTheDeal } from "./deal.js";
import { ladderTools, paidSoFar } from "./ladder.js";
import { drawLedger, ledger, tenderName } from "./ledger.js";
import { drawPaying, paying } from "./paying.js";

const LOOK_AT_FLIGHTS_EVERY = 15_000; // the socket follows this tournament's own events only
const [totals, ladder, skipped] = [h("section.card.stack"), h(""), h("")];
/** @type {Floor} */
let floor;
let asked = 0;

/** @param {api.MoneyView} m */
function drawTotals(m) {
  /** @type {[string, number, boolean?][]} */
  const figures = [
    [_("Taken"), m.taken, true],
    [_("Refunds"), m.refunds],
    [_("Overlay"), m.overlay],
    [_("From the league's fund"), m.from_fund],
    [_("Prize pool"), m.prize_pool, true],
    [_("Bounties"), m.bounties],
    [_("House fees"), m.fees, true],
    [pgettext("share of a buy-in", "Staff"), m.staff],
    [_("League fund"), m.fund_share],
    [_("Paid out"), m.paid, true],
    [_("Tax withheld"), m.withheld],
    [_("Owed"), m.owed, true],
  ];
  const tenders = Object.entries(m.by_tender).map(([key, amount]) => `${tenderName(key)} ${money(amount)}`);
  return [
    h(
      ".figures",
      figures.map(([label, amount, always]) => (always || amount !== 0) && stat(label, money(amount))),
    ),
    m.imported > 0 &&
      h("small", _("%(amount)s was taken before the import, and is in no drawer.", { amount: money(m.imported) })),
    tenders.length > 0 && h("small", _("In the drawers: %(tenders)s", { tenders: tenders.join(" · ") })),
  ];
}

/** @param {api.MoneyView} m */
function prizeTools(m) {
  const [running, broken] = [floor.status === "running", m.ladder_fixed && m.problem];
  if (m.to_play_for === null) {
    return [ladderTools(m, floor), running && !broken && button(_("Deal…"), () => attempt(() => deal(m, floor)))];
  }
  return buttons([
    running && !m.to_play_for && [_("End the tournament…"), endAfterTheDeal],
    [_("Cancel the deal…"), () => cancelDeal(m, floor)],
  ]);
}

/** @param {api.MoneyView} m */
function howItPays(m) {
  if (floor.imported === "result") return _("As the imported save has them.");
  if (m.to_play_for !== null) return _("The players left are paid by their deal.");
  if (m.ladder_fixed) return _("Fixed by hand.");
  const rule = !floor.settings.seat_value && !m.problem && ruleInWords(ruleIn(floor.settings));
  return [_("The ladder follows the pool."), rule].filter(Boolean).join(" ");
}

/**
 * Returns the rows of the prize table. A deal replaces the top of the ladder.
 * @param {api.MoneyView} m @returns {string[][]}
 */
function prizeRows({ ladder, deal, to_play_for, prize_pool, for_places }) {
  const agreed = deal.map(({ name, amount }) => [name, money(amount)]);
  const below = ladder
    .filter(({ to }) => to > deal.length)
    .map((band) => [placesIn({ ...band, from: Math.max(band.from, deal.length + 1) }), money(band.amount)]);
  const row = (/** @type {string} */ label, /** @type {number | null} */ amount) =>
    amount ? [[label, money(amount)]] : [];
  const surrendered = row(_("Surrendered bags"), prize_pool - for_places);
  return [...agreed, ...row(_("Left to play for"), to_play_for), ...below, ...surrendered];
}

/** @param {api.MoneyView} m */
function drawPrizes(m) {
  if (floor.status === "cancelled") {
    return card(_("Cancelled"), nothing(_("There are no prizes. Every payment is owed back until it is refunded.")));
  }
  const rows = prizeRows(m);
  const problem = m.ladder_fixed
    ? `${m.problem} ${_("No prize can be paid, and no deal made, until they are set again.")}`
    : m.problem;
  return card(
    _("Prizes"),
    may("prizes") && !floor.flight_of && floor.imported !== "result" && h(".row", prizeTools(m)),
    m.problem && h("p.problem", problem),
    nothing(howItPays(m)),
    rows.length > 0 && scrolling(table([m.deal.length ? _("Player or place") : _("Place"), `#${_("Prize")}`], rows)),
  );
}

async function drawAccounts() {
  const turn = ++asked;
  const m = await get(`${here}/money`);
  if (turn !== asked) return m;
  paint(totals, m, () => drawTotals(m));
  const shown = [m.ladder, m.deal, m.problem, m.ladder_fixed, m.for_places, m.to_play_for, paidSoFar(m)];
  paint(ladder, [shown, floor.status, floor.settings], () => drawPrizes(m));
  drawPaying(m, floor);
  skipped.hidden = !m.skipped.length;
  paint(skipped, m.skipped, () => skippedNumbers(m.skipped));
  return m;
}

/** @param {Floor} data */
async function draw(data) {
  floor = data;
  const { lines } = await get(`${here}/ledger`);
  drawLedger(lines, await drawAccounts());
  if (!totals.isConnected) fill(byId("main"), totals, h(".columns", ladder, paying), skipped, ledger);
}

page.changed = () => floor.combined && drawAccounts().catch(reportFault);
setInterval(() => floor && page.changed?.(), LOOK_AT_FLIGHTS_EVERY);
fill(byId("main"), loading(_("Loading the money…")));
live(draw);
