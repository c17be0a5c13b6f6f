// What the old server took that the new one lacks, for the floor to enter again.

import { tender as tenderControl } from "../../lib/net/commands.js";
import { confirm } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { _, joined, ngettext, toTheSecond } from "../../lib/words.js";
import { card, folding, nothing, save } from "../shared/parts.js";

/** @param {api.ActionLeft} action */
const cellsOf = ({ at, tournament, who, summary }) => [toTheSecond(at), tournament, who, summary];

const TENDERS = new Map(tenderControl().choices);

/** @param {api.ReceiptLeft} paid */
const receiptLine = ({ receipt, amount, tender }) =>
  h("", joined([amount, TENDERS.get(tender), receipt && _("receipt %(receipt)s", { receipt })]));

const clear = () =>
  confirm(
    _("Clear the list"),
    _("Do this once all of it has been entered on the new server, or dealt with. The list cannot be shown again."),
    _("Clear the list"),
    () => save("/standby/left-behind/clear", {}, _("Cleared.")),
  );

/** @param {api.ActionLeft[]} hands */
const handsLeft = (hands) =>
  h(
    "details",
    h("summary", ngettext("%(count)s hand", "%(count)s hands", hands.length)),
    nothing(_("Tablets send their hands again. Where a table’s button is still wrong, use “Set the blinds…”.")),
    folding([_("When"), _("Tournament"), _("Who"), _("What")], hands.slice(-200).map(cellsOf)),
  );

/** @param {api.LeftBehindView} list */
export function leftBehindCard({ actions, sent_again }) {
  const headings = [_("When"), _("Tournament"), _("Who"), _("What")];
  const money = actions.filter((action) => action.money.length);
  const hands = actions.filter((action) => action.is_a_hand);
  const rest = actions.filter((action) => !action.money.length && !action.is_a_hand);
  const paid = money.map((action) => [...cellsOf(action), action.money.map(receiptLine)]);
  const tasks = actions.length ? [button(_("Print"), () => window.print()), button(_("Clear the list…"), clear)] : [];
  return card(
    [_("Missing on the new server"), ...tasks],
    actions.length
      ? nothing(_("Enter these there again, money first. Look there before each: someone may have done it by hand."))
      : h("p", _("Nothing.")),
    money.length > 0 && [h("h3", _("Money")), folding([...headings, _("Receipts")], paid)],
    rest.length > 0 && [h("h3", _("Other actions")), folding(headings, rest.map(cellsOf))],
    hands.length > 0 && handsLeft(hands),
    sent_again > 0 &&
      nothing(
        ngettext(
          "%(count)s more has been sent again by its device, and is not listed.",
          "%(count)s more have been sent again by their devices, and are not listed.",
          sent_again,
        ),
      ),
  );
}
