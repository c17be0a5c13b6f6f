// The dialog that makes a league, or changes its rules.

import { get, post } from "../../lib/net/api.js";
import { ask, toast } from "../../lib/ui/dialogs.js";
import { h } from "../../lib/ui/dom.js";
import { changedIn, field, filledWith, valuesOf } from "../../lib/ui/forms.js";
import { _, folded } from "../../lib/words.js";
import { askBeforeEscape, save } from "../shared/parts.js";
import * as controls from "./controls.js";
import { preview } from "./preview.js";

const NEW = { public: true, source: "linear" };

/** @param {api.LeagueView} league */
const valuesIn = ({ name, qualifiers, least_events, qualifying_points, rules }) => ({
  ...rules,
  name,
  qualifiers,
  least_events,
  qualifying_points,
  source: rules.preset ?? (rules.table ? "table" : "formula"),
});

/** A weekly event that has been removed stays ticked, since its days still count. @param {number[]} chosen */
async function weeklyEvents(chosen) {
  const { schedules } = await get("/schedules");
  const removed = chosen.filter((id) => !schedules.some((one) => one.id === id));
  return [...schedules, ...removed.map((id) => ({ id, name: _("One that has been removed") }))];
}

/** Where the points come from: a preset, a table or a formula. A preset's formula is shown, to be changed. @param {Json} values */
function sourceOfPoints(values) {
  const hint = _("n is the number of players, r the place and nh the knockouts. The manual has every name.");
  const [source, table, formula, ofSeason] = filledWith(
    [
      { name: "source", label: _("Points"), kind: "choice", choices: controls.sources() },
      controls.pointsByPlace(),
      controls.formula({ name: "formula", label: _("Formula"), hint }),
      controls.seasonFormula(),
    ],
    values,
  );
  const [choice, tableField, formulaField, seasonField] = [source, table, formula, ofSeason].map(field);
  const [formulaBox, seasonBox] = [formulaField, seasonField].map(
    (label) => /** @type {HTMLTextAreaElement} */ (label.querySelector("textarea")),
  );
  const select = /** @type {HTMLSelectElement} */ (choice.querySelector("select"));
  const chosen = () => valuesOf(choice, [source]).source;
  const isPreset = () => !["table", "formula"].includes(chosen());
  const arrange = () => {
    tableField.hidden = chosen() !== "table";
    formulaField.hidden = !tableField.hidden;
  };
  let presetsOwn = values.preset ? values.season_formula : ""; // it leaves with its preset
  select.addEventListener("input", () => {
    const inUse = chosen() === "formula" && presetsOwn === values.season_formula; // not one that was only passed
    if (!inUse && seasonBox.value === presetsOwn) seasonBox.value = "";
    arrange();
  });
  for (const box of [formulaBox, seasonBox]) {
    box.addEventListener("input", () => {
      if (isPreset()) select.selectedIndex = select.length - 1;
    });
  }
  arrange();
  choice.classList.add("whole");
  return {
    fields: [choice, tableField, formulaField],
    seasonField,
    read() {
      const own = seasonBox.value === presetsOwn ? "" : seasonBox.value;
      if (isPreset()) return { preset: chosen(), ...(own && { season_formula: own }) };
      const points = chosen() === "table" ? valuesOf(tableField, [table]) : { formula: formulaBox.value };
      return { ...points, season_formula: seasonBox.value };
    },
    /** @param {api.PreviewView} found */
    follow(found) {
      if (chosen() !== "formula") formulaBox.value = found.formula;
      if (!isPreset() || (seasonBox.value && seasonBox.value !== presetsOwn)) return;
      presetsOwn = found.season_formula;
      seasonBox.value = presetsOwn;
      if (presetsOwn) seasonField.closest("details")?.setAttribute("open", "");
    },
  };
}

/** Days with nothing ticked would take no event, and both kinds of tick would take every one. @param {HTMLElement} part */
function tickAsMeant(part) {
  const boxes = (/** @type {string} */ name) => [...part.querySelectorAll("input")].filter((box) => box.name === name);
  const [[every], weekly] = [boxes("by_dates"), boxes("schedules")];
  part.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    if (target === every) for (const box of weekly) box.checked &&= !every.checked;
    else if (weekly.some((box) => box.checked)) every.checked = false;
    else if (target.type === "date" && target.value) every.checked = true;
  });
  return part;
}

/** Two of one name could not be told apart where a fund is chosen. @param {string | null} name */
async function requireOwnName(name) {
  const { leagues } = await get("/leagues");
  if (leagues.some((one) => folded(one.name) === folded(name?.trim() ?? ""))) {
    throw new Error(_("There is a league called “%(name)s” already. Add its season or its year.", { name }));
  }
}

/** @param {api.LeagueView} [league] */
export async function editLeague(league) {
  const values = league ? valuesIn(league) : NEW;
  const weekly = await weeklyEvents(league?.rules.schedules ?? []);
  /** @type {Control[]} */
  const about = [
    { name: "name", label: _("Name"), required: true },
    { name: "public", label: _("Shown in public"), kind: "bool", hint: _("On screens, phones and the public page.") },
  ];
  const groups = [about, controls.bonuses(), controls.taking(weekly), controls.counting(), controls.ties()];
  const filled = [...groups, controls.qualifying()].map((group) => filledWith(group, values));
  const [named, bonuses, taking, counting, ties, qualifying] = filled.map((group) => group.map(field));
  const source = sourceOfPoints(values);
  /** @param {string} title @param {Child} fields */
  const part = (title, fields, open = false) => h("details", { open }, h("summary", title), h(".fields", fields));
  const points = h(".stack", h(".fields", named), h(".fields", source.fields, bonuses));
  const season = h(
    ".stack",
    tickAsMeant(part(_("Events that count by themselves"), taking, !league)),
    part(_("Results that count"), [counting, source.seasonField], Boolean(league?.rules.season_formula)),
    part(_("Ties"), ties),
    part(_("Qualifying for a final"), qualifying),
  );
  const sample = preview(() => ({ ...source.read(), ...valuesOf(points, filled[1]) }), source.follow);
  const layout = h(".league-rules", points, sample.element, season);
  layout.addEventListener("input", () => sample.refresh());
  const [before, pointsBefore] = [valuesOf(layout, filled.flat()), JSON.stringify(source.read())];

  /** Only what was changed is sent, so that it overwrites nobody else's edit. */
  async function run() {
    const [typed, pointsNow] = [valuesOf(layout, filled.flat()), source.read()];
    if (folded(typed.name ?? "") !== folded(league?.name ?? "")) await requireOwnName(typed.name);
    if (!league) {
      const made = await post("/leagues/save", { ...typed, ...pointsNow });
      return location.assign(`/house/league?id=${made.league}`);
    }
    const changed = Object.fromEntries(changedIn(before, typed).map((name) => [name, typed[name]]));
    if (JSON.stringify(pointsNow) !== pointsBefore) Object.assign(changed, pointsNow);
    if (!Object.keys(changed).length) return toast(_("Nothing has changed."));
    await save("/leagues/save", { league: league.id, ...changed });
  }

  const spec = { layout, submit: league ? _("Save") : _("Create"), look: "wide" };
  askBeforeEscape(ask(league ? _("The league's rules") : _("New league"), spec, run));
  sample.refresh(0);
}
