// Changes to a sheet's games and rows.

import { familyIn, groupOf, groupsOf } from "./columns.js";
import { copyOf, levelsOf, rowOf, same } from "./model.js";
import { suggested } from "./usual.js";

/** @typedef {import("./model.js").Sheet} Sheet */
/** @typedef {import("./model.js").Row} Row */

/** Whether every level has the same games, in the same order. @param {Sheet} sheet */
export const isUniform = (sheet) => levelsOf(sheet).every((row) => same(row.games, sheet.games));

/** Whether the game changes with the level. @param {Sheet} sheet */
export const isByLevel = (sheet) => sheet.games.length > 1 && levelsOf(sheet).every((row) => row.games.length === 1);

/** @param {Sheet} sheet @param {number} index Among the levels. */
export const gameInTurn = (sheet, index) => sheet.games[index % sheet.games.length];

/** Whether the levels take one game each, in the order of play. @param {Sheet} sheet */
export const isInTurn = (sheet) => levelsOf(sheet).every((row, i) => same(row.games, [gameInTurn(sheet, i)]));

/**
 * Gives a level these games. Each keeps the figures that it had, unless it has joined a group that has its own.
 * @param {Sheet} sheet @param {Row} row @param {string[]} games
 * @param {Pick<Sheet, "groups">} [earlier] The groups that the row's stakes were typed in, if those have changed.
 */
export function giveGames(sheet, row, games, earlier = sheet) {
  const figuresFor = (/** @type {import("./columns.js").Group} */ group) => {
    const sources = row.games.filter((game) => groupOf(sheet, game) === group).map((game) => groupOf(earlier, game));
    const source = sources.includes(group) ? group : (sources[0] ?? group);
    return copyOf(row.stakes[source] ?? suggested(row.stakes, group));
  };
  row.stakes = Object.fromEntries(groupsOf(sheet, games).map((group) => [group, figuresFor(group)]));
  row.games = [...games];
}

/** Gives one level its own games. @param {Sheet} sheet @param {Row} row @param {string[]} games */
export function setGamesOf(sheet, row, games) {
  giveGames(sheet, row, games);
  const played = levelsOf(sheet).flatMap((level) => level.games);
  sheet.games = [...new Set([...sheet.games, ...played])].filter((game) => played.includes(game));
  if (levelsOf(sheet).every((level) => same(level.games, games))) sheet.games = [...games];
  sheet.perLevel = true;
}

/** Returns a level to go after a row: like the one above, or with the next game in turn. @param {Sheet} sheet @param {number} at */
export function levelAfter(sheet, at) {
  const above = sheet.rows
    .slice(0, at + 1)
    .filter((row) => row.kind === "level")
    .pop();
  const like = above ?? levelsOf(sheet)[0] ?? rowOf(sheet, { kind: "level", minutes: 20, big_blind: 100 });
  /** @type {Row} */
  const row = { ...copyOf(like), note: "", colour_up: false, step: undefined };
  if (above && isByLevel(sheet)) giveGames(sheet, row, [gameInTurn(sheet, sheet.games.indexOf(above.games[0]) + 1)]);
  else if (!levelsOf(sheet).length) giveGames(sheet, row, sheet.games);
  return row;
}

/** Returns the one group that all the games share, if they do and it has blinds. @param {Sheet} sheet */
export function onlyGroupWithBlinds(sheet) {
  const [group, ...others] = groupsOf(sheet, sheet.games);
  return isUniform(sheet) && !others.length && familyIn(group) !== "stud" ? group : null;
}

/**
 * Returns levels that have only blinds as levels of the sheet's games, or as they are if blinds are not enough.
 * @param {Sheet} sheet @param {Level[]} levels @returns {Level[]}
 */
export function withItsGames(sheet, levels) {
  const group = onlyGroupWithBlinds(sheet);
  if (!group || !sheet.games.length) return levels;
  return levels.map((level) => {
    if (level.kind === "break") return level;
    const { small_blind, big_blind = 0, ante, ante_kind } = level;
    const limits = familyIn(group) === "limit" && { small_bet: big_blind, big_bet: 2 * big_blind };
    return {
      ...level,
      games: sheet.games.map((game) => ({ game, small_blind, big_blind, ante, ante_kind, ...limits })),
    };
  });
}
