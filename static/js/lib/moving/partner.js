// Asks the venue's other computer whether it has taken over, and carries the news to the one that has been replaced.

import { facts } from "../ui/dom.js";

const ROUTE = "/api/v1/public/standby";

/** Returns the other computer's origin, unless it is the page's own or one that the page may not ask. */
export function partnersOrigin() {
  const origins = (facts.standby?.origins ?? []).map((origin) => new URL(origin).origin);
  const usable = origins.filter((origin) => location.protocol === "http:" || origin.startsWith("https:"));
  return origins.includes(location.origin) ? undefined : usable[0];
}

/** Returns null if no reply comes in time. @param {string} url @param {number} patience @param {RequestInit} [request] */
async function briefly(url, patience, request) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  const reply = await fetch(url, { ...request, cache: "no-store", credentials: "omit", signal: stop.signal })
    .then((response) => response.json())
    .catch(() => null);
  clearTimeout(timer);
  return reply;
}

/** @param {string} origin @param {string | null} notice */
const tell = (origin, notice) =>
  notice && briefly(`${origin}${ROUTE}/notice`, 1000, { method: "POST", body: JSON.stringify({ notice }) });

/** @param {api.DutyView | null} computer */
const serves = (computer) => computer?.duty === "server" && !computer.restarting;

/** Whether the page's own address is the server's: it may have taken back, or now lead to the new one. */
export const servesAgain = async () => serves(await briefly(location.origin + ROUTE, 4000));

/** Returns the partner's term if it has taken over from the page's server, or else null. @param {string} origin */
export async function laterTerm(origin) {
  const own = facts.standby;
  /** @type {api.DutyView | null} */
  const other = await briefly(origin + ROUTE, 4000);
  if (!own || !other || !serves(other) || other.family !== own.family) return null;
  if (other.term < own.term) await tell(origin, own.notice);
  if (other.term <= own.term) return null;
  await tell(location.origin, other.notice);
  return other.term;
}
