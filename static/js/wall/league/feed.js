// Fetches the standings for a big screen, for as long as it asks for them.

import { get, Refused } from "../../lib/net/api.js";
import { facts } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";

export const ASK_EVERY = 8000;
export const MOST_ROWS = 60;
const MOST_LEAGUES = 4;
const CURRENT_FOR = 45 * 24 * 3_600_000; // after its latest event

/** @type {api.StandingsNowView[] | null} */
let leagues = null;
let [nextAsk, asking] = [0, false];
export const heard = { at: performance.now() };

/** Returns the one in the address, or the event's, or else those that are under way, or else the latest. */
async function wanted() {
  if (facts.league) return [facts.league];
  if (facts.id) return (await get(`/public/tournaments/${facts.id}/leagues`)).leagues.map(({ id }) => id);
  const { leagues: all, server_time: now } = await get("/public/leagues");
  const begun = all.filter((one) => one.events_held || one.events_in_play);
  const isCurrent = (/** @type {api.ListedLeagueView} */ one) =>
    Date.parse(now) - Date.parse(one.last_at ?? "") < CURRENT_FOR;
  return (begun.some(isCurrent) ? begun.filter(isCurrent) : begun.slice(0, 1)).map(({ id }) => id);
}

async function ask() {
  asking = true;
  try {
    const ids = (await wanted()).slice(0, MOST_LEAGUES);
    leagues = await Promise.all(ids.map((id) => get(`/public/leagues/${id}`, { first: MOST_ROWS })));
    heard.at = performance.now();
  } catch (error) {
    reportFault(error);
    // It has been deleted, or is now for staff only.
    if (error instanceof Refused && error.status === 404) [leagues, heard.at] = [[], performance.now()];
  }
  [nextAsk, asking] = [performance.now() + ASK_EVERY, false];
}

/** Returns the latest that have come, or null before any has. */
export function leaguesNow() {
  if (!asking && performance.now() >= nextAsk) ask();
  return leagues;
}
