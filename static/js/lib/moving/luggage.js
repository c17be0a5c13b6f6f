// What a browser takes along to the new server, whose origin has storage of its own.

import { facts, kept } from "../ui/dom.js";

/** @typedef {{to: string, permit: string, stored: Json}} Luggage It travels in the fragment of the arrival's address. */

const LONGEST = 900_000; // characters of an address; Firefox takes a million
const OF_ALL_STAFF = ["desk", "currency", "hidden-alerts"];

/** Whether a key of the storage is this holder's. @param {Holder} holder @param {string} key */
const isOwn = ({ is_tablet, name }, key) =>
  is_tablet
    ? [`taps:${name}`, `view:${name}`, `dealt:${name}`, "finished-taps"].includes(key)
    : key.startsWith(`draft ${name} `) || OF_ALL_STAFF.includes(key);

/** @param {unknown} value */
const encoded = (value) => encodeURIComponent(JSON.stringify(value));

/** Returns the fragment. What does not fit stays behind, the largest first. @param {Holder} holder @param {string} permit @param {string} to */
export function pack(holder, permit, to) {
  const own = kept.keys().filter((key) => isOwn(holder, key));
  const sized = own.map((key) => ({ key, size: encoded([key, kept.get(key, null)]).length }));
  /** @type {Json} */
  const stored = {};
  let room = LONGEST;
  for (const { key, size } of sized.sort((a, b) => a.size - b.size)) {
    room -= size;
    if (room >= 0) stored[key] = kept.get(key, null);
  }
  return encoded({ to, permit, stored });
}

/** Reads a fragment, which anyone may have written. `to` is a path on this server. @param {string} fragment @returns {Luggage} */
export function unpack(fragment) {
  try {
    const { to, permit, stored } = JSON.parse(decodeURIComponent(fragment));
    return { to: to.startsWith("/") ? to : "/", permit: String(permit), stored: { ...stored } };
  } catch {
    return { to: "/", permit: "", stored: {} };
  }
}

/** The key of the latest term in which a holder has worked at this origin. @param {Holder} holder */
const termKey = ({ is_tablet, name }) => (is_tablet ? `term:${name}` : "term:staff");

/** @param {Holder} holder @param {number} term */
export function noteTheTerm(holder, term) {
  if (term > kept.get(termKey(holder), 0)) kept.set(termKey(holder), term);
}

/**
 * Stores the luggage of a holder whom the server has named. Whatever was stored here in this term is newer, and stays.
 * @param {Json} stored @param {{holder: Holder, admitted: boolean, term: number}} arrival
 */
export function putAway(stored, { holder, admitted, term }) {
  if (!admitted) {
    // The tablet lists these as never sent. Its pairing's number may be given out again here.
    /** @type {Json[]} */
    const queued = (holder.is_tablet && stored[`taps:${holder.name}`]?.taps) || [];
    const taps = queued.filter((tap) => !tap.version && !tap.withdrawn).map(({ at, label }) => ({ at, label }));
    if (taps.length) kept.set(`taps:${holder.name} before ${term}`, { taps });
    return;
  }
  const newer = kept.get(termKey(holder), 0) >= term ? kept.keys() : [];
  for (const [key, value] of Object.entries(stored))
    if (isOwn(holder, key) && !newer.includes(key)) kept.set(key, value);
  noteTheTerm(holder, term);
}

const leftKey = () => `left:${facts.standby?.holder?.name}`;

/** Notes that a tablet's taps have gone on to the server of this term. @param {number} term */
export function noteLeaving(term) {
  kept.set(leftKey(), term);
  dispatchEvent(new Event("leaving"));
}

/** Whether this tablet's taps have gone on to a later server than the page's. It must then take and send no more. */
export const hasLeft = () => Boolean(facts.standby && kept.get(leftKey(), 0) > facts.standby.term);

/** The term that this tab last saw. Like `kept`, it works on without storage. */
export const tabsTerm = {
  get() {
    try {
      return Number(sessionStorage.getItem("term") ?? Infinity);
    } catch {
      return Infinity;
    }
  },
  /** @param {number} term */
  set(term) {
    try {
      sessionStorage.setItem("term", String(term));
    } catch {}
  },
};
