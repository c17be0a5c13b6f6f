// Releasing what is held because its winner is excluded.

import { command, reason } from "../../lib/net/commands.js";
import { ask } from "../../lib/ui/dialogs.js";
import { h } from "../../lib/ui/dom.js";
import { field, valuesOf } from "../../lib/ui/forms.js";
import { _, money } from "../../lib/words.js";

/** @param {api.DueView} entry */
export function release({ id, name, owed, tournament, pay_to }) {
  /** @type {Control[]} */
  const controls = [
    {
      name: "to_another",
      label: _("Pay it to"),
      kind: "choice",
      required: true,
      choices: [
        [false, name],
        [true, _("Someone else")],
      ],
    },
    {
      name: "pay_to",
      label: _("Who gets it"),
      value: pay_to,
      hint: _("Such as the state's fund for problem gambling."),
    },
    { ...reason(), hint: _("All staff can read it in the log.") },
  ];
  const [whom, other, why] = controls.map(field);
  const layout = h(".stack", whom, other, why);
  other.hidden = true;
  whom.addEventListener("change", () => {
    other.hidden = !valuesOf(layout, controls).to_another;
  });
  const title = _("Release %(amount)s won by %(name)s", { name, amount: money(owed) });
  const text = _("The cage can then pay it. Anything that is won later is held again.");
  ask(title, { text, controls, layout, submit: _("Release") }, (values) => {
    if (values.to_another && !values.pay_to) throw new Error(_("Say who gets it."));
    const body = { entry: id, amount: owed, reason: values.reason, pay_to: values.to_another ? values.pay_to : null };
    return command("release-prize", body, undefined, tournament);
  });
}
