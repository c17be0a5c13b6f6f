// A structure as it is typed: one row a level or break. It is plain data, so a draft or an undo is a copy of it.

import { gamesIn } from "../../../lib/mixes.js";
import { _, parse } from "../../../lib/words.js";
import { familyOf, figuresOf, grouped, groupOf, groupsOf, isNeeded, PLAIN } from "./columns.js";

/** @typedef {import("./columns.js").Group} Group */
/** @typedef {import("./columns.js").Figure} Figure */
/** @typedef {Partial<Record<Figure, string>>} Figures */
/** @typedef {Partial<Record<Group, Figures>>} Stakes */
/** @typedef {{rotation: string, hands_per_game: number | null, dead_button_ante: string}} Rules */

/**
 * @typedef {object} Row
 * @property {string} kind
 * @property {string} minutes
 * @property {boolean} colour_up
 * @property {string} note
 * @property {string[]} games
 * @property {Stakes} stakes What is typed in each group that its games need. A break has none.
 * @property {number} [step] Its place in the saved structure.
 */

/**
 * @typedef {object} Sheet
 * @property {Row[]} rows
 * @property {string[]} games In the order of play.
 * @property {Record<string, Group>} groups The columns that each game takes its stakes from.
 * @property {boolean} limitAntes Whether the limit games with blinds have columns for an ante.
 * @property {boolean} perLevel Whether each level's games are offered even while all have the same.
 * @property {Rules} rules The settings that are saved with it.
 */

/** @template T @param {T} value @returns {T} */
export const copyOf = (value) => JSON.parse(JSON.stringify(value));

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Sheet} sheet */
export const levelsOf = (sheet) => sheet.rows.filter((row) => row.kind === "level");

/** @param {Level[]} levels @param {Rules} rules @returns {Sheet} */
export function sheetOf(levels, { rotation, hands_per_game, dead_button_ante }) {
  const games = gamesIn(levels);
  const limitAntes = levels.some((level) => level.games?.some((row) => familyOf(row.game) === "limit" && row.ante));
  const columns = { groups: grouped(games, levels), limitAntes };
  const rows = levels.map((level) => rowOf(columns, level));
  return { rows, games, ...columns, perLevel: false, rules: { rotation, hands_per_game, dead_button_ante } };
}

/** @param {Pick<Sheet, "groups" | "limitAntes">} columns @param {Level} level @returns {Row} */
export function rowOf(columns, { kind, minutes, colour_up = false, note = "", games = [], ...blinds }) {
  /** @type {Stakes} */
  const stakes = {};
  /** @type {(group: Group, stored: Partial<api.StoredStakes>) => void} */
  const take = (group, stored) => {
    const typed = figuresOf(columns, group).map((figure) => [figure, String(stored[figure] ?? nothingIn(figure))]);
    stakes[group] = Object.fromEntries(typed);
  };
  for (const row of games) take(groupOf(columns, row.game), row);
  if (kind === "level" && !games.length) take(PLAIN, blinds);
  return { kind, minutes: String(minutes), colour_up, note, games: games.map((row) => row.game), stakes };
}

/** @param {Figure} figure */
const nothingIn = (figure) => (figure === "ante_kind" ? "big_blind" : 0);

/** Returns what a box holds as a number, or null. @param {string | undefined} typed */
export const numberIn = (typed) => parse(typed ?? "", 0);

/** Returns the levels and breaks, as commands take them. Check `faultOf` first. @param {Sheet} sheet */
export const levelsIn = (sheet) => sheet.rows.map((row) => levelIn(sheet, row));

/** @param {Sheet} sheet @param {Row} row @returns {Level} */
function levelIn(sheet, { kind, minutes, colour_up, note, games, stakes }) {
  const stored = (/** @type {Group} */ group) =>
    Object.fromEntries(
      figuresOf(sheet, group).map((figure) => {
        const typed = stakes[group]?.[figure];
        return [figure, (figure === "ante_kind" ? typed : numberIn(typed)) ?? nothingIn(figure)];
      }),
    );
  const step = { kind, minutes: numberIn(minutes) ?? 0, colour_up, note };
  if (kind === "break") return step;
  if (!games.length) return { ...step, ...stored(PLAIN) };
  return { ...step, games: games.map((game) => ({ game, ...stored(groupOf(sheet, game)) })) };
}

/** Returns the groups in which a row has boxes. @param {Sheet} sheet @param {Row} row */
export const groupsIn = (sheet, row) => (row.kind === "break" ? [] : groupsOf(sheet, row.games));

/**
 * Says what is wrong with what a box holds, or returns "". A box with no group is a row's minutes.
 * @param {string} typed @param {string} label @param {Group} [group] @param {Figure} [figure]
 */
export function faultOf(typed, label, group, figure) {
  if (!typed.trim()) return !group || !figure || isNeeded(group, figure) ? _("%(label)s is missing.", { label }) : "";
  return numberIn(typed) === null ? _("%(label)s: write a number like %(example)s.", { label, example: 1250 }) : "";
}
