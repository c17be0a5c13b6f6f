// Countries by their two letters. The page brings their names, in the venue's locale.

import { facts } from "../../lib/ui/dom.js";
import { _, alphabet } from "../../lib/words.js";

/** @param {string} code */
export const countryName = (code) => facts.countries[code] ?? code;

/** @returns {Control} */
export function country() {
  const named = Object.entries(facts.countries).sort((one, other) => alphabet.compare(one[1], other[1]));
  return { name: "country", label: _("Country"), kind: "choice", choices: [["", _("Not known")], ...named] };
}
