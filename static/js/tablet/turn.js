// The panel beside the table: the next hand, or the notice that takes its place.

import { gameName, isStud } from "../lib/stakes.js";
import { button, table as grid, h } from "../lib/ui/dom.js";
import { hold } from "../lib/ui/guard.js";
import { _, listed, ngettext, seatAt } from "../lib/words.js";
import { announcement, choiceIsDue, choose, whoBringsIn } from "./games.js";
import { notice } from "./notices.js";
import { deal, games, knowsTheNextHand, queue, tablet, tapHere } from "./state.js";
import { withTaps } from "./taps.js";

const A_SLIP = 900; // milliseconds; a tap this soon after the last hand is a mistake

/** @param {Hand} hand */
function positions(hand) {
  const seats = (/** @type {number[]} */ list) =>
    list.length ? _("Seat %(seats)s", { seats: listed(list) }) : _("None");
  const row = (/** @type {string} */ what, /** @type {number[]} */ list) => h("", h("dt", what), h("dd", seats(list)));
  if (isStud(hand.game)) {
    const frozen =
      !tablet.view?.tournament.stud_only && h("dl.positions.frozen", row(_("Button, frozen"), [hand.button]));
    return [frozen, h("p.stakes", whoBringsIn(hand.game))];
  }
  return h(
    "dl.positions",
    row(_("Button"), [hand.button]),
    row(_("Small blind"), hand.small_blinds),
    row(_("Big blind"), hand.big_blinds),
  );
}

/**
 * Returns the commands that this table has yet to tap in the round of hand-for-hand.
 * @param {api.TabletView | null} view @returns {("all-in" | "end-hand")[]}
 */
export function dueInTheRound(view) {
  if (!view?.round || !view.open) return [];
  const tapped = queue.taps.filter((tap) => tap.body.round === view.round && !tap.withdrawn).map((tap) => tap.command);
  if (view.round_done === view.round || tapped.includes("end-hand")) return [];
  return view.round_all_in === view.round || tapped.includes("all-in") ? ["end-hand"] : ["all-in", "end-hand"];
}

/**
 * Returns how far this table is in the round of hand-for-hand, or null until its hand is dealt.
 * @param {api.TabletView} view @returns {"dealt" | "all-in" | "done" | null}
 */
export function stageOfTheRound(view) {
  if (!view.round) return null;
  const [due, { round, hand }] = [dueInTheRound(view), tablet.began];
  if (!due.length) return "done";
  if (!due.includes("all-in")) return "all-in";
  return round === view.round && hand === withTaps(view, queue.taps).hand ? "dealt" : null;
}

/** Returns the buttons for hand-for-hand. They show beside any notice, since the whole room waits for them. */
function roundButtons() {
  const buttons = dueInTheRound(tablet.view).map((command) => {
    const label = command === "all-in" ? _("All-in and call") : _("Hand finished");
    return button(label, () => tapHere(command, { round: tablet.view?.round }, label));
  });
  return buttons.length > 0 && h(".round", buttons);
}

/** @param {api.TabletView} view */
function whoHasGone({ departures: [gone, ...others] }) {
  if (!gone || others.length) return null;
  return h("p.reason", _("%(name)s has gone from seat %(from_seat)s to table %(to_table)s, seat %(to_seat)s.", gone));
}

/** @param {api.TabletView} view */
export function drawPlay(view) {
  const stage = stageOfTheRound(view);
  if (stage === "dealt" || stage === "all-in") {
    const [title, text] =
      stage === "dealt"
        ? [_("This hand only"), _("Record any bust, then tap Hand finished.")]
        : [_("Hold the cards"), _("The floor says when to play it out. Record any bust, then tap Hand finished.")];
    return [h("h2", title), h("p", text), h(".choices", roundButtons())];
  }
  const left = view.hands_to_play;
  const { next: turn } = games();
  return [
    whoHasGone(view),
    h("h2.label", left ? ngettext("Last %(count)s hand", "Last %(count)s hands", left) : _("Next hand")),
    turn && announcement(turn),
    choiceIsDue()
      ? h(".choices", roundButtons(), button(_("Choose the game"), choose, "primary large deal"))
      : dealing(view, turn?.game),
  ];
}

/** Returns who posts in the next hand, and the button that begins it. @param {api.TabletView} view @param {string} [game] */
function dealing(view, game) {
  const known = knowsTheNextHand();
  const next = known ? view.next : null;
  const unknown = known
    ? _("It takes two players to deal.")
    : stageOfTheRound(view) === "done"
      ? _("Hand-for-hand: wait until the floor says to deal.")
      : whoBringsIn(game) || _("The blinds show once the server has every tap.");
  const go = h("button.primary.large.deal", { disabled: known && !next }, _("Next hand"));
  go.addEventListener("click", () => {
    hold(go, A_SLIP);
    deal();
  });
  return [
    next ? positions(next) : h("p", unknown),
    next?.reasons.filter(({ kind }) => kind !== "button_frozen").map((reason) => h("p.reason", reason.text)),
    h(".choices", roundButtons(), go),
  ];
}

/** @param {import("./notices.js").Notice} shown */
export function drawNotice({ title, text, hand, calm, whole, lines = [], choices = [], departures = [] }) {
  const rows = departures.map((d) => [d.from_seat, d.name, h("b", seatAt({ table: d.to_table, seat: d.to_seat }))]);
  // The buttons outlive a redraw, so they look up the notice as it is now.
  const run = (/** @type {number} */ i) => () => notice()?.choices?.[i]?.[1]();
  const items = lines.map((line) => h("li", line));
  const buttons = choices.map(([label], i) => button(label, run(i), i || calm ? "large" : "primary large"));
  return [
    h("h2", title),
    text && h("p", text),
    hand && [
      hand.game && h("p.game", gameName(hand.game)),
      positions(hand),
      hand.reasons.filter((reason) => reason.kind === "waits").map((reason) => h("p.reason", reason.text)),
    ],
    items.length > 0 && h("ol", items),
    rows.length > 0 && grid([_("Seat"), _("Player"), _("Goes to")], rows),
    h(".choices", { "data-about": title }, !whole && roundButtons(), buttons),
  ];
}
