// The editor for levels, breaks and games. It works during play.

import { readClock } from "../../lib/clock.js";
import { attempt, page } from "../../lib/net/commands.js";
import { agreed, ask, buttons, toast } from "../../lib/ui/dialogs.js";
import { button, byId, h, paint } from "../../lib/ui/dom.js";
import { changedIn, field, form, valuesOf } from "../../lib/ui/forms.js";
import { _ } from "../../lib/words.js";
import { commit, draftOf, restoredNotice } from "../shared/drafts.js";
import { card, nothing, once, scrolling, state } from "../shared/parts.js";
import { listPresets, savePreset } from "../shared/presets.js";
import { gameSettingsFor, tooManySeats } from "./games.js";
import { deadButtonAnte, lateRegistration } from "./options.js";
import { changeInWords, chooseGames } from "./sheet/choosing.js";
import { gameNames } from "./sheet/columns.js";
import { gameInTurn, giveGames, isByLevel, isInTurn } from "./sheet/edits.js";
import { drawGrid, requireFigures } from "./sheet/grid.js";
import { copyOf, levelsIn, levelsOf, same, sheetOf } from "./sheet/model.js";
import { readASheet } from "./sheet/reading.js";

/** @typedef {import("./sheet/model.js").Sheet} Sheet */
/** @typedef {Pick<Floor, "levels" | "late_registration"> & Pick<Sheet, "rules">} Saved */

const holder = h("");
const aboutTheGames = h(".stack");
const lateField = field(lateRegistration());
const lateBox = /** @type {HTMLInputElement} */ (lateField.querySelector("input"));
const payer = deadButtonAnte();
const payerField = field(payer);
const payerBox = /** @type {HTMLSelectElement} */ (payerField.querySelector("select"));
const notice = restoredNotice(discard);
/** @type {ReturnType<typeof draftOf<{base: Saved, sheet: Sheet, late: string}>>} */
const draft = draftOf("sheet");
/** @type {Saved} What was saved when this edit began. */
let base;
/** @type {Sheet} */
let sheet;
/** @type {Floor} The tournament when the page was last loaded. */
let event;
let stepInPlay = 0;

function draw() {
  drawGrid(holder, sheet, stepInPlay, changed);
  byId("main").classList.toggle("wide", Boolean(holder.querySelector(".mixed")));
  payerBox.selectedIndex = payer.choices?.findIndex(([value]) => value === sheet.rules.dead_button_ante) ?? 0;
  offerThePayer();
  const said = [gameNames(sheet.games), changeInWords(sheet), tooManySeats(sheet.games, event.settings)];
  const outOfTurn = isByLevel(sheet) && !isInTurn(sheet);
  aboutTheGames.hidden = !sheet.games.length;
  paint(aboutTheGames, [said, outOfTurn], () => [
    h("p.row", h("b", said[0]), said[1] && h("span.pill.rotation", said[1])),
    said[2] && h("p.warnings.whole", said[2]),
    outOfTurn &&
      h("p.row.spread.warnings", _("The levels do not take the games in turn."), button(_("Put in turn"), putInTurn)),
  ]);
}

function offerThePayer() {
  payerField.hidden = !gameSettingsFor(levelsIn(sheet)).includes(payer.name);
}

function changed() {
  draw();
  keepDraft();
}

/** @param {Sheet} next @param {string} [remark] */
function replaceWith(next, remark = "") {
  const before = sheet;
  const putBack = () => {
    sheet = before;
    changed();
  };
  sheet = next;
  changed();
  toast(`${_("It is in the editor, and not saved yet.")} ${remark}`.trim(), [[_("Undo"), putBack]]);
}

function putInTurn() {
  const next = copyOf(sheet);
  for (const [i, row] of levelsOf(next).entries()) giveGames(next, row, [gameInTurn(next, i)]);
  replaceWith(next);
}

/** @param {api.StructurePresetView} preset */
function usePreset(preset) {
  const usual = preset.table_size ? _("%(name)s is usually %(table_size)s-handed.", preset) : "";
  replaceWith(sheetOf(preset.levels, { ...sheet.rules, ...preset }), usual);
}

