// The choice of period, which lives in the address.

import { daysAfter } from "../../lib/days.js";
import { h } from "../../lib/ui/dom.js";
import { form } from "../../lib/ui/forms.js";
import { _ } from "../../lib/words.js";

/** @typedef {import("./sections.js").Period} Period */

/** @param {string} day */
export const firstOfTheMonth = (day) => `${day.slice(0, 8)}01`;

/** @param {string} today @returns {(Period & {name: string, label: string})[]} */
function quickChoices(today) {
  const yesterday = daysAfter(today, -1);
  const endOfLastMonth = daysAfter(firstOfTheMonth(today), -1);
  return [
    { name: "today", label: _("Today"), from: today, to: today },
    { name: "yesterday", label: _("Yesterday"), from: yesterday, to: yesterday },
    { name: "this-month", label: _("This month"), from: firstOfTheMonth(today), to: today },
    { name: "last-month", label: _("Last month"), from: firstOfTheMonth(endOfLastMonth), to: endOfLastMonth },
    { name: "this-year", label: _("This year"), from: `${today.slice(0, 4)}-01-01`, to: today },
  ];
}

/** Returns the period that the address names, or else this month. @param {string} today @returns {Period & {name?: string}} */
export function askedFor(today) {
  const query = new URLSearchParams(location.search);
  const [from, to] = [query.get("from"), query.get("to")];
  if (from && to) return { from, to };
  const choices = quickChoices(today);
  return choices.find(({ name }) => name === query.get("period")) ?? choices[2];
}

/** Goes to another period, with the same breakdown and currency. @param {Record<string, string>} period */
function addressOf(period) {
  const query = new URLSearchParams(location.search);
  for (const name of ["period", "from", "to"]) query.delete(name);
  return `?${new URLSearchParams({ ...period, ...Object.fromEntries(query) })}`;
}

/** @param {string} today */
export function periodChoices(today) {
  const asked = askedFor(today);
  const links = quickChoices(today).map(({ name, label }) => {
    const link = h("a.button", { href: `?period=${name}`, "aria-current": name === asked.name && "true" }, label);
    link.addEventListener("click", () => link.setAttribute("href", addressOf({ period: name })));
    return link;
  });
  const days = form({
    controls: [
      { name: "from", label: _("From"), kind: "day", value: asked.from, required: true },
      { name: "to", label: _("To"), kind: "day", value: asked.to, required: true },
    ],
    submit: _("Show"),
    run: ({ from, to }) => {
      if (to < from) throw new Error(_("The last day is before the first."));
      location.search = addressOf({ from, to });
    },
  });
  return h(".periods", h("nav.row.choices", { "aria-label": _("Period") }, links), days);
}
