// Keeps urgent items in sight when the to-do list has been scrolled away.

import { h, paint } from "../../lib/ui/dom.js";
import { leadTo } from "../../lib/ui/focus.js";
import { _, joined } from "../../lib/words.js";

/** @type {HTMLElement | undefined} */
let watched;

export const alertBar = h("button.alert-bar", {
  hidden: true,
  onclick: () => {
    leadTo(watched);
    watched?.scrollIntoView({ block: "center" });
  },
});

const inSight = new IntersectionObserver(
  (seen) => {
    for (const { target, intersectionRatio } of seen) if (target === watched) alertBar.hidden = intersectionRatio > 0.5;
  },
  { threshold: 0.5 },
);

/** @param {{item: import("./items.js").Item, element: HTMLElement}[]} urgent */
export function drawAlert([first, ...more]) {
  if (first?.element !== watched) {
    inSight.disconnect();
    watched = first?.element;
    if (watched) inSight.observe(watched);
    else alertBar.hidden = true;
  }
  const text = joined([first?.item.text, more.length > 0 && _("%(count)s more", { count: more.length })]);
  paint(alertBar, text, () => text);
}
