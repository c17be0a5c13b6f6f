// The figures that usually go together. They are only offered: each is typed into its box, and can be typed over.

import { facts } from "../../../lib/ui/dom.js";
import { familyIn, figuresOf, inOrder, isNeeded } from "./columns.js";
import { copyOf, numberIn } from "./model.js";

/** @typedef {import("./columns.js").Group} Group */
/** @typedef {import("./columns.js").Figure} Figure */
/** @typedef {import("./model.js").Stakes} Stakes */

/** @type {Figure[]} Each follows only from those before it, or from a group to its left. */
const DEPENDENCE = ["small_bet", "big_bet", "bring_in", "small_blind", "big_blind", "ante"];

/** @param {Stakes} stakes */
const groupsIn = (stakes) => inOrder(/** @type {Group[]} */ (Object.keys(stakes)));

/** @param {number | null} smallBet */
const rungFor = (smallBet) => facts.usual_stakes.filter((rung) => rung.small_bet <= (smallBet ?? 0)).pop();

/** Returns the small bet of the first limit or stud group, or else the one that suits the blinds. @param {Stakes} stakes */
function smallBetOf(stakes) {
  const all = groupsIn(stakes).map((group) => stakes[group] ?? {});
  const sizes = [...all.map((of) => numberIn(of.small_bet)), ...all.map((of) => 2 * (numberIn(of.big_blind) ?? 0))];
  return sizes.find(Boolean) ?? null;
}

/** Returns the figure that goes with the others in its row, or "". @param {Stakes} stakes @param {Group} group @param {Figure} figure */
function usual(stakes, group, figure) {
  const own = (/** @type {Figure} */ name) => numberIn(stakes[group]?.[name]);
  const limit = numberIn(stakes["limit-1"]?.small_bet);
  const big_bet = 2 * (own("small_bet") ?? 0);
  const stud = rungFor(own("small_bet"));
  const big = rungFor(limit ?? numberIn(stakes["stud-1"]?.small_bet));
  /** @type {Record<import("./columns.js").Family, Partial<Record<Figure, number | null>>>} */
  const figures = {
    plain: {},
    limit: { small_bet: own("big_blind"), big_bet },
    stud: { small_bet: limit, big_bet, ante: stud?.stud_ante, bring_in: stud?.bring_in },
    big: { small_blind: big?.small_blind, big_blind: big?.big_blind, ante: own("big_blind") },
  };
  return String(figures[familyIn(group)][figure] || "");
}

/**
 * Returns a row's stakes once one figure is retyped. Blank figures follow it. So do those to its right that were the
 * usual ones; those to its left have been passed, and so were meant.
 * @param {import("./model.js").Sheet} sheet @param {Stakes} before As they were when the typing began.
 * @param {Group} typedGroup @param {Figure} typedFigure @param {string} typed
 */
export function retyped(sheet, before, typedGroup, typedFigure, typed) {
  const now = copyOf(before);
  now[typedGroup] = { ...now[typedGroup], [typedFigure]: typed };
  const boxes = groupsIn(now).flatMap((group) => figuresOf(sheet, group).map((figure) => `${group} ${figure}`));
  const origin = boxes.indexOf(`${typedGroup} ${typedFigure}`);
  for (const group of groupsIn(now)) {
    for (const figure of DEPENDENCE) {
      const place = boxes.indexOf(`${group} ${figure}`);
      if (place < 0 || place === origin) continue;
      const held = before[group]?.[figure] ?? "";
      const [was, is] = [usual(before, group, figure), usual(now, group, figure)];
      const wasUsual = (held && String(numberIn(held))) === was;
      const follows = (wasUsual && place > origin) || (!held && isNeeded(group, figure));
      if (follows && is !== was) now[group] = { ...now[group], [figure]: is };
    }
  }
  return now;
}

/**
 * Returns figures for a group that a row did not have, in keeping with those that it had.
 * @param {Stakes} stakes @param {Group} group @returns {import("./model.js").Figures}
 */
export function suggested(stakes, group) {
  const family = familyIn(group);
  const alike = ["plain", "big"].includes(family) ? ["big", "plain"] : [family];
  const relative = groupsIn(stakes).find((other) => alike.includes(familyIn(other)));
  if (relative) return { ...stakes[relative] };
  const bet = smallBetOf(stakes) ?? 0;
  const rung = rungFor(bet);
  const limits = { small_bet: bet, big_bet: 2 * bet };
  const blinds = { small_blind: rung?.small_blind, big_blind: rung?.big_blind, ante: rung?.big_blind };
  const figures = {
    plain: blinds,
    limit: { small_blind: Math.ceil(bet / 2), big_blind: bet, ...limits },
    stud: { ante: rung?.stud_ante, bring_in: rung?.bring_in, ...limits },
    big: blinds,
  }[family];
  return Object.fromEntries(Object.entries(figures).map(([figure, value]) => [figure, String(value || "")]));
}
