// A player's phone: the clock, their own seat, the structure, prizes and results.

import { get } from "../lib/api.js";
import { anteOf, blindsOf, clockState, countdown, everyTick, levelName, readClock } from "../lib/clock.js";
import { button, byId, facts, fill, h, paint, stat, table, write } from "../lib/dom.js";
import { entriesInPool, ladderOf, wholePool } from "../lib/ladder.js";
import { watch } from "../lib/socket.js";
import { _, joined, money, number, ordinal } from "../lib/words.js";
import { following } from "./follow.js";

const RESULTS_AT_A_TIME = 200;
const [level, time, blinds, figures] = [h("p.label"), h("p.time", { role: "timer" }), h(""), h(".figures")];
const [tabs, sheet] = [h(".tabs"), h(".sheet")];

/** @type {Board | null} */
let board = null;
/** @type {string | null} */
let chosen = null;
let earlierToo = false;
/** @type {Finish[]} */
let results = [];
let [resultsOf, resultsShown] = ["", RESULTS_AT_A_TIME];

/** @param {Board} board */
function structure({ levels }) {
  let count = 0;
  const rows = levels.map((row) =>
    row.kind === "break"
      ? ["", row.note || _("Break"), "", row.minutes]
      : [++count, blindsOf(row), row.ante ? number(row.ante) : "–", row.minutes],
  );
  return table([_("Level"), _("Blinds"), `#${_("Ante")}`, `#${_("Minutes")}`], rows);
}

/** @param {Board} board */
function prizes(board) {
  if (!board.prizes.length) return h("p.quiet", _("There are no prizes yet."));
  return table(
    [_("Place"), `#${_("Prize")}`],
    ladderOf(board).map(({ from, places, amount, who }) => [
      from <= board.places_in_deal ? `${places}, ${who}` : places,
      amount,
    ]),
  );
}

function finishers() {
  if (!results.length) return h("p.quiet", _("Nobody has a place yet."));
  const rows = results.slice(0, resultsShown).map((r) => [ordinal(r.place), r.name, r.prize ? money(r.prize) : ""]);
  const more = () => {
    resultsShown += RESULTS_AT_A_TIME;
  };
  return [
    table([_("Place"), _("Player"), `#${_("Prize")}`], rows),
    results.length > resultsShown && h("button", { onclick: more }, _("Show more")),
  ];
}

let askedAt = Number.NEGATIVE_INFINITY;

/** Ranking a large field is work for the server, so a phone asks at most every few seconds. @param {Board} board */
async function fetchResults({ news, players_left: left, status, prize_pool: pool }) {
  const of = JSON.stringify([news, left, status, pool]);
  if (of === resultsOf || performance.now() - askedAt < 2000 + 3 * results.length) return;
  askedAt = performance.now();
  const reply = await get(`/public/tournaments/${facts.id}/results`).catch(() => null);
  if (reply) [results, resultsOf] = [reply.results, of];
}

function draw() {
  if (!board) return;
  const [shown, clock] = [board, readClock(board)];
  const over = shown.status === "finished";
  const tab = chosen ?? (over ? "results" : "structure");
  const winner = over && shown.players_left === 1 ? shown.winners[0] : undefined;
  write(level, winner ? _("Winner") : joined([!over && levelName(shown), clockState(shown)]));
  level.classList.toggle("pill", !over && Boolean(clockState(shown) || clock.onBreak));
  write(time, countdown(clock.remaining));
  time.hidden = over;
  paint(blinds, [clock.blinds, over, winner], () =>
    over
      ? winner && h("p.champion", winner.name)
      : [h("p.stakes", blindsOf(clock.blinds)), h("p", anteOf(clock.blinds))],
  );
  const pool = wholePool(shown);
  paint(
    figures,
    [over, shown.combined, shown.players_left, shown.entry_count, shown.average_stack, pool, shown.message],
    () => [
      over
        ? stat(_("Entries"), number(entriesInPool(shown)))
        : [
            stat(_("Players"), `${number(shown.players_left)} / ${number(shown.entry_count)}`),
            stat(_("Average"), number(shown.average_stack)),
          ],
      stat(_("Pool"), money(pool)),
      shown.message && h("p.message", shown.message),
    ],
  );
  const names = { structure: _("Structure"), prizes: _("Prizes"), results: _("Results") };
  paint(tabs, tab, () =>
    Object.entries(names).map(([key, name]) =>
      h("button", { "aria-pressed": String(key === tab), onclick: () => open(key) }, name),
    ),
  );
  if (tab === "results") {
    fetchResults(shown);
    paint(sheet, [resultsOf, resultsShown], finishers);
  } else if (tab === "prizes") paint(sheet, [shown.prizes, shown.places_in_deal], () => prizes(shown));
  else {
    const folds = !earlierToo && clock.step > 2;
    const unfold = () => {
      earlierToo = true;
    };
    paint(sheet, [shown.levels, folds], () => [
      folds && button(_("Show the earlier levels"), unfold, "plain"),
      structure(shown),
    ]);
    sheet.querySelectorAll("tbody tr").forEach((row, i) => {
      row.classList.toggle("current", i + 1 === clock.step);
      row.toggleAttribute("hidden", folds && i + 1 < clock.step);
    });
  }
}

/** @param {string} key */
function open(key) {
  chosen = key;
  draw();
}

fill(byId("main"), following, h("section.card.clock", level, time, blinds, figures), tabs, sheet);
everyTick(draw);
watch(`public/tournaments/${facts.id}/board`, (message) => {
  if (message.type === "snapshot") board = /** @type {Board} */ (message.data);
  draw();
});
