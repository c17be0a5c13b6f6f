// A player's phone: the clock, their own seat, the structure, prizes and results.

import { clockState, everyTick, levelName, readClock, timeLeft } from "../lib/clock.js";
import { awaitsFlights, entriesInPool, entriesPlayed, ladderOf, wholePool } from "../lib/ladder.js";
import { depthOf, leadingStakes } from "../lib/stakes.js";
import { button, byId, facts, fill, h, loading, paint, stat, table, write } from "../lib/ui/dom.js";
import { _, dayAndTime, isOver, joined, money, number } from "../lib/words.js";
import { onNews } from "./feed.js";
import { following } from "./follow.js";
import { leagues, standings } from "./league.js";
import { fetchResults, finishers, resultsShown } from "./results.js";
import { stakesNow, structure } from "./stakes.js";

const [level, time, blinds, figures] = [h("p.label"), h("p.time", { role: "timer" }), h(""), h(".figures")];
const names = {
  structure: _("Structure"),
  prizes: _("Prizes"),
  results: _("Results"),
  ...(facts.leagues.length > 0 && { league: _("League") }),
};
const tabs = new Map(Object.entries(names).map(([key, name]) => [key, button(name, () => open(key))]));
const sheet = h(".sheet");

/** @type {api.PhoneView | null} */
let board = null;
/** @type {string | null} */
let chosen = null;
let earlierToo = false;
let endedOnScreen = false;

/** @param {api.PhoneView} board */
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

/** @param {api.PhoneView} board @returns {string[][]} */
function figuresOf(board) {
  if (board.status === "cancelled") return [];
  const pool = [_("Pool"), money(wholePool(board))];
  if (board.status === "finished" || awaitsFlights(board)) {
    return [[board.combined ? _("Entries in all flights") : _("Entries"), number(entriesInPool(board))], pool];
  }
  const players = `${number(board.players_left)} / ${number(entriesPlayed(board))}`;
  const level = readClock(board).blinds;
  const depth = leadingStakes(level).big_bet ? depthOf(board.average_stack, level) : "";
  return [[_("Players"), players], [_("Average"), number(board.average_stack), depth], pool];
}

/** @param {api.PhoneView} board */
const isAhead = (board) => board.status === "registering" && board.starts_at !== null;

/** @param {api.PhoneView} board */
function stageOf(board) {
  if (isAhead(board) && board.starts_at) {
    return _("Starts %(when)s", { when: dayAndTime(board.starts_at) });
  }
  return joined([!isOver(board.status) && levelName(board), clockState(board)]);
}

function draw() {
  if (!board) return;
  const [shown, clock] = [board, readClock(board)];
  const over = isOver(shown.status);
  const tab = chosen ?? (shown.status === "finished" ? "results" : "structure");
  const winner = shown.status === "finished" && shown.players_left === 1 ? shown.winners[0] : undefined;
  write(level, winner ? _("Winner") : stageOf(shown));
  level.classList.toggle("pill", !over && Boolean(clockState(shown) || clock.onBreak));
  write(time, timeLeft(shown));
  time.hidden = over || isAhead(shown); // a level's length would pass for a countdown
  paint(blinds, [clock.blinds, shown.rotation, shown.hands_per_game, over, winner], () =>
    over ? winner && h("p.champion", winner.name) : stakesNow(shown, clock.blinds),
  );
  const stats = figuresOf(shown);
  paint(figures, [stats, shown.message], () => [
    stats.map(([name, value, more]) => stat(name, value, more)),
    shown.message && h("p.message", shown.message),
  ]);
  for (const [key, one] of tabs) one.ariaPressed = String(key === tab);
  if (tab === "results") {
    fetchResults(shown, endedOnScreen && !chosen);
    paint(sheet, ["results", resultsShown()], () => finishers(shown));
  } else if (tab === "league") {
    leagues.refresh(shown, shown.entry_count);
    paint(sheet, ["league", leagues.latest], standings);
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

fill(blinds, loading(_("Loading the clock…")));
fill(
  byId("main"),
  following,
  h("section.card.clock", level, time, blinds, figures),
  h(".tabs", [...tabs.values()]),
  sheet,
);
everyTick(draw);
onNews((view) => {
  // Only those who saw it end turn to the results together.
  endedOnScreen ||= board?.status === "running" && view.status === "finished";
  board = view;
  draw();
});
