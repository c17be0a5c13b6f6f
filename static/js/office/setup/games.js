// What a structure's games mean for its event's settings.

import { isMixed } from "../../lib/mixes.js";
import { gameName } from "../../lib/stakes.js";
import { facts } from "../../lib/ui/dom.js";
import { _, listed } from "../../lib/words.js";

/** Returns the names of the games' settings that make a difference to these levels. @param {Level[]} levels */
export function gameSettingsFor(levels) {
  const rotates = levels.some(isMixed);
  const stakes = levels.flatMap((level) => [level, ...(level.games ?? [])]);
  const buttonAnte = stakes.some((row) => row.ante_kind === "button");
  return [...(rotates ? ["rotation", "hands_per_game"] : []), ...(buttonAnte ? ["dead_button_ante"] : [])];
}

/** Returns the most players that a game can be dealt to. @param {string} game */
export const mostOf = (game) => facts.games[game].most_players;

/**
 * Says which games cannot be dealt to a full table, or returns "" if all can.
 * @param {string[]} games @param {{table_size: number, final_table_size: number}} sizes
 */
export function tooManySeats(games, { table_size, final_table_size }) {
  const limits = [...new Set(games.map(mostOf))].filter((most) => most < Math.max(table_size, final_table_size));
  if (!limits.length) return "";
  const seats =
    table_size > Math.min(...limits)
      ? _("Tables here seat %(table_size)s.", { table_size })
      : _("The final table seats %(final_table_size)s.", { final_table_size });
  const sentences = limits.map((most) => {
    const names = listed(games.filter((game) => mostOf(game) === most).map(gameName));
    return _("%(games)s can be dealt to at most %(most)s players.", { games: names, most });
  });
  return [...sentences, seats].join(" ");
}
