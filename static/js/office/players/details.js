// A player's details: the list that shows them, and the dialog that changes them.

import { dayInWords } from "../../lib/days.js";
import { ask } from "../../lib/ui/dialogs.js";
import { h, input } from "../../lib/ui/dom.js";
import { changedIn } from "../../lib/ui/forms.js";
import { _, dateOf, joined } from "../../lib/words.js";
import { askBeforeEscape, save } from "../shared/parts.js";
import { country, countryName } from "./countries.js";

/** @type {Control["own"]} */
const birthDate = {
  draw: ({ name, label, value }) =>
    h("label.field", label, input({ name, value, type: "date", min: "1900-01-01", max: "2099-12-31" })),
  read: (box) => /** @type {HTMLInputElement} */ (box).value || null,
};
/** @type {Control["own"]} */
const notes = {
  draw: ({ name, label, value }) => h("label.field.wide", label, h("textarea", { name, rows: 3 }, String(value))),
  read: (box) => /** @type {HTMLTextAreaElement} */ (box).value,
};

/** @returns {Control[]} */
const controls = () => [
  { name: "name", label: _("Name"), required: true, hint: _("On every result, past ones too.") },
  { name: "card", label: _("Card") },
  { name: "first_name", label: _("First name"), blank: "" },
  { name: "last_name", label: _("Last name"), blank: "" },
  { name: "nickname", label: _("Nickname"), blank: "" },
  country(),
  { name: "birth_date", label: _("Birth date"), own: birthDate },
  { name: "email", label: _("Email"), blank: "" },
  { name: "phone", label: _("Phone"), blank: "" },
  { name: "address", label: _("Address"), blank: "" },
  {
    name: "consent",
    label: _("Consent to publish"),
    kind: "choice",
    choices: [
      [null, _("Not asked")],
      [true, _("Yes")],
      [false, _("No: anonymous in public")],
    ],
  },
  { name: "notes", label: _("Notes"), own: notes },
];

/** Keeps the name in step while it is just the first and last name together. @param {HTMLElement} form */
function nameFollowsItsParts(form) {
  const [name, first, last] = ["name", "first_name", "last_name"].map(
    (field) => /** @type {HTMLInputElement} */ (form.querySelector(`[name=${field}]`)),
  );
  const whole = () => `${first.value.trim()} ${last.value.trim()}`.trim();
  let follows = name.value === whole();
  name.addEventListener("input", () => (follows = false));
  for (const part of [first, last]) {
    part.addEventListener("input", () => {
      if (follows && whole()) name.value = whole();
    });
  }
}

/**
 * Sends only what was changed, so that an older tab undoes nothing newer.
 * @param {api.ProfileView} player @param {{split?: boolean}} [offer] `split` fills a blank first and last name.
 */
export function editDetails(player, { split } = {}) {
  const [, first, last] = (split && !player.first_name && !player.last_name && /^(\S+) (.+)$/.exec(player.name)) || [];
  /** @type {Json} */
  const values = first ? { ...player, first_name: first, last_name: last } : player;
  const shown = controls().flatMap((one) => (one.name in player ? [{ ...one, value: values[one.name] }] : []));
  const dialog = ask(player.name, { controls: shown, submit: _("Save"), look: "wide details" }, (typed) => {
    const only = changedIn(player, typed);
    const changed = Object.fromEntries(only.map((name) => [name, typed[name]]));
    return save("/players/save", { player: player.id, name: typed.name, ...changed, only });
  });
  nameFollowsItsParts(dialog);
  askBeforeEscape(dialog);
}

/** @param {api.ProfileView} player */
function consentOf({ consent, consented_at: at }) {
  if (at) return _("Yes, since %(day)s", { day: dateOf(at) });
  return consent === false ? _("No: anonymous in public") : _("Not asked");
}

/** Returns the details that there are. The reply has left out those that this role may not see. @param {api.ProfileView} player */
export function details(player) {
  const rows = [
    [_("Card"), joined([player.card, ...player.merged.map((record) => record.card)])],
    [_("First name"), player.first_name],
    [_("Last name"), player.last_name],
    [_("Nickname"), player.nickname],
    [_("Country"), countryName(player.country)],
    [_("Birth date"), player.birth_date && dayInWords(player.birth_date, { dateStyle: "medium" })],
    [_("Email"), player.email],
    [_("Phone"), player.phone],
    [_("Address"), player.address],
    [_("Consent to publish"), consentOf(player)],
    [_("Earlier names"), joined(player.former_names)],
    [_("Why excluded"), player.barred_reason],
    [_("Notes"), player.notes],
  ];
  return h(
    "dl.details",
    rows.map(
      ([label, value]) =>
        value &&
        h(
          "div",
          { class: value.length > 60 ? "long" : value.length > 18 && "longish" },
          h("dt.label", label),
          h("dd", value),
        ),
    ),
  );
}
