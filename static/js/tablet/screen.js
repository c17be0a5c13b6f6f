// The tablet's one screen.

import { clockState, levelName, now, readClock, timeLeft } from "../lib/clock.js";
import { Felt } from "../lib/felt/felt.js";
import { chooseOwnLanguage } from "../lib/languages.js";
import { hasLeft } from "../lib/moving/luggage.js";
import { forcedBetsOf, isStud, stakesOf } from "../lib/stakes.js";
import { buttons } from "../lib/ui/dialogs.js";
import { button, h, paint, write } from "../lib/ui/dom.js";
import { hold } from "../lib/ui/guard.js";
import { _, joined, language, ngettext } from "../lib/words.js";
import { correct, handOnTheFelt, headline, stakesIn, stakesInPlay, whoBringsIn } from "./games.js";
import { notice } from "./notices.js";
import { callFloor, seatSheet, stacks } from "./sheets.js";
import { bankPicker, drawShotClock } from "./shot-clock/strip.js";
import { games, knowsTheNextHand, present, queue, tablet, tapHere } from "./state.js";
import { withTaps } from "./taps.js";
import { drawNotice, drawPlay, dueInTheRound, stageOfTheRound } from "./turn.js";

const A_GLANCE = 700;
const [LOWEST_OVAL, HEIGHT_A_SEAT] = [220, 31]; // in pixels
const ON_THE_BUTTON_ANTE = ["no_button_ante", "button_ante_passes"];
/** @type {string | undefined} */
let noticed;
/** The place in the structure and the stakes that were last drawn. A change in either alters what comes next. */
let drawnFor = "";

const felt = new Felt((seat) => (tablet.pointing ?? bankPicker() ?? seatSheet)(seat));
new ResizeObserver(fitTheSeats).observe(felt.element);
const title = h("h1");
const blinds = h(".blinds");
const time = h("b", { role: "timer" });
const level = h("span.label");
const turn = h("section.turn", { "aria-live": "polite" });
const tools = h(".tools");
const sync = h("p.sync", { role: "status" });
const ownLanguage = button(language.toUpperCase(), chooseOwnLanguage, "plain own-language");
ownLanguage.setAttribute("aria-label", `${_("Language")}: ${language.toUpperCase()}`);
export const screen = h(
  ".screen",
  h("header", h(".whose", title, ownLanguage), blinds, h(".time", level, time)),
  h(".table", felt.element),
  turn,
  h("footer", tools, sync),
);

/** Lays the seats in rows when the table is too low for them to be read and tapped around it. */
function fitTheSeats() {
  const [height, size] = [felt.element.clientHeight, tablet.view?.size ?? 0];
  if (!height) return;
  felt.element.classList.toggle("in-rows", height < Math.max(LOWEST_OVAL, size * HEIGHT_A_SEAT));
  felt.element.style.setProperty("--in-a-row", String(Math.ceil(size / 2)));
}

export function drawClock() {
  const heading = tablet.view?.tournament;
  if (!heading) return;
  const clock = readClock(heading);
  write(time, timeLeft(heading));
  write(level, joined([!heading.round && levelName(heading), clockState(heading)]));
  level.classList.toggle("lit", clock.onBreak || (heading.status === "running" && !heading.clock.running));
  const [game, row] = headline(clock.blinds);
  const forced = joined([clock.onBreak && _("After the break"), forcedBetsOf(row)]);
  paint(blinds, [game, row, forced], () => [game && h("p.game", game), h("b", stakesOf(row)), h("span", forced)]);
  const standing = JSON.stringify([clock.step, row]);
  if (drawnFor === standing) return;
  drawnFor = standing;
  tablet.redraw();
}

/** Whether the hand in progress, or else the first, has no blinds. */
function isFrozen() {
  const { turns, next } = games();
  return isStud((tablet.view?.hand || turns.last ? turns.last : next)?.game);
}

/** @param {((seat: number) => void) | null} pointing */
function point(pointing) {
  tablet.pointing = pointing;
  tablet.redraw();
}

const pointAtTheBigBlind = () =>
  point((seat) => {
    if (!present().some((taken) => taken.seat === seat && taken.state === "seated")) return;
    tapHere("set-button", { big_blind: seat }, _("Big blind in seat %(seat)s", { seat }));
    point(null);
  });

const pointAtTheButton = () =>
  point((seat) => {
    tapHere("set-button", { button: seat }, _("Button at seat %(seat)s", { seat }));
    point(null);
  });

