// A new tournament in one form, from a preset or from an earlier event.

import { instantAt } from "../../lib/days.js";
import { gamesIn } from "../../lib/mixes.js";
import { get, post } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { facts, fill, h, kept, write } from "../../lib/ui/dom.js";
import { field, filledWith, form, valuesOf } from "../../lib/ui/forms.js";
import { _, dayAndTime, joined, parse } from "../../lib/words.js";
import { keepTyping, retype, typedIn } from "../shared/drafts.js";
import { card, once } from "../shared/parts.js";
import { ruleIn, ruleInWords } from "../shared/payout-rule.js";
import { gamePreset } from "../shared/presets.js";
import { checkTheStart, currency, expected, oneOf, room, startsAt, tableSize, usualCurrency } from "./arrangements.js";
import { gameSettingsFor, mostOf, tooManySeats } from "./games.js";
import { controlsOf, FLOOR, flattened, GAMES, nested, purchases, requireChips, SHOT_CLOCK, STAKES } from "./options.js";

/** @typedef {import("../shared/drafts.js").Box} Box */
/**
 * @typedef {Partial<api.SettingsView & Pick<Floor, "levels" | "currency" | "name">>} Start What the form starts from.
 */

/** @type {Control} */
const KEEP_RULE = { name: "keep_rule", label: _("Keep its payout rule"), kind: "bool", value: true, hint: " " };
/** @type {Map<number | string, Start>} */
const known = new Map();

/** Returns the values that make an event like this one. @param {number} id @returns {Promise<Start>} */
async function like(id) {
  if (!known.has(id)) {
    const { settings, levels, currency, name } = await get(`/tournaments/${id}`);
    known.set(id, { ...settings, levels, currency, name });
  }
  return known.get(id) ?? {};
}

/** @param {api.StructurePresetView} preset */
const fromPreset = (preset) => /** @type {Start} */ ({ ...preset, name: "" });

/** @param {api.ListedGamePresetView} listed @returns {Promise<Start>} */
async function fromGamePreset(listed) {
  if (!known.has(listed.key)) known.set(listed.key, fromPreset(await gamePreset(listed)));
  return known.get(listed.key) ?? {};
}

/** @param {api.RoomView[]} rooms @returns {Control[]} */
const inARoom = (rooms) => [
  room(rooms),
  { name: "table_numbers", label: _("Begin on tables"), kind: "ints", hint: _("Blank: the lowest that are free.") },
];

/** @param {api.RoomView[]} rooms @param {Control} flightOf @returns {Control[]} */
const basics = (rooms, flightOf) => [
  { name: "name", label: _("Name"), required: true },
  startsAt(),
  expected(),
  tableSize(),
  {
    name: "tables",
    label: _("Tables to open"),
    kind: "int",
    hint: _("Blank: enough for all. More open as they fill, until the start."),
  },
  ...controlsOf(FLOOR, true),
  currency(facts.venue_currency),
  ...controlsOf(STAKES, true),
  ...(rooms.length ? inARoom(rooms) : []),
  ...(flightOf.choices?.[1] ? [flightOf] : []),
];

/** Returns an evening start on the day that a calendar has asked for, if any. */
function dayAskedFor() {
  const day = new URLSearchParams(location.search).get("day") ?? "";
  return /^20\d\d-\d\d-\d\d$/.test(day) && Date.parse(day) ? instantAt(`${day}T19:00`) : null;
}

/** A season's nights often share a name. @param {api.ListedTournamentView} event @param {api.ListedTournamentView[]} events */
function asEarlier(event, events) {
  const hasANamesake = events.some(({ id, name }) => name === event.name && id !== event.id);
  return joined([_("As %(name)s", event), hasANamesake && dayAndTime(event.starts_at ?? event.created_at)]);
}

/** @param {Control[]} controls */
const fields = (controls) => h(".fields", controls.map(field));

/**
 * @param {api.PresetsView} presets @param {api.RoomView[]} rooms
 * @param {api.ListedTournamentView[]} events
 */
