// The editor for levels and breaks. It works during play.

import { get } from "../lib/api.js";
import { anteOf, blindsOf, readClock } from "../lib/clock.js";
import { attempt, command } from "../lib/commands.js";
import { ask, buttons, dialog } from "../lib/dialogs.js";
import { button, fill, h, input, table } from "../lib/dom.js";
import { field, figureIn, filledWith, form } from "../lib/forms.js";
import { _, joined } from "../lib/words.js";
import { importing } from "./importing.js";
import { lateRegistration } from "./options.js";
import { card, nothing, once, save, scrolling, state } from "./parts.js";

const holder = h("");
/** @type {Record<string, HTMLInputElement | HTMLSelectElement>[]} A break has no blinds. */
let rows = [];
/** @type {unknown} The row in play when the page was opened. */
let inPlay = null;

/** @param {Level} level */
function editable(level) {
  /** @type {(value: unknown) => HTMLInputElement} */
  const figure = (value) => input({ value: String(value ?? 0), inputmode: "numeric", size: 8 });
  const shared = {
    minutes: figure(level.minutes),
    colour_up: input({ type: "checkbox", checked: level.colour_up }),
    note: input({ value: level.note, maxlength: 200 }),
  };
  if (level.kind === "break") return shared;
  const kinds = Object.entries({ big_blind: _("Big blind"), each: _("Each player") });
  const ante_kind = /** @type {HTMLSelectElement} */ (
    h(
      "select",
      kinds.map(([value, label]) => h("option", { value, selected: value === level.ante_kind }, label)),
    )
  );
  return {
    small_blind: figure(level.small_blind),
    big_blind: figure(level.big_blind),
    ante: figure(level.ante),
    ante_kind,
    ...shared,
  };
}

/** @param {(typeof rows)[0]} row @returns {Level} */
function levelIn(row) {
  const values = Object.entries(row).map(([name, box]) => {
    if (box instanceof HTMLSelectElement || name === "note") return [name, box.value];
    return [name, name === "colour_up" ? box.checked : box.value.trim() ? figureIn(box, 0, box.ariaLabel ?? "") : 0];
  });
  return { kind: row.big_blind ? "level" : "break", ...Object.fromEntries(values) };
}

/** @param {number} at @param {number} remove @param {Level[]} add */
function splice(at, remove, add) {
  rows.splice(at, remove, ...add.map(editable));
  draw();
}

function draw() {
  const columns = {
    small_blind: _("Small blind"),
    big_blind: _("Big blind"),
    ante: _("Ante"),
    ante_kind: _("Ante paid by"),
    minutes: _("Minutes"),
    colour_up: _("Colour-up"),
    note: _("Note"),
  };
  let count = 0;
  const body = rows.map((row, i) => {
    const name = row.big_blind ? _("Level %(level)s", { level: ++count }) : _("Break");
    for (const [key, label] of Object.entries(columns)) row[key]?.setAttribute("aria-label", `${name}: ${label}`);
    const like = () =>
      rows
        .slice(0, i + 1)
        .reverse()
        .find((other) => other.big_blind) ?? editable({ kind: "level", minutes: 20, big_blind: 100 });
    const changes = buttons([
      [_("+ Level"), () => attempt(async () => splice(i + 1, 0, [{ ...levelIn(like()), note: "", colour_up: false }]))],
      [_("+ Break"), () => splice(i + 1, 0, [{ kind: "break", minutes: 15 }])],
      rows.length > 1 && [_("Remove"), () => splice(i, 1, [])],
    ]);
    return [
      [h("b.nowrap", name), row === inPlay && h("p", h("span.pill", _("In play")))],
      ...Object.keys(columns).map((key) => row[key]),
      h(".row.nowrap", changes),
    ];
  });
  fill(holder, table(["", ...Object.values(columns), ""], body));
}

/** @param {Level[]} levels */
const replaceAll = (levels) => splice(0, rows.length, levels);

function readASheet() {
  importing({
    title: _("Read a structure sheet"),
    kind: "structure",
    submit: _("Put in the editor"),
    extras: [field({ name: "minutes", label: _("Minutes, where the sheet gives none"), kind: "int" })],
    preview: ({ levels }) => {
      let count = 0;
      const row = (/** @type {Level} */ l) => [
        ...(l.kind === "break" ? ["", _("Break"), ""] : [++count, blindsOf(l), anteOf(l)]),
        l.minutes,
        joined([l.colour_up && _("Colour-up"), l.note]),
      ];
      return scrolling(table([_("Level"), _("Blinds"), _("Ante"), `#${_("Minutes")}`, _("Note")], levels.map(row)));
    },
    apply: ({ levels }) => replaceAll(levels),
  });
}

async function presets() {
  /** @type {Json[]} */
  const all = (await get("/presets")).structures;
  dialog(_("Presets"), (close) =>
    table(
      [_("Preset"), ""],
      all.map((preset) => [
        preset.name,
        h(
          ".row",
          buttons(
            [
              [_("Use"), () => replaceAll(preset.levels)],
              preset.id && [
                _("Delete"),
                () => attempt(() => save("/presets/delete", { preset: preset.id }, _("Deleted."))),
              ],
            ],
            close,
          ),
        ),
      ]),
    ),
  );
}

const savePreset = () =>
  ask(_("Save as a preset"), { controls: [{ name: "name", label: _("Name"), required: true }] }, ({ name }) =>
    save("/presets/save", { name, levels: rows.map(levelIn) }),
  );

const setMinutes = () =>
  ask(
    _("Set every level's length"),
    { controls: [{ name: "minutes", label: _("Minutes"), kind: "int", required: true }] },
    ({ minutes }) => {
      for (const row of rows) if (row.big_blind) row.minutes.value = minutes;
    },
  );

once(async () => {
  const now = await state();
  rows = now.levels.map(editable);
  inPlay = now.status === "running" ? rows[readClock(now).step - 1] : null;
  draw();
  const controls = filledWith([lateRegistration()], now.settings);
  const tools = buttons([
    [_("Presets…"), () => attempt(presets)],
    [_("Read a sheet…"), readASheet],
    [_("Level length…"), setMinutes],
  ]);
  return card(
    [_("Structure"), tools],
    nothing(_("Nothing changes until you save. The level in play keeps the time that it has left.")),
    form({
      controls,
      layout: [h(".fields.narrow", controls.map(field)), scrolling(holder)],
      submit: _("Save"),
      also: button(_("Save as a preset…"), savePreset),
      run: (values) => command("structure", { ...values, levels: rows.map(levelIn) }),
    }),
  );
});
