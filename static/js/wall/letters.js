// Splits the list of names by letter, so that several screens can share it.

import { folded } from "../lib/words.js";

/**
 * Returns a test of whether a name is in a range of letters. Names that sort before A count as A, and those after Z
 * as Z, so that ranges which cover A to Z miss nobody.
 * @param {string} range Such as "A-L", "Mb-Z" or "S". Blank for all.
 * @returns {(name: string) => boolean}
 */
export function within(range) {
  const [first, last = first] = folded(range)
    .split("-")
    .map((end) => end.trim());
  return (name) => {
    const letters = folded(name).replace(/^[^\p{L}\p{N}]+/u, "");
    return (first === "a" || letters >= first) && (last === "z" || letters.slice(0, last.length) <= last);
  };
}
