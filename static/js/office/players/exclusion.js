// One player's exclusion: the pill that shows it, and the dialog that changes it.

import { now } from "../../lib/clock.js";
import { dayInWords, dayOf } from "../../lib/days.js";
import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { ask } from "../../lib/ui/dialogs.js";
import { h } from "../../lib/ui/dom.js";
import { field, filledWith, valuesOf } from "../../lib/ui/forms.js";
import { _, barOf, pgettext } from "../../lib/words.js";
import { save } from "../shared/parts.js";

/** @param {string} day */
export const lastDay = (day) => dayInWords(day, { dateStyle: "medium" });

/** @param {string} barred @param {string} until */
const untilItsEnd = (barred, until) => _("%(kind)s until %(day)s", { kind: barOf(barred), day: lastDay(until) });

/** Returns nothing for a player who is welcome. @param {{barred: string, barred_until?: string | null}} player */
export const exclusionPill = ({ barred, barred_until: until }) =>
  barred && h("span.pill.grave", until ? untilItsEnd(barred, until) : barOf(barred));

/** Only an exclusion can be lifted, so a hurried Save cannot pass for one. @param {string} [stored] @returns {Control} */
function kindControl(stored) {
  /** @type {[string, string][]} */
  const kinds = ["barred", "self_excluded"].map((kind) => [kind, barOf(kind)]);
  const choices = stored
    ? [/** @type {[string, string]} */ (["", pgettext("not excluded", "Welcome")]), ...kinds]
    : kinds;
  return { name: "barred", label: _("At the desk"), kind: "choice", choices, value: stored, required: !stored };
}

/** @type {Control[]} */
const TERMS = [
  { name: "until", label: _("Last day"), kind: "day", hint: _("Blank: until it is lifted.") },
  { name: "reason", label: _("Reason"), blank: "", hint: _("Only directors see it.") },
];

/** @param {number} player @returns {Promise<api.ExclusionView | undefined>} */
const inForce = async (player) => (await get("/exclusions", { player })).exclusions[0];

/** @param {Partial<api.ExclusionView>} [one] */
const termsOf = ({ barred, until, reason } = {}) => JSON.stringify(barred ? [barred, until, reason?.trim()] : []);

/** @param {api.ExclusionView} [one] */
function changedTo(one) {
  const state = !one
    ? pgettext("not excluded", "Welcome")
    : one.until
      ? untilItsEnd(one.barred, one.until)
      : barOf(one.barred);
  return _("Someone has changed this since you opened it. It is now: %(state)s. Save again to replace that.", {
    state,
  });
}

/** Opens the dialog, and calls `page.changed` once it is saved. @param {{id: number, name: string}} player */
export const editExclusion = ({ id, name }) =>
  attempt(async () => {
    const stored = await inForce(id);
    const control = kindControl(stored?.barred);
    const kind = field(control);
    const terms = h(".stack", filledWith(TERMS, stored ?? {}).map(field));
    const lifting = h("p.quiet", _("Saving lifts the exclusion, and deletes its reason."));
    const layout = h(".stack", kind, terms, lifting);
    const follow = () => {
      terms.hidden = valuesOf(layout, [control]).barred === "";
      lifting.hidden = !terms.hidden;
    };
    kind.addEventListener("change", follow);
    follow();
    let seen = termsOf(stored);
    ask(name, { controls: [control, ...TERMS], layout, submit: _("Save") }, async (values) => {
      if (values.barred && values.until && values.until < dayOf(now())) throw new Error(_("That last day has passed."));
      const latest = await inForce(id);
      if (![seen, termsOf(values)].includes(termsOf(latest))) {
        seen = termsOf(latest);
        throw new Error(changedTo(latest));
      }
      return save("/players/bar", { player: id, ...values });
    });
  });
