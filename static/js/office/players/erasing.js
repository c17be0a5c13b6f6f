// Asks before a person is erased, and says what goes and what stays.

import { get } from "../../lib/net/api.js";
import { ask } from "../../lib/ui/dialogs.js";
import { h } from "../../lib/ui/dom.js";
import { field } from "../../lib/ui/forms.js";
import { _, folded, listed, money, ngettext } from "../../lib/words.js";
import { save } from "../shared/parts.js";

/** @param {string} name */
const plain = (name) => folded(name).trim().split(/\s+/).join(" ");

/** Returns what should be dealt with first. @param {api.ProfileView} player */
function unfinished({ playing, namesakes, totals }) {
  const owed = totals.money.flatMap(({ owed, currency, digits }) => (owed ? [money(owed, currency, digits)] : []));
  return [
    playing.length > 0 && _("They are still in %(events)s.", { events: listed(playing.map((one) => one.name)) }),
    owed.length > 0 && _("They are owed %(amounts)s. Pay it first.", { amounts: listed(owed) }),
    namesakes.length > 0 &&
      ngettext(
        "%(count)s other record has this name, and stays. If it is the same person, erase it too.",
        "%(count)s other records have this name, and stay. If they are the same person, erase them too.",
        namesakes.length,
      ),
  ].filter(Boolean);
}

/** The record is fetched again, since the page may have been open for long. @param {number} id */
export async function erase(id) {
  const player = await get(`/players/${id}`);
  /** @type {Control} */
  const name = { name: "name", label: _("Type their name to confirm"), required: true };
  const first = unfinished(player);
  const layout = h(
    ".stack",
    first.length > 0 &&
      h(
        ".warnings.whole",
        first.map((sentence) => h("p", sentence)),
      ),
    h("p", _("Their names, cards and details go from every page, log and download. This cannot be undone.")),
    h(
      "p",
      _("Their money and places stay, under a number. So do earlier backups, and any tax record until its date."),
      player.barred && ` ${_("Their exclusion stands, and still stops their card and warns of their name.")}`,
    ),
    field(name),
  );
  ask(
    _("Erase %(name)s", player),
    { controls: [name], layout, submit: _("Erase for good"), look: "confirm" },
    (values) => {
      if (plain(values.name ?? "") !== plain(player.name)) throw new Error(_("Type %(name)s to erase them.", player));
      return save("/players/erase", { player: player.id }, _("Erased."));
    },
  );
}
