// The controls for a tournament's settings, made from the server's declarations.
// The form that creates a tournament and its Settings page both use them, so neither can forget one.

import { facts } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { steps } from "./steps.js";

const declared = () => facts.settings;

/** @param {api.SettingControl} setting @returns {Control} */
function control({ name, label, hint, kind, choices, default: usual }) {
  const figure = kind === "int" || kind === "money";
  return {
    name,
    label,
    hint,
    choices,
    kind: /** @type {Control["kind"]} */ (kind),
    value: figure && !usual ? undefined : usual,
    blank: usual === 0 ? 0 : null,
    required: figure && Boolean(usual),
    own: kind === "steps" ? steps : undefined,
  };
}

/**
 * Returns the controls of these groups, with the tick boxes last. Rebuys and add-ons come from `purchases`.
 * @param {string[]} groups @param {boolean} basic True for the settings always shown, false for the advanced ones.
 */
export function controlsOf(groups, basic) {
  const wanted = declared().filter((one) => groups.includes(one.group) && one.basic === basic);
  const single = wanted.filter((one) => one.kind !== "purchase");
  return single.sort((a, b) => Number(a.kind === "bool") - Number(b.kind === "bool")).map(control);
}

export const FLOOR = ["floor", "structure"];
export const SHOT_CLOCK = ["shot_clock"];
export const GAMES = ["games"];
export const STAKES = ["stakes"];

/** @param {string} name */
const controlFor = (name) => control(declared().filter((one) => one.name === name)[0]);

export const lateRegistration = () => controlFor("late_registration");
export const deadButtonAnte = () => controlFor("dead_button_ante");

const sold = () => declared().filter((one) => one.kind === "purchase");

/** Returns a group of controls for each thing that is sold, such as a rebuy. @returns {Control[][]} */
export const purchases = () =>
  sold().map(({ name, label }) => [
    { name: `${name}-chips`, label: _("%(label)s: chips", { label }), kind: "int", hint: _("Blank: not sold.") },
    { name: `${name}-price`, label: _("%(label)s: to the pool", { label }), kind: "money", blank: 0 },
    { name: `${name}-fee`, label: _("%(label)s: fee", { label }), kind: "money", blank: 0 },
    { name: `${name}-limit`, label: _("%(label)s: limit for each entry", { label }), kind: "int" },
    { name: `${name}-through_level`, label: _("%(label)s: through level", { label }), kind: "int" },
  ]);

/**
 * Returns the settings with each part of a purchase under its control's name.
 * @param {Json} settings @returns {Json}
 */
export function flattened(settings) {
  const parts = sold().flatMap(({ name }) =>
    Object.entries(settings[name] ?? {}).map(([part, value]) => [`${name}-${part}`, value]),
  );
  return { ...settings, ...Object.fromEntries(parts) };
}

/** Reverses `flattened`. A purchase with no chips is not sold. @param {Json} values @returns {Json} */
export function nested(values) {
  /** @type {Json} */
  const body = {};
  for (const [name, value] of Object.entries(values)) {
    const [setting, part] = name.split("-");
    if (!part) body[setting] = value;
    else body[setting] = values[`${setting}-chips`] ? { ...body[setting], [part]: value } : null;
  }
  return body;
}

/**
 * Throws if a purchase's price or limit has been typed without its chips, since it would be dropped unseen.
 * @param {Json} values @param {string[]} typed The names of the boxes that were changed.
 */
export function requireChips(values, typed) {
  for (const { name, label } of sold()) {
    const chips = `${name}-chips`;
    const others = typed.some((box) => box.startsWith(`${name}-`) && values[box]);
    if (others && !values[chips] && !typed.includes(chips)) {
      throw new Error(_("%(label)s: give its chips too, or it will not be sold.", { label }));
    }
  }
}
