// One player's exclusion: the pill that shows it, and the dialog that changes it.

import { now } from "../../lib/clock.js";
import { dayInWords, dayOf } from "../../lib/days.js";
import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { ask } from "../../lib/ui/dialogs.js";
import { h } from "../../lib/ui/dom.js";
import { field, filledWith, valuesOf } from "../../lib/ui/forms.js";
import { _, barOf } from "../../lib/words.js";
import { save } from "../shared/parts.js";

/** @param {string} day */
export const lastDay = (day) => dayInWords(day, { dateStyle: "medium" });

/** Returns nothing for a player who is welcome. @param {{barred: string, barred_until?: string | null}} player */
export const exclusionPill = ({ barred, barred_until: until }) =>
  barred &&
  h(
    "span.pill.grave",
    until ? _("%(kind)s until %(day)s", { kind: barOf(barred), day: lastDay(until) }) : barOf(barred),
  );

/** @type {Control} */
const KIND = {
  name: "barred",
  label: _("At the desk"),
  kind: "choice",
  choices: [
    ["", _("Welcome")],
    ["barred", barOf("barred")],
    ["self_excluded", barOf("self_excluded")],
  ],
};
/** @type {Control[]} */
const TERMS = [
  { name: "until", label: _("Last day"), kind: "day", hint: _("Blank: until it is lifted.") },
  { name: "reason", label: _("Reason"), blank: "", hint: _("Only directors see it.") },
];

/** Opens the dialog, and calls `page.changed` once it is saved. @param {{id: number, name: string}} player */
export const editExclusion = ({ id, name }) =>
  attempt(async () => {
    const [stored] = (await get("/exclusions", { player: id })).exclusions;
    const kind = field({ ...KIND, value: stored?.barred ?? "" });
    const terms = h(".stack", filledWith(TERMS, stored ?? {}).map(field));
    const lifting = h("p.quiet", _("Saving lifts the exclusion, and deletes its reason."));
    const layout = h(".stack", kind, terms, lifting);
    const follow = () => {
      terms.hidden = !valuesOf(layout, [KIND]).barred;
      lifting.hidden = !stored || !terms.hidden;
    };
    kind.addEventListener("change", follow);
    follow();
    ask(name, { controls: [KIND, ...TERMS], layout, submit: _("Save") }, (values) => {
      if (values.barred && values.until && values.until < dayOf(now())) throw new Error(_("That last day has passed."));
      return save("/players/bar", { player: id, ...values });
    });
  });
