// The events that are over, searched and paged once there are more than a page of them.

import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { h, input, paint } from "../../lib/ui/dom.js";
import { _, number } from "../../lib/words.js";
import { card, nothing } from "../shared/parts.js";
import { tiles } from "./tiles.js";

/** @type {{q: string, page: number}} */
let wanted = history.state?.past ?? { q: "", page: 1 };
const box = input({
  type: "search",
  maxlength: 100,
  value: wanted.q,
  placeholder: _("Name, or a date like 2027-03"),
  "aria-label": _("Search finished tournaments"),
});
const list = h(".stack");
export const past = card(_("Finished"), box, list);

export async function loadPast() {
  const asked = wanted;
  const found = await get("/past-events", asked);
  if (asked !== wanted) return;
  history.replaceState({ ...history.state, past: asked }, "");
  const searching = Boolean(asked.q) || document.activeElement === box;
  past.hidden = !found.total && !searching;
  box.hidden = found.pages === 1 && !searching;
  paint(list, found, () => [
    found.total ? tiles(found.events) : nothing(_("None matches. Write a date like 2027-03-14.")),
    found.pages > 1 && pager(found),
  ]);
}

/** @param {number} page */
function turnTo(page) {
  wanted = { q: box.value.trim(), page };
  return attempt(loadPast);
}

/** @param {api.PastView} found */
const pager = ({ page, pages }) =>
  h(
    ".row.spread",
    h("button", { disabled: page === 1, onclick: () => turnTo(page - 1) }, _("Newer")),
    h("span.quiet", _("Page %(page)s of %(pages)s", { page: number(page), pages: number(pages) })),
    h("button", { disabled: page === pages, onclick: () => turnTo(page + 1) }, _("Older")),
  );

box.addEventListener("input", () => turnTo(1));
