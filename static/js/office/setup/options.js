// The controls for a tournament's options, shared by the form that creates one and by its settings.

import { _ } from "../../lib/words.js";

/** @returns {Control[]} */
export const prices = () => [
  { name: "buy_in", label: _("Buy-in, to the pool"), kind: "money", blank: 0 },
  { name: "fee", label: _("House fee"), kind: "money", blank: 0 },
  { name: "starting_stack", label: _("Starting stack"), kind: "int", required: true },
  { name: "guarantee", label: _("Guarantee"), kind: "money", blank: 0 },
];

/** @returns {Control[]} */
export const morePrices = () => [
  { name: "staff_share", label: _("Staff share"), kind: "money", blank: 0 },
  { name: "bounty", label: _("Bounty"), kind: "money", blank: 0 },
  {
    name: "bounty_kind",
    label: _("Kind of bounty"),
    kind: "choice",
    choices: [
      ["flat", _("Flat")],
      ["progressive", _("Progressive")],
      ["mystery", _("Mystery")],
    ],
  },
  { name: "re_entries", label: _("Re-entries allowed"), kind: "int", hint: _("Blank: no limit.") },
  { name: "payout_unit", label: _("Round prizes to"), kind: "money", hint: _("Blank: whole units.") },
  { name: "seat_value", label: _("Satellite: value of a seat"), kind: "money", hint: _("Blank: cash prizes.") },
];

/** @param {"rebuy" | "add_on"} kind @returns {Control[]} */
export const purchase = (kind) => [
  {
    name: `${kind}-chips`,
    label: kind === "rebuy" ? _("Rebuy: chips") : _("Add-on: chips"),
    kind: "int",
    hint: _("Blank: not sold."),
  },
  { name: `${kind}-price`, label: _("To the pool"), kind: "money", blank: 0 },
  { name: `${kind}-fee`, label: _("Fee"), kind: "money", blank: 0 },
  { name: `${kind}-limit`, label: _("Limit for each entry"), kind: "int" },
  { name: `${kind}-through_level`, label: _("Through level"), kind: "int" },
];

/** @param {Json} settings With a rebuy's parts as controls of their own. @returns {Json} */
export function flattened(settings) {
  const parts = ["rebuy", "add_on"].flatMap((kind) =>
    Object.entries(settings[kind] ?? {}).map(([part, value]) => [`${kind}-${part}`, value]),
  );
  return { ...settings, ...Object.fromEntries(parts) };
}

/** @param {Json} values @returns {Json} */
export function nested(values) {
  /** @type {Json} */
  const body = {};
  for (const [name, value] of Object.entries(values)) {
    const [kind, part] = name.split("-");
    body[kind] = !part ? value : values[`${kind}-chips`] ? { ...body[kind], [part]: value } : null;
  }
  return body;
}

/** @returns {Control} */
export const lateRegistration = () => ({
  name: "late_registration",
  label: _("Registration through level"),
  kind: "int",
  hint: _("Blank: until you close it."),
});

/** @returns {Control[]} */
export const floorRules = () => [
  {
    name: "button_rule",
    label: _("Button rule"),
    kind: "choice",
    choices: [
      ["dead", _("Dead button")],
      ["dead_advancing", _("Advancing dead button")],
      ["moving", _("Moving button")],
    ],
    hint: _("The TDA's 2024 rules have the dead button. Rule 36-B of 2026 advances it: check your copy."),
  },
  { name: "first_button", label: _("First button's seat"), kind: "int", hint: _("Blank: drawn at each table.") },
  { name: "final_table_size", label: _("Final table at"), kind: "int", hint: _("Blank: by the TDA's rule.") },
  {
    name: "balance_gap",
    label: _("Balance above 12 tables"),
    kind: "choice",
    choices: [
      [2, _("At 2 apart")],
      [3, _("At 3 apart")],
    ],
  },
  {
    name: "confirm_arrivals",
    label: _("Check arrivals in"),
    kind: "choice",
    choices: [
      [null, _("At tables with a tablet")],
      [true, _("Always")],
      [false, _("Never")],
    ],
  },
  { name: "break_order", label: _("Break order"), kind: "ints", hint: _("Such as 12, 9-7. Then highest first.") },
  { name: "redraw_at", label: _("Redraw at so many tables"), kind: "ints", hint: _("Such as 3, 2.") },
  { name: "stop_after_level", label: _("The day ends after level"), kind: "int" },
  { name: "stop_at_percent", label: _("Or at this % of entries"), kind: "int" },
  { name: "hold_until_closed", label: _("Break no table while registration is open"), kind: "bool" },
  { name: "hold_breaking", label: _("Hold all breaking"), kind: "bool" },
  { name: "halting", label: _("Stop a table that is 3 short"), kind: "bool", value: true },
  { name: "shootout", label: _("Shootout: each table plays to a winner"), kind: "bool" },
];
