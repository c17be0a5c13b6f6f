// Fetches what a tab shows when it may have changed, in such a way that a room's phones do not all ask at once.

import { Refused } from "../lib/net/api.js";
import { reportFault } from "../lib/ui/faults.js";

const LONGEST_SPREAD = 20_000; // milliseconds

/** Returns a random wait that grows with the field. @param {api.PhoneView} view */
const spread = (view) => Math.random() * Math.min(LONGEST_SPREAD, 2 * view.entry_count);

/** @template Reply @param {() => Promise<Reply>} request */
export function fetching(request) {
  let [nextTry, asking] = [0, false];
  /** @type {number | undefined} */
  let ownTurn;
  const tab = {
    /** @type {Reply | null} */
    latest: null,
    /** It changes whenever `latest` does. */
    mark: "",
    hurry() {
      nextTry = 0;
    },
    /**
     * Fetches if the results or `also` have changed, at most every few seconds.
     * @param {api.PhoneView} view @param {unknown} also
     * @param {boolean} [byItself] Whether the tab opened with no tap, as the event ended.
     */
    async refresh(view, also, byItself = false) {
      const { results_mark: mark, players_left: left, status, prizes, places_in_deal: dealt, combined } = view;
      const of = JSON.stringify([mark, left, status, prizes, dealt, combined, also]);
      ownTurn ??= performance.now() + spread(view);
      if (of === tab.mark || asking || performance.now() < Math.max(nextTry, byItself ? ownTurn : 0)) return;
      [asking, nextTry] = [true, performance.now() + 2000 + spread(view)];
      try {
        tab.latest = await request();
        tab.mark = of;
      } catch (error) {
        reportFault(error);
        nextTry = performance.now() + Math.max(2000, error instanceof Refused ? error.retryAfter : 0);
      }
      asking = false;
    },
  };
  return tab;
}
