// Find my seat, and follow one player through moves and into the results.

import { get, sentenceOf } from "../lib/api.js";
import { button, facts, fill, h, input, kept } from "../lib/dom.js";
import { watch } from "../lib/socket.js";
import { _, money, number, ordinal, seatAt, statusOf } from "../lib/words.js";

const STORE = `following:${facts.id}`;
const label = _("Find my seat");
const box = input({ type: "search", placeholder: _("Your name"), autocomplete: "name", maxlength: 100 });
const found = h(".found");
const search = h(".stack", h("label.field", h("b", label), box), found);
export const following = h("section.card", { "aria-live": "polite" }, search);

let stop = () => {};
let typing = 0;

/** @param {Json} entry @returns {string} */
function whereIs(entry) {
  if (entry.place) return _("Finished %(place)s", { place: ordinal(entry.place) });
  if (entry.replaced) return _("Entered again");
  return entry.table ? seatAt({ table: entry.table, seat: entry.seat }) : statusOf(entry.status);
}

/** @param {number | null} id */
function follow(id) {
  stop();
  stop = () => {};
  kept.set(STORE, id);
  history.replaceState(null, "", id ? `#${id}` : location.pathname);
  if (!id) return fill(following, search);
  let before = "";
  /** @param {Message} message */
  const receive = ({ type, data: entry }) => {
    if (type !== "snapshot" || !entry) return;
    const where = whereIs(entry);
    const was =
      before && before !== where && entry.table && !entry.place ? _("Moved from: %(before)s", { before }) : "";
    before = where;
    const more = entry.prize
      ? money(entry.prize)
      : entry.stack
        ? _("%(chips)s chips", { chips: number(entry.stack) })
        : "";
    fill(
      following,
      h(
        ".stack",
        h("h2", entry.name),
        h("p.where.of-seats", where),
        was && h("p", was),
        more && h("p.more", more),
        button(_("Find someone else"), () => follow(null)),
      ),
    );
  };
  stop = watch(`public/tournaments/${facts.id}/entries/${id}`, receive, () => follow(null));
}

async function look() {
  const q = box.value.trim();
  try {
    /** @type {Json[]} */
    const entries = q ? (await get(`/public/tournaments/${facts.id}/entries`, { q })).entries : [];
    if (q !== box.value.trim()) return;
    const rows = entries.map((entry) =>
      h("button", { onclick: () => follow(entry.id) }, h("bdi", entry.name), h("small", whereIs(entry))),
    );
    fill(found, rows, q && !rows.length && h("p.quiet", _("Nobody of that name has entered.")));
  } catch (error) {
    fill(found, h("p.problem", sentenceOf(error)));
  }
}

box.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(look, 200);
});
const named = () => Number(/^#(\d{1,15})$/.exec(location.hash)?.[1]);
addEventListener("hashchange", () => follow(named() || null));
follow(named() || kept.get(STORE, null));