async function creating({ structures, games }, rooms, events) {
  const usual = { table_size: 9, late_registration: 6, hold_until_closed: true };
  const house = { ...usual, currency: usualCurrency(), room: rooms[0]?.id, starts_at: dayAskedFor() };
  /** @type {[() => Promise<Start>, string][]} */
  const starts = structures.map((preset) => [async () => fromPreset(preset), preset.name]);
  for (const listed of games) starts.push([() => fromGamePreset(listed), listed.name]);
  for (const event of events) starts.push([() => like(event.id), asEarlier(event, events)]);
  const mains = events.filter((event) => event.status === "registering" && !event.flight_of);
  /** @type {Control[]} */
  const [from, flightOf] = [
    { name: "from", label: _("Start from"), kind: "choice", choices: starts, value: starts[1][0] },
    { name: "flight_of", label: _("A starting flight of"), kind: "choice", choices: oneOf(mains, _("Nothing")) },
  ];
  const first = basics(rooms, flightOf);
  const moreStakes = [controlsOf(STAKES, false), ...purchases()];
  const advanced = controlsOf(FLOOR, false);
  const shotClock = controlsOf(SHOT_CLOCK, false);
  const ofGames = controlsOf(GAMES, false);
  const controls = [first, ofGames, ...moreStakes, shotClock, advanced].flat();
  const gameFields = fields(ofGames);
  const crowding = h("p.warnings.whole", { role: "status", hidden: true });
  const keepRule = field(KEEP_RULE);
  const layout = [
    field(from),
    fields(first),
    gameFields,
    crowding,
    keepRule,
    h("details", h("summary", _("Bounties, rebuys and other stakes")), h(".stack", moreStakes.map(fields))),
    h("details", h("summary", _("Shot clock")), fields(shotClock)),
    h("details", h("summary", _("Advanced")), fields(advanced)),
  ];
  const element = form({ layout, submit: _("Create"), run: create });
  const { typed, forget } = keepTyping(element, "new");
  const box = (/** @type {string} */ name) => /** @type {Box} */ (element.elements.namedItem(name));
  const chosen = () => valuesOf(element, mains.length ? [from, flightOf] : [from]);
  /** @type {Start & {currency: string}} */
  let start = house;
  /** @type {number | null} */
  let made = null;

  /** Fills in every box that nobody has typed in. */
  async function begin() {
    const asked = chosen();
    // A flight is played for the same stakes as its main event.
    const main = asked.flight_of && { ...(await like(asked.flight_of)), guarantee: 0, size_steps: [] };
    const [source, now] = [await asked.from(), chosen()];
    if (now.from !== asked.from || now.flight_of !== asked.flight_of) return;
    const last = [...typed.keys()].filter((name) => name in asked).pop();
    start = last === "from" ? { ...house, ...main, ...source } : { ...house, ...source, ...main };
    facts.digits = facts.currencies[start.currency];
    for (const control of filledWith(controls, flattened(start))) {
      const fresh = /** @type {Box} */ (field(control).querySelector("[name]"));
      if (!typed.has(control.name)) retype(box(control.name), typedIn(fresh));
    }
    followTheCurrency();
    followTheStart();
    followTheGames();
  }

  /** Shows the games' settings that matter. A final table that suited the games at one size may not at another. */
  function followTheGames() {
    const levels = start.levels ?? [];
    const wanted = gameSettingsFor(levels);
    for (const { name } of ofGames) box(name).closest("label")?.toggleAttribute("hidden", !wanted.includes(name));
    gameFields.hidden = !wanted.length;
    const played = gamesIn(levels);
    const table_size = parse(box("table_size").value, 0) ?? 0;
    if (played.length && !typed.has("final_table_size")) {
      const noSeatToSpare = table_size >= Math.min(...played.map(mostOf));
      const final = table_size === start.table_size ? start.final_table_size : noSeatToSpare && table_size;
      box("final_table_size").value = String(final || "");
    }
    const said = tooManySeats(played, { table_size, final_table_size: parse(box("final_table_size").value, 0) ?? 0 });
    fill(crowding, said);
    crowding.hidden = !said;
  }

  /** A dated event takes its tables later. */
  function followTheStart() {
    for (const name of ["tables", "table_numbers"]) {
      box(name)
        ?.closest("label")
        ?.toggleAttribute("hidden", Boolean(box("starts_at").value));
    }
  }

  /** Returns the payout rule to keep. A flight has none, and amounts do not carry over to another currency. */
  function payoutRule() {
    if (chosen().flight_of) return {};
    return ruleIn(start, { withAmounts: box("currency").value === start.currency });
  }

  function followTheCurrency() {
    facts.digits = facts.currencies[box("currency").value];
    const words = ruleInWords(payoutRule(), box("currency").value);
    keepRule.hidden = !words;
    write(keepRule.querySelector("small") ?? keepRule, words);
  }

  async function create() {
    // The form stays on the screen while the desk loads, and a tap then must not make a second one.
    if (made === null) {
      await begin();
      const { keep_rule, tables, table_numbers, ...values } = valuesOf(element, [...controls, KEEP_RULE]);
      requireChips(values, [...typed.keys()]);
      await checkTheStart(values.starts_at);
      const first = { tables: tables ?? undefined, table_numbers: table_numbers?.length ? table_numbers : null };
      const reply = await post("/tournaments", {
        ...nested(values),
        ...(values.starts_at ? {} : first),
        levels: start.levels,
        payouts: keep_rule && !keepRule.hidden ? payoutRule() : null,
      });
      made = reply.id;
      kept.set("currency", values.currency);
      forget();
    }
    location.assign(`/event/${made}/desk`);
  }

  element.addEventListener("change", ({ target }) => {
    if (target === box("from") || target === box("flight_of")) attempt(begin);
    if (target === box("currency")) followTheCurrency();
    if (target === box("starts_at")) followTheStart();
  });
  element.addEventListener("input", ({ target }) => {
    if (target === box("table_size") || target === box("final_table_size")) followTheGames();
  });
  await begin();
  return element;
}

// Reload after the Back button, since the browser would restore the form that has made its tournament already.
addEventListener("pageshow", (event) => event.persisted && location.reload());

once(async () => {
  const [presets, { rooms }, { tournaments }] = await Promise.all([
    get("/presets"),
    get("/rooms"),
    get("/tournaments"),
  ]);
  return card(_("New tournament"), await creating(presets, rooms, tournaments));
});
