// Counting a drawer: one's own from a Money page, or for a director anyone's from the close of a day.

import { get, post } from "../../lib/net/api.js";
import { attempt, page } from "../../lib/net/commands.js";
import { ask, dialog } from "../../lib/ui/dialogs.js";
import { button, h, input, table } from "../../lib/ui/dom.js";
import { figureIn } from "../../lib/ui/forms.js";
import { _, dayAndTime, money } from "../../lib/words.js";
import { scrolling } from "../shared/parts.js";

/** @param {{over: number, currency: string, digits: number}} count */
export function verdictOf({ over, currency, digits }) {
  const amount = money(Math.abs(over), currency, digits);
  if (!over) return _("Exact");
  return over > 0 ? _("%(amount)s over", { amount }) : _("%(amount)s short", { amount });
}

/**
 * @param {{currency: string, digits: number}} unit
 * @param {{drawer: string, cashier: string}} [whose] Left out: one's own.
 */
export async function countDrawer({ currency, digits }, whose) {
  const { counts, latest } = await get("/drawer");
  const earlier = counts
    .filter((c) => c.currency === currency && (!whose || c.cashier === whose.cashier))
    .map((c) => [dayAndTime(c.at), c.cashier, money(c.counted, currency, digits), verdictOf(c)]);
  const labels = { float: _("Float at the start"), counted: _("Cash counted now") };
  const float = input({ name: "opening_float", inputmode: "decimal", autocomplete: "off" });
  const counted = input({ name: "counted", inputmode: "decimal", autocomplete: "off", required: true });
  const layout = h(".fields", h("label.field", labels.float, float), h("label.field", labels.counted, counted));
  const title = whose ? _("Count the drawer of %(cashier)s", whose) : _("Count my drawer");
  const text = whose
    ? _("It covers their cash in %(currency)s since their last count, in all tournaments. It cannot be undone.", {
        currency,
      })
    : _("It covers the cash that you took and paid since your last count, in all tournaments. It cannot be undone.");
  const asking = ask(title, { text, layout, submit: _("Close the drawer") }, async () => {
    const { over } = await post("/drawer/count", {
      currency,
      last_count: latest,
      drawer: whose?.drawer,
      opening_float: float.value.trim() ? figureIn(float, digits, labels.float) : 0,
      counted: figureIn(counted, digits, labels.counted),
    });
    const result = { ...whose, verdict: verdictOf({ over, currency, digits }) };
    const said = whose ? _("%(cashier)s: %(verdict)s", result) : _("Your drawer: %(verdict)s", result);
    dialog(said, (close) => button(_("Done"), close, "primary"));
    await attempt(async () => page.changed?.());
  });
  if (earlier.length) asking.append(scrolling(table([_("Earlier"), _("Cashier"), `#${_("Counted")}`, ""], earlier)));
}
