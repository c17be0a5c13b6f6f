// Countries by their two letters. The page brings their names, in the venue's locale.

import { facts } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";

/** @param {string} code */
export const countryName = (code) => facts.countries[code] ?? code;

/** @returns {Control} */
export function country() {
  const named = Object.entries(facts.countries).sort((one, other) => one[1].localeCompare(other[1], facts.locale));
  return { name: "country", label: _("Country"), kind: "choice", choices: [["", _("Not known")], ...named] };
}
