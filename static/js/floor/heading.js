// The top of the floor: the clock with its controls, and the size of the field.

import { clockState, levelName, readClock, timeLeft } from "../lib/clock.js";
import { entriesPlayed, wholePool } from "../lib/ladder.js";
import { groupsOf, isMixed } from "../lib/mixes.js";
import { act, may } from "../lib/net/commands.js";
import { depthOf, forcedBetsOf, inBrief, leadingStakes, stakesOf } from "../lib/stakes.js";
import { buttons } from "../lib/ui/dialogs.js";
import { button, h, paint, stat, write } from "../lib/ui/dom.js";
import { _, isOver, joined, money, ngettext, number } from "../lib/words.js";
import { floor } from "./state.js";
import { clockMenu, moreMenu } from "./tasks/menus.js";
import { sizeFigure } from "./todo/sizes.js";

const time = h("b.time", { role: "timer" });
const level = h(".level");
const controls = h(".row");
const pause = button("", pauseOrResume); // one button for both, so that it keeps the focus
const figures = h(".figures");
export const heading = h("section.heading", h(".clock", time, level, controls), figures);

export function pauseOrResume() {
  if (floor.data.status !== "running" || !may("clock")) return;
  act("clock", { action: floor.data.clock.running ? "pause" : "resume" });
}

/** @param {Floor} data */
function toTheMoney({ players_left: left, places_paid: places, seats_to_win: seats, status, flight_of, flights }) {
  const paid = seats || places;
  const othersPlay = flight_of || flights.some((flight) => flight.entry_count && !flight.gathered);
  if (!paid || othersPlay) return "–";
  if (left > paid) return ngettext("%(count)s to go", "%(count)s to go", left - paid);
  return status === "registering" ? "–" : _("In the money");
}

/** Returns the forced bets, or in a mix those of each family of games. @param {Level} level */
function stakesBelow(level) {
  if (!isMixed(level)) return h("small", forcedBetsOf(leadingStakes(level)));
  const limits = stakesOf(leadingStakes(level));
  return groupsOf(level).map(({ name, stakes }) => {
    const saidAbove = stakes.big_bet && stakesOf(stakes) === limits;
    return h("small", `${name}: ${joined([!saidAbove && stakesOf(stakes), forcedBetsOf(stakes)])}`);
  });
}

export function drawHeading() {
  const { data } = floor;
  const clock = readClock(data);
  const [name, state] = [levelName(data), clockState(data)];
  write(time, timeLeft(data));
  paint(level, [name, state, clock.blinds, data.shot_clock?.on], () => [
    h(
      "span.row",
      h("span.label", name),
      state && h("span.pill", state),
      data.shot_clock?.on && h("span.pill", _("Shot clock")),
    ),
    h("b", inBrief(clock.blinds)),
    stakesBelow(clock.blinds),
  ]);
  const runs = data.status === "running" && !data.round && may("clock");
  write(pause, data.clock.running ? _("Pause") : _("Resume"));
  paint(controls, [runs, data.status], () => [
    runs && pause,
    buttons([
      may("clock") && !isOver(data.status) && [_("Clock…"), clockMenu],
      may("message") && [_("More…"), moreMenu],
    ]),
  ]);
  const pool = wholePool(data);
  /** @type {[string, string, string][]} */
  const shown = [
    [
      _("Players"),
      number(data.players_left),
      ngettext("of %(count)s entry", "of %(count)s entries", entriesPlayed(data)),
    ],
    [_("Tables"), number(data.table_count), ngettext("%(count)s free seat", "%(count)s free seats", data.free_seats)],
    ...sizeFigure(data),
    [_("Average"), number(data.average_stack), depthOf(data.average_stack, clock.blinds)],
    [_("Pool"), money(pool), data.registration_open ? _("Registration open") : _("Registration closed")],
    [
      _("Money"),
      toTheMoney(data),
      data.seats_to_win
        ? ngettext("%(count)s seat", "%(count)s seats", data.seats_to_win)
        : data.places_paid
          ? ngettext("%(count)s paid", "%(count)s paid", data.places_paid)
          : "",
    ],
  ];
  paint(figures, shown, () => shown.map((figure) => stat(...figure)));
}
