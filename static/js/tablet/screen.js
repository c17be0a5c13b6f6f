// The tablet's one screen.

import { anteOf, blindsOf, clockState, countdown, levelName, readClock } from "../lib/clock.js";
import { buttons } from "../lib/dialogs.js";
import { button, h, paint, write } from "../lib/dom.js";
import { Felt } from "../lib/felt.js";
import { _, joined, ngettext } from "../lib/words.js";
import { drawNotice, notice, positions } from "./notices.js";
import { callFloor, seatSheet, stacks } from "./sheets.js";
import { deal, isCurrent, isLeaving, queue, tablet, tap, tapHere } from "./state.js";

const A_GLANCE = 700;
/** @type {string | undefined} */
let noticed;

const felt = new Felt((seat) => (tablet.pointing ?? seatSheet)(seat));
const title = h("h1");
const blinds = h(".blinds");
const time = h("b", { role: "timer" });
const level = h("span.label");
const turn = h("section.turn", { "aria-live": "polite" });
const tools = h(".tools");
const sync = h("p.sync", { role: "status" });
export const screen = h(
  ".screen",
  h("header", title, blinds, h(".time", level, time)),
  h(".table", felt.element),
  turn,
  h("footer", tools, sync),
);

export function drawClock() {
  const heading = tablet.view?.tournament;
  if (!heading) return;
  const clock = readClock(heading);
  write(time, countdown(clock.remaining));
  write(level, joined([!heading.round && levelName(heading), clockState(heading)]));
  level.classList.toggle("lit", clock.onBreak || (heading.status === "running" && !heading.clock.running));
  const ante = clock.onBreak ? `${_("After the break")} · ${anteOf(clock.blinds)}` : anteOf(clock.blinds);
  paint(blinds, [clock.blinds, ante], () => [h("b", blindsOf(clock.blinds)), h("span", ante)]);
}

/** @param {((seat: number) => void) | null} pointing */
function point(pointing) {
  tablet.pointing = pointing;
  tablet.redraw();
}

const pointAtTheBigBlind = () =>
  point((seat) => {
    if (!tablet.view?.seats.some((taken) => taken.seat === seat && taken.state === "seated")) return;
    tapHere("set-button", { big_blind: seat }, _("Big blind in seat %(seat)s", { seat }));
    point(null);
  });

/** @param {TabletView} view */
function drawPlay(view) {
  const next = isCurrent() ? view.next : null;
  const round = () => ({ round: tablet.view?.round });
  const left = view.hands_to_play;
  const unknown = isCurrent()
    ? _("It takes two players to deal.")
    : _("The blinds show once the server has every tap.");
  return [
    h("h2.label", left ? ngettext("Last %(count)s hand", "Last %(count)s hands", left) : _("Next hand")),
    next ? positions(next) : h("p", unknown),
    next?.reasons.map((reason) => h("p.reason", reason.text)),
    h(
      ".choices",
      view.round && [
        view.round_all_in !== view.round && button(_("All-in and call"), () => tapHere("all-in", round(), _("All-in"))),
        button(_("Hand finished"), () => tapHere("end-hand", round(), _("Hand finished")), "large"),
      ],
      h("button.primary.large.deal", { onclick: deal, disabled: isCurrent() && !next }, _("Next hand")),
    ),
  ];
}

/** @param {TabletView | null} view */
function drawTools(view) {
  const plays = view?.open && view.tournament.status === "running";
  const last = queue.undoable?.tournament === view?.tournament.id && !queue.taps.length ? queue.undoable : null;
  const toCount = plays && view.tournament.counting && view.seats.some((seat) => !seat.counted);
  paint(tools, [plays, view?.open, view?.call, last, toCount], () => [
    buttons([
      plays && [_("Big blind is here"), pointAtTheBigBlind],
      view?.open &&
        (view.call === null
          ? [_("Call floor"), callFloor]
          : [_("Cancel call"), () => tapHere("close-call", {}, _("Cancel call"))]),
    ]),
    plays && button(_("Count chips"), () => stacks("count"), toCount ? "primary" : ""),
    view &&
      h("button", { disabled: !last, onclick: () => tap("undo", { version: last?.version }, _("Undo")) }, _("Undo")),
  ]);
  const waiting = queue.unsent.length;
  const called = view?.floor_coming ? _("%(name)s is coming.", { name: view.floor_coming }) : _("The floor is called.");
  if (waiting) write(sync, ngettext("%(count)s tap waits to be sent.", "%(count)s taps wait to be sent.", waiting));
  else write(sync, typeof view?.call === "string" ? called : last ? _("Last tap: %(summary)s", last) : "");
}

export function draw() {
  const { view } = tablet;
  const shown = notice();
  screen.classList.toggle("whole", Boolean(shown?.whole));
  screen.classList.toggle("pointing", Boolean(tablet.pointing));
  screen.classList.toggle("ordered", Boolean(shown?.order) && !tablet.pointing);
  turn.className = ["turn", shown && "notice", shown?.alarm && "alarm"].filter(Boolean).join(" ");
  if (shown?.order && shown.title !== noticed) {
    // It appears under a finger that was on its way to Next hand.
    turn.inert = true;
    setTimeout(() => {
      turn.inert = false;
    }, A_GLANCE);
  }
  noticed = shown?.title;
  paint(title, view?.tournament.name, () => [_("Table %(table)s", tablet), h("small", view?.tournament.name)]);
  if (tablet.pointing) {
    paint(turn, "pointing", () => [
      h("h2", _("Tap the seat that has the big blind in this hand")),
      h(
        ".choices",
        button(_("Cancel"), () => point(null), "large"),
      ),
    ]);
  } else if (shown) paint(turn, shown, () => drawNotice(shown));
  else if (view) {
    const play = [isCurrent() && view.next, isCurrent(), view.hands_to_play, view.round, view.round_all_in];
    paint(turn, play, () => drawPlay(view));
  }
  drawTools(view);
  drawClock();
  if (!view) return;
  const seats = view.seats.filter((seat) => !isLeaving(seat));
  const preview =
    isCurrent() && view.tournament.status === "running" && !shown?.order ? (shown?.hand ?? view.next) : null;
  const over = view.tournament.status === "finished";
  felt.show(
    { ...view, seats },
    { hand: view.last, over, preview, chosen: shown?.seats, dimmed: queue.unsent.length > 0 },
  );
  const why = view.last?.reasons[0]?.text;
  paint(
    felt.middle,
    [view.hand, over, why],
    () => !over && [view.hand > 0 && h("b", _("Hand %(hand)s", view)), why && h("small", why)],
  );
}
