// A tournament's settings and stakes.

import { h } from "../../lib/ui/dom.js";
import { changedIn, field, filledWith, form, valuesOf } from "../../lib/ui/forms.js";
import { _ } from "../../lib/words.js";
import { commit, keepTyping } from "../shared/drafts.js";
import { card, show, state } from "../shared/parts.js";
import { controlsOf, FLOOR, flattened, nested, purchases, requireChips, STAKES } from "./options.js";

/**
 * Returns a form for these settings. It sends only what was changed in it, so that it overwrites nobody else's edit.
 * @param {"settings" | "stakes"} action @param {Control[][]} groups @param {Json} values
 */
function editing(action, groups, values) {
  const filled = groups.map((group) => filledWith(group, values));
  const layout = filled.map((group) => h(".fields", group.map(field)));
  const run = async (/** @type {Json} */ typed) => {
    const changed = Object.fromEntries(changedIn(before, typed).map((name) => [name, typed[name]]));
    requireChips(typed, Object.keys(changed));
    // A rebuy is saved whole, so its other parts are read again.
    const stored = flattened((await state()).settings);
    const current = Object.fromEntries(
      Object.keys(typed).map((name) => [name, name in stored ? stored[name] : typed[name]]),
    );
    const whole = nested({ ...current, ...changed });
    await commit(action, Object.fromEntries(Object.keys(nested(changed)).map((name) => [name, whole[name]])), forget);
  };
  const element = form({ controls: filled.flat(), layout, submit: _("Save"), run });
  const before = valuesOf(element, filled.flat());
  const { forget } = keepTyping(element, action);
  return element;
}

show(async () => {
  const { settings, name } = await state();
  const values = { ...flattened(settings), name };
  return [
    card(
      _("The floor"),
      editing(
        "settings",
        [[{ name: "name", label: _("Name"), required: true }, ...controlsOf(FLOOR, true)], controlsOf(FLOOR, false)],
        values,
      ),
    ),
    card(
      _("Stakes"),
      editing("stakes", [[...controlsOf(STAKES, true), ...controlsOf(STAKES, false)], ...purchases()], values),
    ),
  ];
});
