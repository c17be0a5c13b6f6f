// The numbers that were skipped after a loss of data.

import { h } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { card, nothing } from "./parts.js";

/** @param {api.GapView[]} gaps */
export function skippedNumbers(gaps) {
  const losses = [...new Set(gaps.map(({ at }) => at))].map((when) => gaps.filter(({ at }) => at === when));
  const inWords = (/** @type {api.GapView[]} */ ofOne) => [
    ofOne.map(({ name, what }) => h("p", name ? _("%(name)s: %(what)s", { name, what }) : what)),
    nothing(ofOne[0].why),
  ];
  return gaps.length > 0 && card(_("Skipped numbers"), losses.map(inWords));
}
