// The dialog that reads a structure from a file or pasted text.

import { blindsOf, forcedBetsOf } from "../../../lib/stakes.js";
import { h, table } from "../../../lib/ui/dom.js";
import { field } from "../../../lib/ui/forms.js";
import { _, joined } from "../../../lib/words.js";
import { importing } from "../../shared/importing.js";
import { scrolling } from "../../shared/parts.js";
import { gameNames } from "./columns.js";
import { onlyGroupWithBlinds, withItsGames } from "./edits.js";

/** @typedef {import("./model.js").Sheet} Sheet */

/** Says what becomes of the editor's games, since only blinds and antes are read. @param {Sheet} sheet */
function fateOfTheGames(sheet) {
  const named = { games: gameNames(sheet.games) };
  if (!sheet.games.length) return null;
  if (onlyGroupWithBlinds(sheet)) return h("p.quiet", _("These will be the blinds of: %(games)s.", named));
  return h(
    "p.warnings.whole",
    _("Only blinds and antes are read, so these games will leave the editor: %(games)s.", named),
  );
}

/** @param {Level[]} levels */
function previewOf(levels) {
  let count = 0;
  const row = (/** @type {Level} */ level) => [
    ...(level.kind === "break" ? ["", _("Break"), ""] : [++count, blindsOf(level), forcedBetsOf(level)]),
    level.minutes,
    joined([level.colour_up && _("Colour-up"), level.note]),
  ];
  return scrolling(table([_("Level"), _("Blinds"), _("Ante"), `#${_("Minutes")}`, _("Note")], levels.map(row)));
}

/** @param {Sheet} sheet @param {(levels: Level[]) => void} use */
export function readASheet(sheet, use) {
  importing({
    title: _("Read a structure sheet"),
    kind: "structure",
    submit: _("Put in the editor"),
    extras: [field({ name: "minutes", label: _("Minutes, where the sheet gives none"), kind: "int" })],
    preview: ({ levels }) => [fateOfTheGames(sheet), previewOf(levels)],
    apply: ({ levels }) => use(withItsGames(sheet, levels)),
  });
}
