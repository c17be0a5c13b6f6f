// The editor for levels and breaks. It works during play.

import { anteOf, blindsOf, readClock } from "../../lib/clock.js";
import { attempt, page } from "../../lib/net/commands.js";
import { agreed, ask, buttons, toast } from "../../lib/ui/dialogs.js";
import { button, fill, h, input, table } from "../../lib/ui/dom.js";
import { field, figureIn, form } from "../../lib/ui/forms.js";
import { _, joined } from "../../lib/words.js";
import { commit, draftOf, restoredNotice, retype, typedIn } from "../shared/drafts.js";
import { importing } from "../shared/importing.js";
import { card, folding, nothing, once, scrolling, state } from "../shared/parts.js";
import { listPresets, savePreset } from "../shared/presets.js";
import { lateRegistration } from "./options.js";

const holder = h("");
const lateField = field(lateRegistration());
const lateBox = /** @type {HTMLInputElement} */ (lateField.querySelector("input"));
const notice = restoredNotice(discard);
/** @typedef {Record<string, import("../shared/drafts.js").Typed>} TypedRow */
/** @type {ReturnType<typeof draftOf<{base: typeof base, sheet: TypedRow[], late: string}>>} */
const draft = draftOf("structure");
/** @type {Pick<Floor, "levels" | "late_registration">} What was saved when this edit began. */
let base = { levels: [], late_registration: null };
/**
 * The editor's boxes, row by row. A break has none for blinds.
 * @type {Record<string, HTMLInputElement | HTMLSelectElement>[]}
 */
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
  keepDraft();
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
  fill(holder, folding(["", ...Object.values(columns), ""], body));
}

/** @param {Level[]} levels */
function replaceAll(levels) {
  const before = [...rows];
  const putBack = () => {
    rows = before;
    splice(0, 0, []);
  };
  splice(0, rows.length, levels);
  toast(_("It is in the editor, and not saved yet."), [[_("Undo"), putBack]]);
}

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

const presets = () => listPresets(_("Presets"), "structures", (preset) => replaceAll(preset.levels));

const keepAsPreset = () =>
  ask(_("Save as a preset"), { controls: [{ name: "name", label: _("Name"), required: true }] }, ({ name }) =>
    savePreset("structures", name, { levels: rows.map(levelIn) }),
  );

const setMinutes = () =>
  ask(
    _("Set every level's length"),
    { controls: [{ name: "minutes", label: _("Minutes"), kind: "int", required: true }] },
    ({ minutes }) => {
      for (const row of rows) if (row.big_blind) row.minutes.value = minutes;
      keepDraft();
    },
  );

/** Sends only what was changed here, and asks before it replaces what was saved elsewhere. @param {Json} values */
async function store({ late_registration }) {
  const [levels, now] = [rows.map(levelIn), await state()];
  const same = (/** @type {Level[]} */ one, /** @type {Level[]} */ other) =>
    JSON.stringify(one.map(editable).map(levelIn)) === JSON.stringify(other.map(editable).map(levelIn));
  const edited = !same(levels, base.levels);
  if (edited && !same(now.levels, base.levels) && !same(now.levels, levels)) {
    const text = _("Someone has saved another structure since you began this one. Saving yours replaces it.");
    await agreed(_("Replace the newer structure"), text, _("Replace it"));
  }
  const late = late_registration === base.late_registration ? {} : { late_registration };
  const saved = edited ? levels : now.levels;
  await commit("structure", { levels: saved, ...late }, () => {
    base = { levels: saved, late_registration };
    draft.set(null);
  });
}

function keepDraft() {
  const sheet = rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, box]) => [name, typedIn(box)])));
  draft.set({ base, sheet, late: lateBox.value });
  holder.toggleAttribute("data-unsaved", true);
}

/** @param {TypedRow} typed @returns {(typeof rows)[0]} */
function restored(typed) {
  const row = editable({ kind: "big_blind" in typed ? "level" : "break", minutes: 0 });
  for (const [name, box] of Object.entries(row)) retype(box, typed[name]);
  return row;
}

/** Loads the draft, or else the saved structure, into the editor. The editor keeps its scroll position. */
async function load() {
  const [now, kept] = [await state(), draft.get()];
  base = kept?.base ?? { levels: now.levels, late_registration: now.settings.late_registration };
  rows = kept ? kept.sheet.map(restored) : now.levels.map(editable);
  const step = now.status === "running" ? readClock(now).step : 0;
  // A draft's rows need not line up with the saved ones.
  const sameBlinds = (/** @type {(typeof rows)[0]} */ row) =>
    row.big_blind?.value === String(now.levels[step - 1]?.big_blind);
  inPlay = kept ? rows.find(sameBlinds) : rows[step - 1];
  lateBox.value = kept?.late ?? String(base.late_registration ?? "");
  notice.hidden = !kept;
  holder.toggleAttribute("data-unsaved", Boolean(kept));
  draw();
}

function discard() {
  draft.set(null);
  return attempt(load);
}

page.changed = load;
for (const part of [holder, lateField]) part.addEventListener("input", keepDraft);

once(async () => {
  await load();
  const tools = buttons([
    [_("Presets…"), () => attempt(presets)],
    [_("Read a sheet…"), readASheet],
    [_("Level length…"), setMinutes],
  ]);
  return card(
    [_("Structure"), tools],
    nothing(_("Nothing changes until you save. The level in play keeps the time that it has left.")),
    notice,
    form({
      controls: [lateRegistration()],
      layout: [h(".fields.narrow", lateField), scrolling(holder)],
      submit: _("Save"),
      also: button(_("Save as a preset…"), keepAsPreset),
      run: store,
    }),
  );
});
