// The Books page: reports across events, and the close of a day.

import { get, Refused } from "../../lib/net/api.js";
import { may } from "../../lib/net/commands.js";
import { button, facts, fill, h } from "../../lib/ui/dom.js";
import { _, dayAndTime } from "../../lib/words.js";
import { skippedNumbers } from "../shared/gaps.js";
import { card, link, nothing, show } from "../shared/parts.js";
import { breakdown } from "./breakdown.js";
import { charts } from "./charts.js";
import { closeOf } from "./close.js";
import { downloads } from "./downloads.js";
import { shortDay, switcher } from "./parts.js";
import { askedFor, periodChoices } from "./period.js";
import { sections, settings } from "./sections.js";
import { chooseTheHour, csvSetting, whenADayEnds } from "./settings.js";
import { totals } from "./totals.js";

/** @param {api.BooksView} books @param {api.PeriodView} report */
function heading(books, report) {
  const oneDay = report.from === report.to;
  const instants = { start: dayAndTime(report.starts_at), end: dayAndTime(report.ends_at) };
  return card(
    [
      oneDay ? shortDay(report.from) : `${shortDay(report.from)} – ${shortDay(report.to)}`,
      !oneDay && may("close-day") && link(_("Close a day"), "?period=today"),
      button(_("Print"), () => window.print()),
    ],
    periodChoices(books.today),
    h(
      ".row.spread",
      nothing(`${_("Money that moved from %(start)s to %(end)s.", instants)} ${whenADayEnds(books)}`),
      may("books-settings") && button(_("Change the hour…"), () => chooseTheHour(books)),
    ),
  );
}

/** Returns the charts and the breakdown, which show one currency at a time. @param {api.PeriodView} report */
function inOneCurrency(report) {
  const own = (/** @type {string} */ code) => Number(code === facts.venue_currency);
  const currencies = report.totals.map(({ currency }) => currency).sort((a, b) => own(b) - own(a));
  if (!currencies.length) return null;
  const place = h(".stack.cards");
  const choice = switcher(
    "currency",
    _("Currency"),
    currencies.map((code) => [code, code]),
    (code) => {
      const [total] = report.totals.filter(({ currency }) => currency === code);
      fill(place, charts(report, total), breakdown(report, total));
    },
  );
  return [currencies.length > 1 && choice, place];
}

/** @param {api.BooksView} books */
async function drawn(books) {
  const { from, to } = askedFor(books.today);
  const canClose = from === to && to <= books.today && may("close-day");
  const [report, day, added, addedSettings] = await Promise.all([
    get("/reports/period", { from, to }),
    canClose && get("/books/day", { day: to }),
    Promise.all(sections.map((draw) => draw({ from, to }))),
    may("books-settings") && Promise.all(settings.map((draw) => draw())),
  ]);
  const currencies = [...new Set([...report.totals, ...report.balances].map(({ currency }) => currency))];
  return [
    heading(books, report),
    day && closeOf(day),
    currencies.length
      ? currencies.map((code) => totals(report, code))
      : card(
          _("Totals"),
          nothing(
            report.own_drawer
              ? _("No money moved through your drawer in this period.")
              : _("No money moved in this period."),
          ),
        ),
    skippedNumbers(report.skipped),
    inOneCurrency(report),
    added,
    downloads(report),
    addedSettings && h(".unprinted", card(_("Settings"), h("", csvSetting(books), addedSettings))),
  ];
}

// Back, after paying on a Money page, would otherwise show the list as it was.
addEventListener("pageshow", (event) => event.persisted && location.reload());

show(async () => {
  const books = await get("/books");
  try {
    return await drawn(books);
  } catch (error) {
    if (!(error instanceof Refused) || error.status !== 422) throw error;
    return card(_("Books"), h("p.problem", error.message), periodChoices(books.today)); // the address was mistyped
  }
});
