// The dialogs that open over the table: a player's sheet, calling the floor, and counting chips.

import { usualReasons } from "../lib/calls.js";
import { rankingStacks } from "../lib/clock.js";
import { asksWhoWon } from "../lib/knockouts.js";
import { buttons, dialog, menu } from "../lib/ui/dialogs.js";
import { button, h } from "../lib/ui/dom.js";
import { _, pgettext } from "../lib/words.js";
import { pad } from "./pad.js";
import { bust, present, reseats, tablet, tapHere } from "./state.js";

/** @param {Seat} seat @param {boolean} [absent] */
export function checkIn(seat, absent = false) {
  const seated = reseats([seat], [{ ...seat, state: "seated", absent }]);
  tapHere("arrive", { entry: seat.entry, absent }, _("Check in %(name)s", seat), seated);
}

/** @param {number} number */
export function seatSheet(number) {
  const seat = present().find((taken) => taken.seat === number);
  if (!seat || tablet.view?.tournament.status !== "running") return;
  const on = !seat.absent;
  const label = on ? _("%(name)s is away", seat) : _("%(name)s is back", seat);
  const away = () => tapHere("absent", { entry: seat.entry, on }, label, reseats([seat], [{ ...seat, absent: on }]));
  dialog(_("Seat %(seat)s: %(name)s", seat), (close) => {
    const first = (/** @type {() => void} */ run) => () => {
      close();
      run();
    };
    if (seat.state === "incoming") {
      return [
        button(
          _("Check in"),
          first(() => checkIn(seat)),
          "primary large",
        ),
        button(
          _("Only the chips are here"),
          first(() => checkIn(seat, true)),
        ),
      ];
    }
    return [
      button(
        pgettext("verb", "Bust"),
        first(() => whoWon([seat], [])),
        "danger large",
      ),
      h(
        ".menu",
        buttons(
          [
            [_("Several out…"), () => several(seat)],
            [seat.absent ? _("Is back") : _("Is away"), away],
          ],
          close,
        ),
      ),
    ];
  });
}

/**
 * @param {string} title @param {Seat[]} seats @param {Seat[]} ticked
 * @param {string} submit @param {(seats: Seat[]) => void} done
 */
function pickSeats(title, seats, ticked, submit, done) {
  const picked = new Set(ticked.map((seat) => seat.entry));
  const toggles = seats.map((seat) => {
    const toggle = h("button", { "aria-pressed": String(picked.has(seat.entry)) }, `${seat.seat}  ${seat.name}`);
    toggle.addEventListener("click", () => {
      if (!picked.delete(seat.entry)) picked.add(seat.entry);
      toggle.ariaPressed = String(picked.has(seat.entry));
    });
    return toggle;
  });
  const draw = (/** @type {() => void} */ close) => {
    const go = () => {
      close();
      done(seats.filter((seat) => picked.has(seat.entry)));
    };
    return [h(".menu", toggles), button(submit, go, "primary large")];
  };
  dialog(title, draw, "wide");
}

/** @param {Seat} first */
function several(first) {
  pickSeats(_("Who went out in this hand?"), present(), [first], _("Next"), (out) => {
    if (out.length < 2) return out.length && whoWon(out, []);
    const text = `${tablet.view ? rankingStacks(tablet.view.tournament) : ""} ${_("With none given, they tie.")}`;
    const enough = (/** @type {unknown[]} */ stacks) => stacks.every(Boolean) || !stacks.some(Boolean);
    pad(_("Stacks at the start of the hand"), out, { submit: pgettext("verb", "Bust"), text, enough }, (stacks) =>
      whoWon(out, stacks),
    );
  });
}

/** @param {Seat[]} out @param {(number | null)[]} stacks */
function whoWon(out, stacks) {
  if (!tablet.view || !asksWhoWon(tablet.view.tournament)) return bust(out, stacks, []);
  const others = present().filter((seat) => !out.some(({ entry }) => entry === seat.entry));
  pickSeats(_("Who won the hand?"), others, others.length === 1 ? others : [], pgettext("verb", "Bust"), (winners) =>
    bust(
      out,
      stacks,
      winners.map((seat) => seat.entry),
    ),
  );
}

export function callFloor() {
  menu(
    _("Call floor"),
    [...usualReasons()].map(([reason, words]) => [words, () => tapHere("call", { reason }, _("Call floor"))]),
  );
}

/** @param {"count" | "bag"} command */
export function stacks(command) {
  const [seats, title] = [present(), command === "bag" ? _("Bag chips") : _("Count chips")];
  if (!seats.length) return;
  pad(title, seats, { submit: _("Send"), enough: (counts) => counts.some(Boolean) }, (counts) => {
    const given = seats.map(({ entry }, i) => ({ entry, stack: counts[i] })).filter(({ stack }) => stack);
    const bagged = seats.filter((_seat, i) => command === "bag" && counts[i]);
    tapHere(command, { stacks: given }, title, reseats(bagged));
  });
}
