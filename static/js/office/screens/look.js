// The big screens' theme and the clock's side panels, with a preview.

import { ask } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { changedIn, field, valuesOf } from "../../lib/ui/forms.js";
import { _ } from "../../lib/words.js";
import { card, nothing, save } from "../shared/parts.js";

/** @type {[api.DressingView["theme"], string][]} */
const THEMES = [
  ["felt", _("Felt: dark green")],
  ["daylight", _("Daylight: light, for a bright room")],
  ["broadcast", _("Broadcast: navy, clock on the left")],
  ["salon", _("Salon: claret, with serifs")],
  ["stark", _("Stark: white on black")],
];
/** @type {[api.DressingView["left"][number] | null, string][]} */
const PANELS = [
  [null, _("Nothing")],
  ["players", _("Players")],
  ["average", _("Average stack")],
  ["next_break", _("Next break")],
  ["stage", _("Registration or bubble")],
  ["pool", _("Prize pool")],
  ["code", _("QR code")],
  ["chips", _("Chips in play")],
  ["played", _("Time played")],
  ["hour", _("Time of day")],
  ["prizes", _("Prizes (a list)")],
  ["leaders", _("Chip leaders (a list)")],
  ["levels", _("Next levels (a list)")],
];
const PLACES = [0, 1, 2, 3];

/** @param {[unknown, string][]} choices @param {unknown} chosen */
const labelOf = (choices, chosen) => choices.find(([value]) => value === chosen)?.[1] ?? "";

/** @param {api.DressingView} dressing @param {"left" | "right"} side @returns {Control[]} */
const placesOn = (dressing, side) =>
  PLACES.map((i) => ({
    name: `${side}${i}`,
    label: side === "left" ? _("Left %(n)s", { n: i + 1 }) : _("Right %(n)s", { n: i + 1 }),
    kind: "choice",
    choices: PANELS,
    value: dressing[side][i] ?? null,
  }));

/** @param {Json} values */
function lookFrom(values) {
  const on = (/** @type {string} */ side) => PLACES.map((i) => values[`${side}${i}`]).filter(Boolean);
  return { theme: values.theme, left: on("left"), right: on("right") };
}

/** @param {api.DressingView} dressing */
function change(dressing) {
  /** @type {Control[]} */
  const whole = [
    { name: "theme", label: _("Theme"), kind: "choice", choices: THEMES, value: dressing.theme },
    { name: "on_break", label: _("Preview a break"), kind: "bool" },
  ];
  const places = [...placesOn(dressing, "left"), ...placesOn(dressing, "right")];
  const controls = [...whole, ...places];
  const frame = /** @type {HTMLIFrameElement} */ (
    h("iframe", { src: "/t/preview", title: _("Preview"), tabindex: -1, onload: preview })
  );
  const layout = h(
    ".stack",
    { onchange: preview },
    h(".fields.level-with", whole.map(field)),
    h(".preview", frame),
    h(".places", places.map(field)),
    nothing(_("A side has four places, and a list takes two. With nothing on a side, the clock takes its room.")),
  );
  function preview() {
    const values = valuesOf(layout, controls);
    frame.contentWindow?.postMessage({ ...lookFrom(values), on_break: values.on_break }, location.origin);
  }
  ask(_("Theme and panels"), { controls, layout, submit: _("Save"), look: "wide" }, (values) => {
    /** @type {Json} */
    const look = lookFrom(values);
    const twice = [...look.left, ...look.right].find((panel, i, all) => all.indexOf(panel) < i);
    if (twice) throw new Error(_("“%(panel)s” is chosen twice.", { panel: labelOf(PANELS, twice) }));
    return save("/screens/save", Object.fromEntries(changedIn(dressing, look).map((name) => [name, look[name]])));
  });
}

/** @param {api.DressingView} dressing */
export function lookCard(dressing) {
  const panels = [...dressing.left, ...dressing.right].map((panel) => labelOf(PANELS, panel));
  return card(
    [_("Theme and panels"), button(_("Preview and change…"), () => change(dressing))],
    h("p", labelOf(THEMES, dressing.theme)),
    nothing(panels.length ? panels.join(" · ") : _("The clock has no side panels.")),
  );
}
