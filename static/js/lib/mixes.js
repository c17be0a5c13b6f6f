// A level of several games, as the whole room sees it. wording/mixes.py must agree.

import { gameName } from "./stakes.js";
import { facts } from "./ui/dom.js";
import { _, ngettext } from "./words.js";

/** @typedef {{name: string, stakes: import("./stakes.js").Stakes}} Group Games that are played for the same figures. */

const LONGEST_LIST = 36; // letters

/** Returns the names for several games at once, narrowest first. @returns {[string, (game: api.GameView) => boolean][]} */
const families = () => [
  [_("Stud games"), ({ family }) => family === "stud"],
  [_("Limit flop games"), ({ family, betting }) => betting === "limit" && family === "flop"],
  [_("Limit draw games"), ({ family, betting }) => betting === "limit" && family === "draw"],
  [_("Limit flop and draw games"), ({ family, betting }) => betting === "limit" && family !== "stud"],
  [_("No-limit games"), ({ betting }) => betting === "no_limit"],
  [_("Pot-limit games"), ({ betting }) => betting === "pot_limit"],
  [_("No-limit and pot-limit games"), ({ betting }) => betting !== "limit"],
];

/**
 * Lists the games. If that is long, and they are the whole of a family in this level, it names the family.
 * @param {string[]} games @param {string[]} all
 */
function nameFor(games, all) {
  const whole = families().find(([, has]) => String(all.filter((game) => has(facts.games[game]))) === String(games));
  const list = games.map(gameName).join(", ");
  return list.length > LONGEST_LIST && whole ? whole[0] : list;
}

/** Returns the games with those of equal figures together, in the order of play. @param {api.StoredStakes[]} games */
export function byFigures(games) {
  /** @type {Map<string, api.StoredStakes[]>} */
  const alike = new Map();
  for (const row of games) {
    const { small_blind, big_blind, ante, ante_kind, bring_in, small_bet, big_bet } = row;
    const figures = String([small_blind, big_blind, ante, ante_kind, bring_in, small_bet, big_bet]);
    alike.set(figures, [...(alike.get(figures) ?? []), row]);
  }
  return [...alike.values()];
}

/** Returns a level's games by their figures, each set under a short name. @param {Level} level @returns {Group[]} */
export function groupsOf({ games = [] }) {
  const ids = (/** @type {api.StoredStakes[]} */ rows) => rows.map((row) => row.game);
  return byFigures(games).map((rows) => ({ name: nameFor(ids(rows), ids(games)), stakes: rows[0] }));
}

/** @param {Level} level */
export const isMixed = (level) => (level.games?.length ?? 0) > 1;

/** Returns a structure's games, in the order in which they first come. @param {Level[]} levels */
export const gamesIn = (levels) => [...new Set(levels.flatMap(({ games = [] }) => games.map((row) => row.game)))];

/** Returns how a table goes through a level's games. @param {Heading} heading @returns {string} */
export function howGamesChange({ rotation, hands_per_game: hands }) {
  if (rotation === "orbit") return _("The game changes every orbit");
  if (rotation === "choice") {
    return hands
      ? ngettext("Dealer's choice, every hand", "Dealer's choice, every %(count)s hands", hands)
      : _("Dealer's choice, every orbit");
  }
  return hands
    ? ngettext("The game changes every hand", "The game changes every %(count)s hands", hands)
    : _("The floor changes the game");
}
