// Sends files one at a time, so that play goes on between them and a bad one stops no other.

import { Refused, sentenceOf } from "../../lib/net/api.js";
import { button, fill, h } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { progress } from "../shared/progress.js";

/** @typedef {import("./plan.js").Item} Item */

const NOT_THE_FILES_FAULT = [0, 401, 403, 429, 502, 503, 504];

/**
 * Does `work` for each item, and shows how far it has got in `place`. After an outage it waits to be told to go on.
 * @param {HTMLElement} place @param {(done: string, all: string) => string} sentence @param {Item[]} items
 * @param {(item: Item) => Promise<void>} work @param {() => boolean} isWanted
 */
export async function oneAtATime(place, sentence, items, work, isWanted) {
  const bar = progress(sentence, items.length);
  fill(place, bar.element);
  for (let next = 0; next < items.length && isWanted(); ) {
    try {
      await work(items[next]);
    } catch (error) {
      if (isWanted() && error instanceof Refused && NOT_THE_FILES_FAULT.includes(error.status)) {
        await toldToGoOn(place, bar.element, error.message);
        continue;
      }
      items[next].problem = sentenceOf(error);
    }
    bar.show(++next);
  }
}

/** @param {HTMLElement} place @param {HTMLElement} bar @param {string} why */
const toldToGoOn = (place, bar, why) =>
  new Promise((resolve) => {
    const goOn = button(_("Carry on"), () => resolve(fill(place, bar)), "primary");
    const safe = h("p.quiet", _("It is safe to carry on: nothing is imported twice."));
    fill(place, bar, h("p.problem", { role: "alert" }, why), safe, h(".row", goOn));
    goOn.focus();
  });