/** @param {api.TabletView | null} view */
function drawTools(view) {
  const plays = view?.open && view.tournament.status === "running";
  const [unsent, done] = [queue.lastUnsent, queue.undoable?.tournament === view?.tournament.id && queue.undoable];
  const undoes = Boolean(unsent || done);
  const toCount = plays && view.tournament.counting && view.seats.some((seat) => !seat.counted);
  const hasAButton = plays && !view.tournament.stud_only;
  const [frozen, mixed] = [isFrozen(), games().rotation.games.length > 1];
  paint(tools, [plays, hasAButton, frozen, mixed, view?.open ?? "", view?.call, undoes, toCount], () => [
    buttons([
      hasAButton && (frozen ? [_("Button is here"), pointAtTheButton] : [_("Big blind is here"), pointAtTheBigBlind]),
      plays && mixed && [_("Game…"), correct],
      view?.open &&
        (view.call === null
          ? [_("Call floor"), callFloor]
          : [_("Cancel call"), () => tapHere("close-call", {}, _("Cancel call"))]),
    ]),
    plays && button(_("Count chips"), () => stacks("count"), toCount ? "primary" : ""),
    view && h("button", { disabled: !undoes, onclick: () => queue.undo(now()) }, _("Undo")),
  ]);
  const waiting = queue.unsent.filter((tap) => !tap.withdrawn).length;
  const called = view?.floor_coming ? _("%(name)s is coming.", { name: view.floor_coming }) : _("The floor is called.");
  const waits = ngettext("%(count)s tap waits to be sent.", "%(count)s taps wait to be sent.", waiting);
  const notCalled = document.body.classList.contains("stale") && queue.unsent.some((tap) => tap.command === "call");
  if (!queue.inCharge && hasLeft())
    write(sync, ""); // they have gone on with it
  else if (notCalled) write(sync, `${_("Your call has not reached the floor. Call out to them.")} ${waits}`);
  else if (waiting) write(sync, unsent ? `${waits} ${_("Last tap: %(summary)s", { summary: unsent.label })}` : waits);
  else write(sync, typeof view?.call === "string" ? called : done ? _("Last tap: %(summary)s", done) : "");
}

/** Returns what is most unusual about a hand, and who pays a dead button's ante. @param {Hand} hand */
const remarkOn = ({ reasons }) =>
  reasons
    .filter(({ kind }, i) => !i || ON_THE_BUTTON_ANTE.includes(kind))
    .map(({ text }) => text)
    .join(" ");

export function draw() {
  const { view } = tablet;
  const shown = notice();
  screen.classList.toggle("whole", Boolean(shown?.whole) && !tablet.pointing);
  screen.classList.toggle("pointing", Boolean(tablet.pointing));
  screen.classList.toggle("ordered", Boolean(shown?.order) && !tablet.pointing);
  turn.className = ["turn", shown && "notice", shown?.alarm && "alarm"].filter(Boolean).join(" ");
  paint(title, view?.tournament.name, () => [_("Table %(table)s", tablet), h("small", view?.tournament.name)]);
  if (tablet.pointing) {
    paint(turn, ["pointing", isFrozen()], () => [
      h(
        "h2",
        isFrozen()
          ? _("Tap the seat where the button is frozen")
          : _("Tap the seat that has the big blind in this hand"),
      ),
      h(
        ".choices",
        button(_("Cancel"), () => point(null), "large"),
      ),
    ]);
  } else if (shown) paint(turn, [shown, dueInTheRound(view)], () => drawNotice(shown));
  else if (view) {
    const known = knowsTheNextHand();
    const play = [known && view.next, known, view.hands_to_play, view.departures, dueInTheRound(view)];
    const stakes = [stakesInPlay(), stakesIn(games().next?.game)];
    const game = games().next && [games(), stakes, present().map((seat) => seat.name)];
    paint(turn, [play, game, stageOfTheRound(view)], () => drawPlay(view));
  }
  turn.classList.toggle("mild", Boolean(shown) && !shown?.alarm && !turn.querySelector("button, table"));
  screen.classList.toggle("pressing", Boolean(shown && turn.querySelector(".primary")));
  // Hold a new order's buttons, since they may appear under a finger that was on its way to Next hand.
  if (shown?.order && shown.title !== noticed)
    for (const choice of turn.querySelectorAll("button")) hold(choice, A_GLANCE);
  noticed = shown?.title;
  drawTools(queue.inCharge ? view : null);
  drawClock();
  if (!view) return drawShotClock(screen);
  const { seats, hand, turns } = withTaps(view, queue.taps);
  const preview =
    knowsTheNextHand() && view.tournament.status === "running" && !shown?.order ? (shown?.hand ?? view.next) : null;
  const over = view.tournament.status === "finished";
  const playing = handOnTheFelt(view);
  felt.show(
    { ...view, seats },
    { hand: playing, over, preview, chosen: shown?.seats, dimmed: queue.unsent.length > 0 },
  );
  drawShotClock(screen);
  fitTheSeats();
  const why = whoBringsIn(turns.last?.game) || (hand === view.hand && playing && remarkOn(playing));
  paint(
    felt.middle,
    [hand, over, why],
    () => !over && [hand > 0 && h("b", _("Hand %(hand)s", { hand })), why && h("small", why)],
  );
}
