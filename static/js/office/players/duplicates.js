// The records that may be one person's, side by side. The card is hidden while there are none.

import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { button, h, paint } from "../../lib/ui/dom.js";
import { _, dateOf, joined, ngettext } from "../../lib/words.js";
import { nothing, save } from "../shared/parts.js";
import { exclusionPill, lastDay } from "./exclusion.js";
import { merge } from "./merging.js";

/** @type {Record<api.PairView["reasons"][0], string>} */
const REASONS = {
  same_name: _("The same name"),
  like_name: _("Like names"),
  email: _("The same email"),
  phone: _("The same phone"),
  birth_date: _("The same birth date"),
};

export const duplicates = h("section.card.stack", { hidden: true });
let asked = 0;

/** @param {api.DuplicateView} player @param {api.DuplicateView} other */
function side(player, other) {
  const { last_event: event, last_played: at } = player;
  const lines = [
    joined([
      player.card ? _("Card %(card)s", player) : _("No card"),
      player.events ? ngettext("%(count)s event", "%(count)s events", player.events) : _("No events"),
    ]),
    event && joined([_("Last in %(event)s", { event }), at && dateOf(at)]),
    player.birth_date && _("Born %(day)s", { day: lastDay(player.birth_date) }),
    joined([player.email, player.phone]),
  ];
  return h(
    ".record",
    h("p", h("a", { href: `/house/player?id=${player.id}` }, h("b", player.name)), " ", exclusionPill(player)),
    lines.map((line) => line && h("p.quiet", line)),
    button(_("Merge into this one…"), () => merge(player, other)),
  );
}

/** @param {api.PairView} pair */
function pair({ reasons, players: [one, other] }) {
  const body = { player: one.id, duplicate: other.id };
  const keepApart = () => attempt(() => save("/players/keep-apart", body, _("They will not be offered again.")));
  return h(
    ".pair",
    { role: "group", "aria-label": joined([one.name, other.name]), "data-about": `${one.id} ${other.id}` },
    h(".row.spread", h("h3", joined(reasons.map((why) => REASONS[why]))), button(_("Not the same person"), keepApart)),
    side(one, other),
    side(other, one),
  );
}

export async function drawDuplicates() {
  const own = ++asked;
  const found = await get("/players/duplicates");
  if (own !== asked) return;
  duplicates.hidden = found.pairs.length === 0;
  paint(duplicates, found, () => [
    h("h2", _("Likely duplicates")),
    found.pairs.map(pair),
    found.more && nothing(_("These are the likeliest. More will show as you settle them.")),
  ]);
}
