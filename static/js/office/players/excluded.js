// The director's list of those who are barred or self-excluded today.

import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { button, fill, h, input, write } from "../../lib/ui/dom.js";
import { _, barOf, number } from "../../lib/words.js";
import { folding, nothing } from "../shared/parts.js";
import { editExclusion, lastDay } from "./exclusion.js";

const PAGE = 50;
const label = _("Find an exclusion by name or card");
const box = input({ type: "search", maxlength: 100, placeholder: label, "aria-label": label });
const title = h("span");
const list = h(".stack");
let skip = 0;
let asked = 0;

const details = h("details", { ontoggle: () => turnTo(skip) }, h("summary", title), h(".stack", box, list));

/** It is hidden while nobody is excluded, and starts closed, so that no passer-by reads the reasons. */
export const excluded = h("section.card", { hidden: true, "aria-label": _("Excluded") }, details);

/** @param {api.ExclusionView} one */
const row = (one) => [
  [
    one.erased ? one.name : h("a", { href: `/house/player?id=${one.player}` }, one.name),
    one.erased && box.value.trim() && h("p.quiet", _("Erased, and may be who you typed")),
  ],
  one.card,
  h("span.pill.grave", barOf(one.barred)),
  h("span.nowrap", one.until ? lastDay(one.until) : _("Until lifted")),
  one.reason,
  h(
    ".row",
    button(_("Change or lift…"), () => editExclusion({ id: one.player, name: one.name })),
  ),
];

/** @param {number} first */
function turnTo(first) {
  skip = first;
  return attempt(drawExcluded);
}

/** @returns {Promise<unknown>} */
export async function drawExcluded() {
  const turn = ++asked;
  const { exclusions, count, more } = await get("/exclusions", { q: box.value.trim(), skip });
  if (turn !== asked) return;
  if (skip && !exclusions.length) return turnTo(skip - PAGE);
  excluded.hidden = !count;
  write(title, _("Excluded (%(count)s)", { count: number(count) }));
  if (!details.hasAttribute("open")) return fill(list);
  fill(
    list,
    exclusions.length
      ? folding([_("Name"), _("Card"), _("Kind"), _("Last day"), _("Reason"), ""], exclusions.map(row))
      : nothing(_("No exclusion matches.")),
    (more || skip > 0) &&
      h(
        ".row",
        skip > 0 && button(_("Previous"), () => turnTo(skip - PAGE)),
        more && button(_("Next"), () => turnTo(skip + PAGE)),
      ),
  );
}

box.addEventListener("input", () => turnTo(0));
