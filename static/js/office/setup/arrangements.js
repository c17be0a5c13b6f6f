// The controls for when and where an event is played, which a new tournament and its Settings page share.

import { agreed } from "../../lib/ui/dialogs.js";
import { facts, kept } from "../../lib/ui/dom.js";
import { _, dayAndTime } from "../../lib/words.js";

const A_TYPO_AFTER = 12 * 3_600_000;
const A_YEAR = 365 * 86_400_000;

/** @param {{id: number, name: string}[]} things @param {string} none @returns {[unknown, string][]} */
export const oneOf = (things, none) => [
  [null, none],
  ...things.map((t) => /** @type {[number, string]} */ ([t.id, t.name])),
];

/** A venue that has not chosen a currency gets the one that this browser used last. */
export const usualCurrency = () =>
  facts.venue_currency === "USD" ? kept.get("currency", "USD") : facts.venue_currency;

/** @returns {Control} */
export function startsAt() {
  const elsewhere = Intl.DateTimeFormat().resolvedOptions().timeZone !== facts.time_zone;
  const named = { time_zone: facts.time_zone.replace(/_/g, " ") };
  const zone = elsewhere ? ` ${_("In the venue’s time zone, %(time_zone)s.", named)}` : "";
  const hint = `${_("For selling ahead: seats are drawn when you open seating.")}${zone}`;
  return { name: "starts_at", label: _("Starts"), kind: "instant", hint };
}

/** @returns {Control} */
export const expected = () => ({
  name: "expected",
  label: _("Players expected"),
  kind: "int",
  hint: _("Roughly. The draw spreads them evenly."),
});

/** @returns {Control} */
export const tableSize = () => ({ name: "table_size", label: _("Players at a table"), kind: "int", required: true });

/** @param {api.RoomView[]} rooms @returns {Control} */
export const room = (rooms) => ({
  name: "room",
  label: _("Room"),
  kind: "choice",
  choices: oneOf(rooms, _("None: its own table numbers")),
});

/** @param {string} [also] A code to offer though no country uses it any more. @returns {Control} */
export const currency = (also) => ({
  name: "currency",
  label: _("Currency"),
  kind: "choice",
  choices: [...new Set([...Object.keys(facts.currencies), ...(also ? [also] : [])])].map((code) => [code, code]),
});

/**
 * Asks before a start that is past or far off is saved, since it is mostly a slip of the month or the year.
 * @param {string?} start
 */
export async function checkTheStart(start) {
  if (!start) return;
  const [ahead, when] = [Date.parse(start) - Date.now(), { when: dayAndTime(start) }];
  const keep = _("Keep that start");
  if (ahead > A_YEAR) await agreed(_("More than a year away?"), _("It would start on %(when)s.", when), keep);
  if (ahead < -A_TYPO_AFTER) {
    await agreed(_("A start in the past?"), _("It would start on %(when)s, which has passed.", when), keep);
  }
}
