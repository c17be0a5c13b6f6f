// The results tab. It fetches only the places that it shows.

import { get, Refused } from "../lib/net/api.js";
import { facts, h, loading, table } from "../lib/ui/dom.js";
import { reportFault } from "../lib/ui/faults.js";
import { _, money, ordinal } from "../lib/words.js";

const AT_A_TIME = 200;
const LONGEST_SPREAD = 20_000; // milliseconds

/** @type {api.ResultsView | null} */
let fetched = null;
let [fetchedFor, wanted, nextTry, asking] = ["", AT_A_TIME, 0, false];
/** @type {number | undefined} */
let ownTurn;

/** Returns a value that changes whenever the tab must be drawn again. */
export const resultsShown = () => [fetchedFor, wanted];

/** @param {api.PhoneView} view */
export function finishers(view) {
  if (!fetched) return loading(_("Loading the results…"));
  const { results, total } = fetched;
  if (!total && view.combined && (view.flight_of || view.status === "registering")) {
    return h("p.quiet", _("The results come once the flights are brought together."));
  }
  if (!total) return h("p.quiet", _("Nobody has a place yet."));
  const rows = results.map((r) => [ordinal(r.place), r.name, r.prize ? money(r.prize) : ""]);
  const more = () => {
    [wanted, nextTry] = [results.length + AT_A_TIME, 0];
  };
  return [
    table([_("Place"), _("Player"), `#${_("Prize")}`], rows),
    total > results.length &&
      (wanted > results.length
        ? h("p.quiet", _("Loading the results…"))
        : h("button", { onclick: more }, _("Show more"))),
    view.status === "finished" && h("p", h("a", { href: "/t/results" }, _("Results of other events"))),
  ];
}

/** Returns a random wait that grows with the field, so that its phones do not all ask at once. @param {api.PhoneView} view */
const spread = (view) => Math.random() * Math.min(LONGEST_SPREAD, 2 * view.entry_count);

/**
 * Fetches the results if they may have changed, at most every few seconds.
 * @param {api.PhoneView} view @param {boolean} byItself Whether the tab opened with no tap, as the event ended.
 */
export async function fetchResults(view, byItself) {
  const { results_mark: mark, players_left: left, status, prizes, places_in_deal: dealt, combined } = view;
  const of = JSON.stringify([mark, left, status, prizes, dealt, combined, wanted]);
  ownTurn ??= performance.now() + spread(view);
  if (of === fetchedFor || asking || performance.now() < Math.max(nextTry, byItself ? ownTurn : 0)) return;
  [asking, nextTry] = [true, performance.now() + 2000 + spread(view)];
  try {
    fetched = await get(`/public/tournaments/${facts.id}/results`, { first: wanted });
    fetchedFor = of;
  } catch (error) {
    reportFault(error);
    nextTry = performance.now() + Math.max(2000, error instanceof Refused ? error.retryAfter : 0);
  }
  asking = false;
}
