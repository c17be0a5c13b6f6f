// Which game a table plays. A tablet works it out for itself, so that it is right with no network.

import { readClock } from "./clock.js";
import { gameName } from "./stakes.js";
import { _ } from "./words.js";

/** @typedef {api.TurnView} Turn */
/** @typedef {{games: string[], by: string, hands: number | null}} Rotation */
/** @typedef {{last: Turn | null, stated: Turn | null}} Turns The hand in progress, and any word on the next. */

const [SHORT_HANDED, HANDS_SHORT_HANDED] = [3, 6];

/** Returns the rotation of the level in play. @param {Heading} heading @returns {Rotation} */
export function rotationOf(heading) {
  const games = readClock(heading).blinds.games ?? [];
  return { games: games.map((row) => row.game), by: heading.rotation, hands: heading.hands_per_game };
}

/** @param {{rotation?: api.RotationView | null}} table @returns {Turns} */
export const turnsOf = ({ rotation }) => ({
  last: rotation?.last ?? null,
  stated: rotation?.stated ? rotation.next : null,
});

/** @param {Rotation} rotation */
export const isChosen = ({ by, games }) => by === "choice" && games.length > 1;

/** Returns how many hands a game lasts, or null if no count ends it. @param {Rotation} rotation @param {number} players */
export function lengthOf({ games, by, hands }, players) {
  if (games.length < 2) return null;
  if (by === "hands" || (by === "choice" && hands)) return hands;
  return players > SHORT_HANDED ? players : HANDS_SHORT_HANDED;
}

/** Returns the game after this one. @param {Rotation} rotation @param {string} game */
export const following = ({ games }, game) => games[(games.indexOf(game) + 1) % games.length];

/**
 * Returns the next hand's turn. `Rotation.next` in rules/table/rotation.py must agree.
 * @param {Rotation} rotation @param {Turns} turns @param {number[]} seats Of the seated players, in order.
 * @returns {Turn | null}
 */
export function nextTurn(rotation, { last, stated }, seats) {
  const { games } = rotation;
  const counted = (/** @type {Omit<Turn, "of">} */ turn) => ({ ...turn, of: lengthOf(rotation, turn.players) });
  const chooser = isChosen(rotation) ? (seats.find((seat) => seat > (last?.chooser ?? 0)) ?? seats[0] ?? null) : null;
  const begin = (/** @type {string} */ game) => counted({ game, hand: 1, players: seats.length, chooser });
  if (!games.length) return null;
  if (stated && games.includes(stated.game)) return counted({ ...stated, players: stated.players || seats.length });
  if (!last || !games.includes(last.game)) return begin(games[0]);
  if (last.hand < (lengthOf(rotation, last.players) ?? Infinity)) return counted({ ...last, hand: last.hand + 1 });
  return begin(isChosen(rotation) ? last.game : following(rotation, last.game));
}

/** @param {{seat: number, state: string}[]} seats */
export const seatedIn = (seats) => seats.filter(({ state }) => state === "seated").map(({ seat }) => seat);

/**
 * Returns the game being played. A table that records no hands is taken to have followed any change.
 * @param {Table | api.PublicTableView} table @param {Heading} heading @param {boolean} tracked
 */
export function turnInProgress(table, heading, tracked) {
  const [rotation, turns] = [rotationOf(heading), turnsOf(table)];
  const stands = turns.last && rotation.games.includes(turns.last.game) && !turns.stated;
  return table.last && (tracked || stands) ? turns.last : nextTurn(rotation, turns, seatedIn(table.seats));
}

/** Returns words such as "Razz, hand 3 of 8". @param {Turn} turn @returns {string} */
export const turnInWords = (turn) =>
  turn.of ? _("%(game)s, hand %(hand)s of %(of)s", { ...turn, game: gameName(turn.game) }) : gameName(turn.game);
