// The dialog that reads a structure from a file or pasted text.

import { byFigures, gamesIn, isMixed } from "../../../lib/mixes.js";
import { blindsOf, forcedBetsOf, gameName, kindOfStakes, stakesOf } from "../../../lib/stakes.js";
import { h, table } from "../../../lib/ui/dom.js";
import { field } from "../../../lib/ui/forms.js";
import { _, joined } from "../../../lib/words.js";
import { importing } from "../../shared/importing.js";
import { scrolling } from "../../shared/parts.js";
import { gameNames } from "./columns.js";
import { onlyGroupWithBlinds, withItsGames } from "./edits.js";

/** @typedef {import("./model.js").Sheet} Sheet */

/** Says what becomes of the editor's games. @param {Sheet} sheet @param {string[]} read The games in the file. */
function fateOfTheGames(sheet, read) {
  const leaving = sheet.games.filter((game) => !read.includes(game));
  const named = { games: gameNames(leaving) };
  if (!leaving.length) return null;
  if (read.length) return h("p.warnings.whole", _("These games will leave the editor: %(games)s.", named));
  if (onlyGroupWithBlinds(sheet)) return h("p.quiet", _("These will be the blinds of: %(games)s.", named));
  return h(
    "p.warnings.whole",
    _("The sheet has only blinds and antes, so these games will leave the editor: %(games)s.", named),
  );
}

/** Returns a line for each set of a level's games that have the same figures. @param {api.StoredStakes[]} games */
const linesOf = (games) =>
  byFigures(games).map((rows) => {
    const [row] = rows;
    const figures = joined([`${kindOfStakes(row)} ${stakesOf(row)}`, forcedBetsOf(row)]);
    return h("div", h("strong", rows.map(({ game }) => gameName(game)).join(", ")), h(".nowrap", figures));
  });

/** @param {Level[]} levels @param {boolean} withGames */
function previewOf(levels, withGames) {
  let count = 0;
  const stakes = withGames ? [_("Games and stakes")] : [_("Blinds"), _("Ante")];
  const figures = (/** @type {Level} */ level) =>
    level.games ? [h("div", linesOf(level.games))] : [blindsOf(level), forcedBetsOf(level)];
  const row = (/** @type {Level} */ level) => [
    ...(level.kind === "break" ? ["", _("Break"), ""].slice(0, stakes.length + 1) : [++count, ...figures(level)]),
    level.minutes,
    joined([level.colour_up && _("Colour-up"), level.note]),
  ];
  return scrolling(table([_("Level"), ...stakes, `#${_("Minutes")}`, _("Note")], levels.map(row)));
}

/** @param {Sheet} sheet @param {(levels: Level[]) => void} use */
export function readASheet(sheet, use) {
  importing({
    title: _("Read a structure sheet"),
    kind: "structure",
    submit: _("Put in the editor"),
    extras: [field({ name: "minutes", label: _("Minutes, where the sheet gives none"), kind: "int" })],
    preview: ({ levels }) => [
      fateOfTheGames(sheet, gamesIn(levels)),
      levels.some(isMixed) &&
        h("p.quiet", _("How often the game changes is not read. Set it under Games…, in the editor.")),
      previewOf(levels, gamesIn(levels).length > 0),
    ],
    apply: ({ levels }) => use(gamesIn(levels).length ? levels : withItsGames(sheet, levels)),
  });
}
