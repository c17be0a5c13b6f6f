// Bar charts of entries and fees. Places across are percentages, so the text keeps its size at any width.

import { dayInWords, daysAfter } from "../../lib/days.js";
import { facts, h, table } from "../../lib/ui/dom.js";
import { _, number } from "../../lib/words.js";
import { card, scrolling } from "../shared/parts.js";
import { inItsCurrency } from "./parts.js";
import { firstOfTheMonth } from "./period.js";

const [TOP, HEIGHT, BELOW] = [10, 150, 26]; // pixels: above the plot, the plot, and the dates
const MOST_BARS = 62;
const MOST_DATES = 4; // so many fit on a phone

/** @typedef {{first: string, entries: number, fees: number}} Bar */
/** @typedef {{title: string, heading: string, first: (day: string) => string, parts: Intl.DateTimeFormatOptions}} Step */

/** @param {string} from @param {string} to @returns {Step} */
function stepFor(from, to) {
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = { day: "numeric", month: "short" };
  if (to < daysAfter(from, MOST_BARS)) return { title: _("By day"), heading: _("Day"), first: (day) => day, parts };
  if (to < daysAfter(from, 27 * 7)) {
    const monday = (/** @type {string} */ day) => daysAfter(day, -((new Date(day).getUTCDay() + 6) % 7));
    return { title: _("By week"), heading: _("Week of"), first: monday, parts };
  }
  return {
    title: _("By month"),
    heading: _("Month"),
    first: firstOfTheMonth,
    parts: { month: "short", year: "numeric" },
  };
}

/** Returns a bar for every step of the period, empty ones too. @param {api.DayFlowsView[]} days @param {string} from @param {string} to @param {Step} step */
function barsOf(days, from, to, step) {
  /** @type {Record<string, Bar>} */
  const bars = {};
  for (let day = from; day <= to; day = daysAfter(day, 1)) {
    const first = step.first(day);
    bars[first] = { first, entries: 0, fees: 0 };
  }
  for (const { day, entries, fees } of days) {
    bars[step.first(day)].entries += entries;
    bars[step.first(day)].fees += fees;
  }
  return Object.values(bars);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Returns round values that take in zero and all of these. A day of refunds is below zero. @param {number[]} values @param {number} finest */
function gridFor(values, finest) {
  const [least, most] = [Math.min(0, ...values), Math.max(finest, ...values)];
  const rough = Math.max(finest, (most - least) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const lowest = Math.floor(least / gap);
  return Array.from({ length: Math.ceil(most / gap) - lowest + 1 }, (_each, i) => (lowest + i) * gap);
}

/**
 * @param {string} title @param {string[]} dates @param {number[]} values
 * @param {(value: number) => string} exactly @param {number} unit The values that make one on the axis.
 */
function chart(title, dates, values, exactly, unit) {
  const grid = gridFor(values, unit);
  const [bottom, top] = [grid[0], grid[grid.length - 1]];
  const y = (/** @type {number} */ value) => TOP + (HEIGHT * (top - value)) / (top - bottom);
  const across = (/** @type {number} */ bars) => `${(100 * bars) / values.length}%`;
  const brief = new Intl.NumberFormat(facts.locale, { notation: "compact", maximumSignificantDigits: 3 });
  const lines = grid.flatMap((value) => [
    shape("line", { x1: 0, x2: "100%", y1: y(value), y2: y(value), class: value ? "" : "zero" }),
    shape("text", { x: -6, y: y(value) + 4, "text-anchor": "end" }, brief.format(value / unit)),
  ]);
  const bars = values.map((value, i) => {
    const box = {
      x: across(i + 0.12),
      width: across(0.76),
      y: y(Math.max(0, value)),
      height: Math.abs(y(value) - y(0)),
    };
    return shape("rect", box, shape("title", {}, `${dates[i]}: ${exactly(value)}`));
  });
  const every = Math.ceil(values.length / MOST_DATES);
  const labels = dates
    .map((date, i) => shape("text", { x: across(i + 0.5), y: TOP + HEIGHT + 19, "text-anchor": "middle" }, date))
    .filter((_label, i) => i % every === 0);
  const most = Math.max(...values);
  const summary = _("%(title)s, from %(first)s to %(last)s. The most was %(most)s: %(when)s.", {
    title,
    first: dates[0],
    last: dates[dates.length - 1],
    most: exactly(most),
    when: dates[values.indexOf(most)],
  });
  const size = { width: "100%", height: TOP + HEIGHT + BELOW };
  return h(
    "figure.chart",
    h("figcaption.label", title),
    shape("svg", { ...size, role: "img", "aria-label": summary }, ...lines, ...bars, ...labels),
  );
}

/** @param {api.PeriodView} report @param {api.CurrencyFlowsView} unit */
export function charts(report, unit) {
  if (report.from === report.to) return null;
  const days = report.by_day.filter((row) => row.currency === unit.currency);
  const manyYears = report.to >= daysAfter(report.from, MOST_BARS * 30); // the empty ones would leave no room
  const [from, to] = manyYears ? [days[0].day, days[days.length - 1].day] : [report.from, report.to];
  const step = stepFor(from, to);
  const bars = barsOf(days, from, to, step);
  const dates = bars.map((bar) => dayInWords(bar.first, step.parts));
  const amount = (/** @type {number} */ value) => inItsCurrency(value, unit);
  const rows = bars.map((bar, i) => [dates[i], number(bar.entries), amount(bar.fees)]);
  return card(
    [_("Entries and fees"), h("span.quiet", step.title)],
    h(
      ".charts",
      chart(
        _("Entries in %(currency)s events", unit),
        dates,
        bars.map((bar) => bar.entries),
        number,
        1,
      ),
      chart(
        _("Fees, in %(currency)s", unit),
        dates,
        bars.map((bar) => bar.fees),
        amount,
        10 ** unit.digits,
      ),
    ),
    h(
      "details",
      h("summary", _("As a table")),
      scrolling(table([step.heading, `#${_("Entries")}`, `#${_("Fees")}`], rows)),
    ),
  );
}
