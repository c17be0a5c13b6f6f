// Every socket speaks English, so that one broadcast serves all. This puts its words into the page's language.

import { facts } from "../ui/dom.js";
import { _, language, listed } from "../words.js";

/** @param {number} number */
const anonymous = (number) => _("Player %(n)s", { n: number });

/** @param {api.ReasonView} reason @param {string | null} game @returns {string} */
function explain({ kind, seats, text }, game) {
  let which = kind;
  if (kind === "waits" && seats.length > 1) which = "several_wait";
  if (kind === "heads_up" && game && facts.games[game]?.family === "draw") which = "heads_up_in_a_draw";
  /** @type {Json} */
  const values = { seat: seats[0], last: seats[seats.length - 1], seats: listed(seats) };
  /** @type {string} */
  const sentence = facts.reasons?.[which] ?? text;
  return sentence.replace(/%\((\w+)\)[sd]/g, (_all, name) => values[name]);
}

/** @param {string} _key @param {Json} value */
function reword(_key, value) {
  if (value?.anonymous_number) value.name = anonymous(value.anonymous_number);
  for (const [at, number] of value?.anonymous_numbers?.entries() ?? []) {
    if (number) value.names[at] = anonymous(number);
  }
  for (const reason of value?.reasons ?? []) reason.text = explain(reason, value.game);
  return value;
}

/** Parses a socket's message. @param {string} text */
export const reworded = (text) => JSON.parse(text, language === "en" ? undefined : reword);
