// What the parts of the Books page share.

import { dayInWords } from "../../lib/days.js";
import { h } from "../../lib/ui/dom.js";
import { money } from "../../lib/words.js";

/** @param {number} amount @param {{currency: string, digits: number}} unit */
export const inItsCurrency = (amount, unit) => money(amount || 0, unit.currency, unit.digits); // never "-0"

/** @param {string} day */
export const shortDay = (day) => dayInWords(day, { weekday: "short", day: "numeric", month: "short", year: "numeric" });

/** @param {string} day */
export const addressOfDay = (day) => `?from=${day}&to=${day}`;

/** Returns a name and a sentence, with what can be done about it. @param {Child} label @param {Child} sentence @param {Child} action */
export const settingRow = (label, sentence, action) =>
  h(".setting", h("", h("b", label), h("p.quiet", sentence)), h(".row", action));

/**
 * Returns buttons of which one is pressed, and calls `chosen` now and for each choice. The address keeps it under `name`.
 * @param {string} name @param {string} label @param {[string, string][]} choices @param {(value: string) => void} chosen
 */
export function switcher(name, label, choices, chosen) {
  const buttons = choices.map(([value, text]) => h("button", { onclick: () => keep(value) }, text));
  const choose = (/** @type {string} */ value) => {
    for (const [i, one] of buttons.entries()) one.setAttribute("aria-pressed", String(choices[i][0] === value));
    chosen(value);
  };
  const keep = (/** @type {string} */ value) => {
    const query = new URLSearchParams(location.search);
    query.set(name, value);
    history.replaceState(null, "", `?${query}`);
    choose(value);
  };
  const asked = new URLSearchParams(location.search).get(name);
  choose((choices.find(([value]) => value === asked) ?? choices[0])[0]);
  return h(".row.choices", { role: "group", "aria-label": label }, buttons);
}
