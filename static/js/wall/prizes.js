// The prizes, with the mystery envelopes that are left, and the chip leaders.

import { readClock } from "../lib/clock.js";
import { entriesInPool, ladderOf, placesAreSettled } from "../lib/ladder.js";
import { depthOf, leadingStakes } from "../lib/stakes.js";
import { h, paint } from "../lib/ui/dom.js";
import { _, joined, money, number } from "../lib/words.js";
import { nextOut, pane, players, pool, zoomFor } from "./figures.js";
import { empty, evenly, pageOf } from "./paging.js";

const ROWS = 10;
const [prizes, leaders] = [h(".prizes-view"), h(".column.leaders-view")];

/** @param {string} title @param {string[][]} all */
const columnsOf = (title, all) => evenly(all, ROWS).map((rows) => ({ title, rows }));

/** @param {Board} board @param {import("../lib/ladder.js").Rung} rung @returns {string[]} */
function rowFor(board, { from, places, amount, who }) {
  const won = placesAreSettled(board) && !board.registration_open && from > board.players_left;
  if (won) return [joined([places, who || _("won")]), amount, "won"];
  return [joined([places, board.registration_open || board.flight_of ? "" : who]), amount];
}

/** @param {Board} board */
export function prizesView(board) {
  const left = (board.envelopes ?? [])
    .filter(([, , count]) => count)
    .map(([amount, , count]) => [`${count} ×`, money(amount)]);
  const bands = ladderOf(board).map((rung) => rowFor(board, rung));
  const columns = pageOf("prizes", [...columnsOf(_("Prizes"), bands), ...columnsOf(_("Envelopes left"), left)], 2);
  if (!columns.length) return empty(_("There are no prizes yet."));
  const field =
    board.status === "finished" ? { label: _("Entries"), value: number(entriesInPool(board)) } : players(board);
  const figures = [pool(board), field, nextOut(board)].flatMap((figure) => figure ?? []);
  const zoom = zoomFor(Math.max(...columns.map(({ rows }) => rows.length)));
  paint(prizes, [columns, figures], () => [
    h(".flank", figures.map(pane)),
    columns.map(({ title, rows }) =>
      h(
        ".column",
        { "--zoom": zoom },
        h("p.label", title),
        rows.map(([which, amount, look]) =>
          h(".line", { class: look }, h("p.prize.fit", h("span", which), h("b", amount))),
        ),
      ),
    ),
  ]);
  return prizes;
}

/** Big bets are spelled out, since "BB" would be read as big blinds. @param {number} stack @param {Level} level */
function depth(stack, level) {
  if (leadingStakes(level).big_bet) return h("span.blinds-deep.in-bets", depthOf(stack, level));
  return h("span.blinds-deep", _("%(count)s BB", { count: number(Math.round(stack / (level.big_blind ?? 1))) }));
}

/** @param {Board} board */
export function leadersView(board) {
  const rows = pageOf("leaders", board.leaders, ROWS);
  if (!rows.length) return empty(_("The chip leaders appear after the first count."));
  const level = readClock(board).blinds;
  leaders.style.setProperty("--zoom", String(zoomFor(rows.length)));
  paint(leaders, [rows, level], () => [
    h("p.label", h("span", _("Chip leaders")), h("span", _("At the last count"))),
    rows.map(({ name, stack }) =>
      h(
        "p.line",
        { "--share": stack / rows[0].stack },
        h("span.rank", rows.findIndex((other) => other.stack === stack) + 1),
        h("bdi.fit", name),
        h("b", number(stack)),
        depth(stack, level),
      ),
    ),
  ]);
  return leaders;
}
