// Long lists turn a page every ten seconds for as long as they are on the screen.

import { h, loading, write } from "../lib/ui/dom.js";
import { _ } from "../lib/words.js";

const PAGE_LASTS = 10_000;

export const pageNumber = h("span.page");
/** @type {Map<string, {shownFor: number, at: number}>} */
const turned = new Map();

/**
 * Splits items into the fewest parts of at most `most`. The parts are of like length, so that none has a lone row.
 * @template T @param {T[]} items @param {number} most
 */
export function evenly(items, most) {
  const parts = Math.ceil(items.length / most);
  const from = (/** @type {number} */ part) => Math.ceil((part * items.length) / parts);
  return Array.from({ length: parts }, (_part, i) => items.slice(from(i), from(i + 1)));
}

/**
 * Returns the page of a list to show now, with at most `most` items.
 * @template T @param {string} list @param {T[]} items @param {number} most
 */
export function pageOf(list, items, most) {
  const at = performance.now();
  const before = turned.get(list) ?? { shownFor: 0, at };
  const shownFor = before.shownFor + (at - before.at < 2000 ? at - before.at : 0);
  turned.set(list, { shownFor, at });
  const parts = evenly(items, most);
  const pages = Math.max(1, parts.length);
  const page = Math.floor(shownFor / PAGE_LASTS) % pages;
  write(pageNumber, pages > 1 ? _("Page %(page)s of %(pages)s", { page: page + 1, pages }) : "");
  return parts[page] ?? [];
}

const nothing = h("p.empty");

/** @param {string} sentence */
export function empty(sentence) {
  write(nothing, sentence);
  write(pageNumber, "");
  return nothing;
}

const notYet = loading(_("Loading…"));
notYet.classList.add("empty");

/** Returns the placeholder for a view whose data has not arrived. */
export function waiting() {
  write(pageNumber, "");
  return notYet;
}
