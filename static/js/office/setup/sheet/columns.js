// The groups of columns in a sheet. Games of one family share a group, so that their stakes are typed once a level.

import { gameName } from "../../../lib/stakes.js";
import { facts } from "../../../lib/ui/dom.js";
import { _, joined } from "../../../lib/words.js";

/** @typedef {"plain" | "limit" | "stud" | "big"} Family "big" is no-limit and pot-limit. "plain" names no game. */
/** @typedef {`${Family}-${number}`} Group A family has more than one only if its games' stakes differ. */
/** @typedef {Exclude<keyof api.StoredStakes, "game">} Figure */
/** @typedef {import("./model.js").Sheet} Sheet */

/** @type {Group} */
export const PLAIN = "plain-1";

/** @type {Figure[]} */
const ANTE = ["ante", "ante_kind"];
/** @type {Record<Family, Figure[]>} In the order of the sheet. */
const FIGURES = {
  plain: ["small_blind", "big_blind", ...ANTE],
  limit: ["small_blind", "big_blind", "small_bet", "big_bet"],
  stud: ["ante", "bring_in", "small_bet", "big_bet"],
  big: ["small_blind", "big_blind", ...ANTE],
};

/** @type {Record<Figure, string>} */
export const FIGURE_NAMES = {
  small_blind: _("Small blind"),
  big_blind: _("Big blind"),
  ante: _("Ante"),
  ante_kind: _("Ante paid by"),
  bring_in: _("Bring-in"),
  small_bet: _("Small bet"),
  big_bet: _("Big bet"),
};

/** @param {string} game @returns {Family} */
export function familyOf(game) {
  const { family, betting } = facts.games[game];
  if (family === "stud") return "stud";
  return betting === "limit" ? "limit" : "big";
}

/** @param {Group} group */
export const familyIn = (group) => /** @type {Family} */ (group.split("-")[0]);

/** @param {Family} family @param {number} number @returns {Group} */
export const groupCalled = (family, number) => `${family}-${number}`;

/** @param {Pick<Sheet, "groups">} sheet @param {string} game */
export const groupOf = (sheet, game) => sheet.groups[game] ?? groupCalled(familyOf(game), 1);

/** Returns the groups that these games need, from left to right. @param {Sheet} sheet @param {string[]} games */
export const groupsOf = (sheet, games) => inOrder(games.length ? games.map((game) => groupOf(sheet, game)) : [PLAIN]);

/** @param {Group[]} groups */
export function inOrder(groups) {
  const place = (/** @type {Group} */ group) => Object.keys(FIGURES).indexOf(familyIn(group));
  return [...new Set(groups)].sort((a, b) => place(a) - place(b) || a.localeCompare(b));
}

/** @param {Pick<Sheet, "limitAntes">} sheet @param {Group} group */
export function figuresOf(sheet, group) {
  const family = familyIn(group);
  return family === "limit" && sheet.limitAntes ? [...FIGURES.limit, ...ANTE] : FIGURES[family];
}

/** Whether a figure's box may not be left blank. @param {Group} group @param {Figure} figure */
export function isNeeded(group, figure) {
  if (group === PLAIN) return figure === "big_blind";
  return familyIn(group) === "stud" || !ANTE.includes(figure);
}

/** @param {Group} group */
export function groupName(group) {
  const names = { plain: _("No game named"), limit: _("Limit"), stud: _("Stud"), big: _("No-limit and pot-limit") };
  const [name, number] = [names[familyIn(group)], group.split("-")[1]];
  return number === "1" ? name : _("%(name)s, set %(number)s", { name, number });
}

/** @param {string[]} games */
export const gameNames = (games) => joined(games.map(gameName));

/**
 * Returns each game's group. Games share one only if their stakes are the same in every level that has both.
 * @param {string[]} games @param {Level[]} levels
 */
export function grouped(games, levels) {
  const figures = /** @type {Figure[]} */ (Object.keys(FIGURE_NAMES));
  const stakes = levels.map(
    (level) => new Map(level.games?.map((row) => [row.game, figures.map((f) => row[f]).join()])),
  );
  /** @type {(one: string, other: string) => boolean} */
  const differ = (one, other) => stakes.some((of) => of.has(one) && of.has(other) && of.get(one) !== of.get(other));
  /** @type {Record<string, Group>} */
  const groups = {};
  for (const game of games) {
    const barred = games.filter((other) => differ(game, other)).map((other) => groups[other]);
    let number = 1;
    while (barred.includes(groupCalled(familyOf(game), number))) number += 1;
    groups[game] = groupCalled(familyOf(game), number);
  }
  return groups;
}
