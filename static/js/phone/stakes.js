// The stakes on a phone: of the level in play, and of every level.

import { gamesIn, groupsOf, howGamesChange, isMixed } from "../lib/mixes.js";
import { blindsOf, forcedBetsOf, gameName, kindOfStakes, leadingStakes, onlyGame, stakesOf } from "../lib/stakes.js";
import { h, table } from "../lib/ui/dom.js";
import { _, joined, number } from "../lib/words.js";

/** @param {import("../lib/mixes.js").Group} group */
const groupLines = ({ name, stakes }) =>
  h(
    ".group",
    name && h("p.games", name),
    h("p", `${kindOfStakes(stakes)} `, h("b.blinds", stakesOf(stakes))),
    h("small.blinds", forcedBetsOf(stakes)),
  );

/** @param {api.PhoneView} board @param {Level} level */
export function stakesNow(board, level) {
  if (isMixed(level)) return [h("p.quiet", howGamesChange(board)), h(".groups", groupsOf(level).map(groupLines))];
  const row = leadingStakes(level);
  return [
    level.games && h("p.games", joined([onlyGame(level), kindOfStakes(row)])),
    h("p.stakes", stakesOf(row)),
    h("p", forcedBetsOf(row)),
  ];
}

/** @param {Level} level */
const anteCell = ({ ante, ante_kind: kind }) => [
  ante ? number(ante) : "–",
  kind === "button" && Boolean(ante) && h("small", ` ${_("button")}`),
];

/** Returns the structure, with one row for each level or break. @param {api.PhoneView} board */
export function structure({ levels }) {
  let count = 0;
  if (!levels.some((level) => level.games)) {
    const rows = levels.map((row) =>
      row.kind === "break"
        ? ["", row.note || _("Break"), "", row.minutes]
        : [++count, h("span.blinds", blindsOf(row)), anteCell(row), row.minutes],
    );
    return table([_("Level"), _("Blinds"), `#${_("Ante")}`, `#${_("Min")}`], rows);
  }
  const stakes = (/** @type {Level} */ level) =>
    (level.games ? groupsOf(level) : [{ name: "", stakes: level }]).map(groupLines);
  const rows = levels.map((row) =>
    row.kind === "break" ? ["", row.note || _("Break"), row.minutes] : [++count, stakes(row), row.minutes],
  );
  return [
    levels.some(isMixed) &&
      h("p.quiet.games-played", _("Games: %(games)s", { games: gamesIn(levels).map(gameName).join(", ") })),
    table([_("Level"), _("Stakes"), `#${_("Min")}`], rows),
  ];
}
