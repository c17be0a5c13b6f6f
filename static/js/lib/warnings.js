// What the staff must look into around a sale or a payout: who the player is, and their cash for the day.

import { post } from "./net/api.js";
import { agreed, dialog } from "./ui/dialogs.js";
import { button, h } from "./ui/dom.js";
import { _, listed } from "./words.js";

const MOST_SHOWN = 20;

/** @param {string} name @param {api.BarredView} someone */
function suspicion(name, { barred, erased, name: other }) {
  if (erased) {
    return barred === "barred"
      ? _("%(name)s may be someone barred, whose record was erased", { name })
      : _("%(name)s may be someone self-excluded, whose record was erased", { name });
  }
  return barred === "barred"
    ? _("%(name)s may be %(other)s, who is barred", { name, other })
    : _("%(name)s may be %(other)s, who is self-excluded", { name, other });
}

/**
 * Asks, before any money is taken, about an entrant whose name is like an excluded person's. It throws unless the
 * answer is that it is someone else, and returns the entrant with that answer.
 * @param {api.Entrant} entrant @param {string} name @returns {Promise<api.Entrant>}
 */
export async function toldApart(entrant, name) {
  const { card, player } = entrant;
  const { like, others, certain } = await post("/players/match-barred", { name: entrant.name, card, player });
  if (!like || certain) return entrant;
  const text = [
    others.length > 0 && _("The name is also like %(others)s.", { others: listed(others.map((one) => one.name)) }),
    _("Check who it is before you take any money. You are not asked again about this record."),
  ];
  await agreed(
    suspicion(name, like),
    text.filter(Boolean).join(" "),
    _("It is someone else: register"),
    _("%(name)s was not registered.", { name }),
  );
  return { ...entrant, told_apart: [like, ...others].map((one) => one.player) };
}

/** @param {api.EntryWarning[]} warnings */
export const warningLines = (warnings) => [
  warnings.slice(0, MOST_SHOWN).map(({ detail }) => h("p.problem", { role: "alert" }, detail)),
  warnings.length > MOST_SHOWN && h("p.quiet", _("%(count)s more", { count: warnings.length - MOST_SHOWN })),
];

/** Shows a reply's warnings of cash in a dialog, since a toast would go by itself. @param {{warnings: api.EntryWarning[]}} done */
export function warnOfCash({ warnings }) {
  const ofCash = warnings.filter(({ code }) => code === "cash_limit");
  if (!ofCash.length) return;
  dialog(_("Cash over the day's sum"), (close) => [
    warningLines(ofCash),
    h("p.quiet", _("It has gone through. Tell the cage, which may have to report it.")),
    h(".row", button(_("Done"), close, "primary")),
  ]);
}
