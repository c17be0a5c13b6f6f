// Excluded players who are still in. The floor is told the kind of exclusion, and never its reason.

import { command } from "../../lib/net/commands.js";
import { confirm } from "../../lib/ui/dialogs.js";
import { facts } from "../../lib/ui/dom.js";
import { _, isOver, joined, seatAt, statusOf } from "../../lib/words.js";
import { remove } from "../player.js";
import { seatOf } from "../state.js";
import { opens } from "./items.js";

/** @param {api.ExcludedEntryView} player */
function removeUnplayed({ entry, name }) {
  const text = _("They count as a no-show, and get no place. The money stays in until a director voids the receipt.");
  confirm(_("Remove %(name)s", { name }), text, _("Remove"), () => command("no-show", { entry }));
}

/** @param {Floor} data @returns {import("./items.js").Item[]} */
export const excluded = (data) =>
  data.excluded.map((player) => {
    const { entry, name, status, tournament } = player;
    const text =
      player.barred === "barred"
        ? _("%(name)s is barred, and must leave the tournament.", player)
        : _("%(name)s is self-excluded, and must leave the tournament.", player);
    const item = {
      key: `excluded:${entry}`,
      text,
      urgent: true,
      or: [opens("void", _("Refund"), "money", tournament)],
    };
    if (tournament !== facts.id || isOver(data.status)) {
      return { ...item, why: _("Bagged in a flight. Void the entry, or remove them once the bags are gathered.") };
    }
    const seat = seatOf(entry);
    const where = seat ? seatAt(seat) : status === "playing" ? _("Entered") : statusOf(status);
    const why = joined([where, _("Anything they win is held.")]);
    return data.status === "running" && status !== "alternate"
      ? { ...item, why, go: ["forfeit", _("Remove…"), () => remove({ id: entry, name }, "excluded")] }
      : { ...item, why, go: ["no-show", _("Remove…"), () => removeUnplayed(player)] };
  });
