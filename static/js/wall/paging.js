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
 * Returns the items of a list to show now, at most `most`, and which page that is if there are several.
 * @template T @param {string} list @param {T[]} items @param {number} most
 */
export function inPages(list, items, most) {
  const at = performance.now();
  const before = turned.get(list) ?? { shownFor: 0, at };
  const shownFor = before.shownFor + (at - before.at < 2000 ? at - before.at : 0);
  turned.set(list, { shownFor, at });
  const parts = evenly(items, most);
  const pages = Math.max(1, parts.length);
  const page = Math.floor(shownFor / PAGE_LASTS) % pages;
  const which = pages > 1 ? _("Page %(page)s of %(pages)s", { page: page + 1, pages }) : "";
  return { shown: parts[page] ?? [], page: which };
}

/**
 * Returns the page of a list that fills the screen, and numbers it at the foot.
 * @template T @param {string} list @param {T[]} items @param {number} most
 */
export function pageOf(list, items, most) {
  const { shown, page } = inPages(list, items, most);
  write(pageNumber, page);
  return shown;
}

const nothing = h("p.empty");

/** @param {string} sentence */
export function empty(sentence) {
  write(nothing, sentence);
  write(pageNumber, "");
  return nothing;
}

const notYet = loading("");
notYet.classList.add("empty");

/** Returns the placeholder for a view whose data has not arrived. */
export function waiting() {
  write(notYet, _("Loading…"));
  write(pageNumber, "");
  return notYet;
}
