// The dialogs that choose a structure's games, and how they change.

import { gameName } from "../../../lib/stakes.js";
import { ask } from "../../../lib/ui/dialogs.js";
import { fill, h } from "../../../lib/ui/dom.js";
import { field, valuesOf } from "../../../lib/ui/forms.js";
import { _, joined, ngettext } from "../../../lib/words.js";
import { askBeforeEscape } from "../../shared/parts.js";
import { familyOf, groupCalled, groupName, groupOf } from "./columns.js";
import { gameInTurn, giveGames, isByLevel, isInTurn, isUniform } from "./edits.js";
import { gameList } from "./game-list.js";
import { copyOf, levelsOf, same } from "./model.js";

/** @typedef {import("./model.js").Sheet} Sheet */
/** @typedef {"hands" | "orbit" | "level" | "choice" | "floor"} Change */

const USUAL_HANDS = 8;
const MOST_HANDS = 100;
/** @type {Record<Change, string>} */
const CHANGES = {
  hands: _("Every so many hands"),
  orbit: _("Every orbit"),
  level: _("Every level"),
  choice: _("By the dealer's choice"),
  floor: _("When the floor says"),
};

/** @param {Sheet} sheet @returns {Change} */
function changeOf(sheet) {
  if (isByLevel(sheet)) return "level";
  const { rotation, hands_per_game: hands } = sheet.rules;
  return rotation === "hands" && !hands ? "floor" : /** @type {Change} */ (rotation);
}

/** Says how the game changes, or returns "" if it never does. @param {Sheet} sheet */
export function changeInWords(sheet) {
  if (sheet.games.length < 2) return "";
  const [change, hands] = [changeOf(sheet), sheet.rules.hands_per_game];
  const counted = hands && ngettext("Every hand", "Every %(count)s hands", hands);
  if (change === "choice") return joined([CHANGES.choice, counted || CHANGES.orbit]);
  return (change === "hands" && counted) || CHANGES[change];
}

/** @param {string} level Its name. @param {string[]} current @param {(games: string[]) => void} use */
export function chooseForALevel(level, current, use) {
  const games = [...current];
  const spec = { layout: gameList(games), submit: _("Put in the editor"), look: "wide anchored" };
  ask(_("%(level)s: games", { level }), spec, () => use(games));
}

/**
 * Returns a choice of columns for each game that has relatives in the mix.
 * @param {Sheet} next Its groups are changed in place.
 */
function groupChoices(next) {
  return next.games.map((game) => {
    const family = familyOf(game);
    const own = groupOf(next, game);
    const relatives = next.games.filter((other) => familyOf(other) === family);
    if (relatives.length < 2) return null;
    const groups = [...new Set([...relatives.map((_game, i) => groupCalled(family, i + 1)), own])];
    const options = groups.map((group) => h("option", { selected: group === own }, groupName(group)));
    const select = /** @type {HTMLSelectElement} */ (h("select", options));
    select.addEventListener("change", () => {
      next.groups[game] = groups[select.selectedIndex];
    });
    return h("label.field", _("Columns for %(game)s", { game: gameName(game) }), select);
  });
}

/** @param {Change} change @param {number | null} hands */
function rotationFor(change, hands) {
  if (change === "hands" && hands === null) throw new Error(_("Say how many hands of each game are dealt."));
  if (hands !== null && (hands < 1 || hands > MOST_HANDS)) {
    throw new Error(_("Hands of each game: write a number from 1 to %(most)s.", { most: MOST_HANDS }));
  }
  return { rotation: change === "orbit" || change === "choice" ? change : "hands", hands_per_game: hands };
}

/** Asks for the games of every level. @param {Sheet} sheet It is left as it is. @param {(next: Sheet) => void} use */
export function chooseGames(sheet, use) {
  const next = copyOf(sheet);
  const rotates = sheet.games.length > 1 || changeOf(sheet) !== "floor";
  /** @type {Control[]} */
  const [change, hands, ...ticks] = [
    {
      name: "change",
      label: _("The game changes"),
      kind: "choice",
      choices: Object.entries(CHANGES),
      value: rotates ? changeOf(sheet) : "hands",
    },
    {
      name: "hands",
      label: _("Hands of each game"),
      kind: "int",
      value: sheet.rules.hands_per_game ?? (changeOf(sheet) === "choice" ? undefined : USUAL_HANDS),
      hint: _("Blank: an orbit."),
    },
    { name: "limitAntes", label: _("Limit games with blinds have an ante too"), kind: "bool", value: sheet.limitAntes },
    { name: "perLevel", label: _("Choose the games level by level"), kind: "bool", value: sheet.perLevel },
  ];
  const handsField = field(hands);
  const rotation = h(".fields", field(change), handsField);
  const columns = h(".fields");
  const levelling = h("p.warnings", _("The levels differ in their games now. This makes them all follow the list."));
  const irregular = !isUniform(sheet) && !isInTurn(sheet);
  /** @type {() => Change | null} */
  const chosen = () => (next.games.length > 1 ? valuesOf(rotation, [change]).change : null);
  const dealsAfresh = () => !same(next.games, sheet.games) || (chosen() === "level") !== isByLevel(sheet);

  function follow() {
    rotation.hidden = !chosen();
    handsField.hidden = chosen() !== "hands" && chosen() !== "choice";
    handsField.querySelector("small")?.toggleAttribute("hidden", chosen() !== "choice");
    levelling.hidden = !(irregular && dealsAfresh());
    fill(columns, groupChoices(next));
  }

  function apply(/** @type {Json} */ { limitAntes, perLevel }) {
    const how = chosen();
    if (how) Object.assign(next.rules, rotationFor(how, handsField.hidden ? null : valuesOf(rotation, [hands]).hands));
    Object.assign(next, { limitAntes, perLevel });
    for (const [i, row] of levelsOf(next).entries()) {
      const dealt = how === "level" ? [gameInTurn(next, i)] : next.games;
      giveGames(next, row, dealsAfresh() ? dealt : row.games, sheet);
    }
    use(next);
  }

  const apart = Object.values(sheet.groups).some((group) => !group.endsWith("-1"));
  const unusual = h(
    "details",
    { open: apart || sheet.limitAntes },
    h("summary", _("Stakes that differ")),
    h(".stack", columns, h("", ticks.map(field))),
  );
  const list = gameList(next.games, () => {
    asking.toggleAttribute("data-unsaved", true);
    follow();
  });
  rotation.addEventListener("change", follow);
  follow();
  const layout = [list, rotation, levelling, unusual];
  const asking = ask(
    _("Games"),
    { controls: ticks, layout, submit: _("Put in the editor"), look: "wide anchored" },
    apply,
  );
  askBeforeEscape(asking);
}