/** Returns the settings that make a difference to these levels. @param {Level[]} levels */
const rulesFor = (levels) =>
  Object.fromEntries(Object.entries(sheet.rules).filter(([name]) => gameSettingsFor(levels).includes(name)));

const keepAsPreset = () =>
  ask(_("Save as a preset"), { controls: [{ name: "name", label: _("Name"), required: true }] }, ({ name }) => {
    requireFigures();
    const levels = levelsIn(sheet);
    return savePreset("structures", name, { levels, ...rulesFor(levels) });
  });

const setMinutes = () =>
  ask(
    _("Set every level's length"),
    { controls: [{ name: "minutes", label: _("Minutes"), kind: "int", required: true }] },
    ({ minutes }) => {
      for (const row of levelsOf(sheet)) row.minutes = String(minutes);
      changed();
    },
  );

/** Whether two structures are played alike, however they are written. @param {Level[]} one @param {Level[]} other */
const alike = (one, other) => same(levelsIn(sheetOf(one, sheet.rules)), levelsIn(sheetOf(other, sheet.rules)));

/** Sends only what was changed here, and asks before it replaces what was saved elsewhere. @param {Json} values */
async function store({ late_registration }) {
  requireFigures();
  const [levels, now] = [levelsIn(sheet), await state()];
  const edited = !alike(levels, base.levels);
  if (edited && !alike(now.levels, base.levels) && !alike(now.levels, levels)) {
    const text = _("Someone has saved another structure since you began this one. Saving yours replaces it.");
    await agreed(_("Replace the newer structure"), text, _("Replace it"));
  }
  const saved = edited ? levels : now.levels;
  /** @type {Json} */
  const settings = { late_registration, ...sheet.rules };
  const names = changedIn({ late_registration: base.late_registration, ...base.rules }, settings);
  // These two mean something only together, and a mix that replaces another's takes its own rotation along.
  const rotation = ["rotation", "hands_per_game"];
  const replacesAMix = edited && !alike(now.levels, base.levels);
  if (replacesAMix || rotation.some((name) => names.includes(name))) names.push(...rotation);
  await commit("structure", { levels: saved, ...Object.fromEntries(names.map((n) => [n, settings[n]])) }, () => {
    base = { levels: saved, late_registration, rules: { ...sheet.rules } };
    draft.set(null);
  });
}

function keepDraft() {
  draft.set({ base, sheet, late: lateBox.value });
  holder.toggleAttribute("data-unsaved", true);
}

/** Loads the draft, or else the saved structure, into the editor. The editor keeps its scroll position. */
async function load() {
  event = await state();
  const kept = draft.get();
  const saved = sheetOf(event.levels, event.settings);
  for (const [i, row] of saved.rows.entries()) row.step = i + 1;
  const { late_registration } = event.settings;
  base = kept?.base ?? { levels: event.levels, late_registration, rules: { ...saved.rules } };
  sheet = kept?.sheet ?? saved;
  // A draft's rows know their places only in the structure that it began from.
  stepInPlay = event.status === "running" && base.levels.length === event.levels.length ? readClock(event).step : 0;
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
payerBox.addEventListener("input", () => Object.assign(sheet.rules, valuesOf(payerField, [payer])));
holder.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && offerThePayer());
for (const part of [holder, lateField, payerField]) part.addEventListener("input", keepDraft);

once(async () => {
  await load();
  const tools = buttons([
    [_("Presets…"), () => attempt(() => listPresets(_("Presets"), "structures", usePreset))],
    [_("Read a sheet…"), () => readASheet(sheet, (levels) => replaceWith(sheetOf(levels, sheet.rules)))],
    [_("Level length…"), setMinutes],
    [_("Games…"), () => chooseGames(sheet, replaceWith)],
  ]);
  return card(
    [_("Structure"), tools],
    nothing(_("Nothing changes until you save. The level in play keeps the time that it has left.")),
    notice,
    aboutTheGames,
    form({
      controls: [lateRegistration()],
      layout: [h(".row.beside", h(".fields.narrow", lateField), payerField), scrolling(holder)],
      submit: _("Save"),
      also: button(_("Save as a preset…"), keepAsPreset),
      run: store,
    }),
  );
});
