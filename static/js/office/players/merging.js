// The dialog that makes one record of two.

import { Refused } from "../../lib/net/api.js";
import { ask, confirm } from "../../lib/ui/dialogs.js";
import { h, input } from "../../lib/ui/dom.js";
import { figureIn } from "../../lib/ui/forms.js";
import { _ } from "../../lib/words.js";
import { save } from "../shared/parts.js";

/** @typedef {{id: number, name: string, card: string | null, barred: string}} Merged */

/**
 * Asks what to pay for the bag that a merge gives up. This page has no currency of its own, so the refusal names one.
 * @param {string} detail @param {api.SurrenderView} surrender @param {(more: {surrender_pays: number}) => unknown} send
 */
function askToSurrender(detail, surrender, send) {
  const label = _("Pay the surrendered bag, in %(currency)s", surrender);
  const pays = input({ name: "surrender_pays", inputmode: "decimal", autocomplete: "off" });
  const layout = h("label.field", label, pays, h("small", _("From the pool. Blank: nothing.")));
  ask(_("Surrender the smaller bag"), { text: detail, layout, submit: _("Merge") }, () =>
    send({ surrender_pays: pays.value.trim() ? figureIn(pays, surrender.digits, label) : 0 }),
  );
}

/** The two often have the same name. @param {Merged} player */
const withCard = (player) => (player.card ? _("%(name)s (card %(card)s)", player) : _("%(name)s (no card)", player));

/** @param {Merged} player The record that stays. @param {Merged} duplicate @param {() => void} [done] */
export function merge(player, duplicate, done) {
  const text = _(
    "%(duplicate)s becomes part of %(name)s, whose name goes on every result, and whose details stay where both have one. Either card finds them. This cannot be undone.",
    { name: withCard(player), duplicate: withCard(duplicate) },
  );
  const barred = duplicate.barred && !player.barred && _("%(name)s will be refused at the desk too.", player);
  /** @param {Pick<api.Merge, "surrender_pays">} more */
  const send = async (more) => {
    await save("/players/merge", { player: player.id, duplicate: duplicate.id, ...more }, _("Merged."));
    done?.();
  };
  confirm(_("Merge"), barred ? `${text} ${barred}` : text, _("Merge"), () =>
    send({}).catch((error) => {
      if (!(error instanceof Refused && error.body.surrender)) throw error;
      askToSurrender(error.body.detail, error.body.surrender, send);
    }),
  );
}
