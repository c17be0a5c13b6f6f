// The chosen player's panel.

import { askWhoKnockedOut } from "../lib/knockout-dialog.js";
import { asksWhoWon } from "../lib/knockouts.js";
import { get } from "../lib/net/api.js";
import { act, attempt, command, here, may, print, printReceipt, reason, tender } from "../lib/net/commands.js";
import { entryPrice, offerPrice } from "../lib/prices.js";
import { receiptOf, sale } from "../lib/sales.js";
import { ask, buttons, confirm, menu } from "../lib/ui/dialogs.js";
import { button, facts, h, paint } from "../lib/ui/dom.js";
import { reportFault } from "../lib/ui/faults.js";
import { toldApart, warnOfCash } from "../lib/warnings.js";
import { _, inChips, money, ngettext, number, ordinal, pgettext, seatAt, statusOf } from "../lib/words.js";
import { floor, letGo, seatOf } from "./state.js";
import { bust, whoBeat } from "./tasks/busts.js";
import { corrections } from "./tasks/corrections.js";
import { timeBankChoices } from "./tasks/shot-clock.js";
import { moveSlip } from "./tasks/table.js";

/** @typedef {import("../lib/ui/dialogs.js").Choice} Choice */

export const panel = h("section.panel.card.stack", { hidden: true, "aria-label": _("Player") });

/**
 * The chosen player's place, prize and receipts, which are fetched from the server.
 * @type {api.EntryWithLinesView | null}
 */
let detail = null;
let asked = "";

// A toast stays clear of the panel, which on a phone lies at the foot of the screen.
new ResizeObserver(() => document.body.style.setProperty("--panel-height", `${panel.offsetHeight}px`)).observe(panel);

/** @param {number} entry */
export function move(entry) {
  const seat = seatOf(entry);
  if (!seat) return;
  /** @type {Control[]} */
  const controls = [
    { name: "to_table", label: _("To table"), kind: "int", required: true },
    { name: "to_seat", label: _("Seat"), kind: "int", hint: _("Blank: the worst position.") },
  ];
  ask(_("Move %(name)s", seat), { text: seatAt(seat), controls, submit: pgettext("verb", "Move") }, (values) =>
    command("move", { entry, from_table: seat.table, ...values }, () => moveSlip(entry)).then(letGo),
  );
}

/**
 * @param {string} title @param {string} price @param {import("../lib/sales.js").Sale} action @param {object} body
 * @param {Control[]} [whoWon]
 */
function sell(title, price, action, body, whoWon = []) {
  const controls = [tender(), ...whoWon];
  ask(title, { controls, submit: _("Take %(price)s", { price }) }, async ({ by, ...values }) => {
    const done = await sale(action, { ...body, ...values, ...(by?.length && { by }) }, (reply) => [
      may("read-money") && [_("Print"), () => printReceipt(receiptOf(reply))],
    ]);
    if ("entries" in done) floor.chosen = done.entries[0];
    floor.redraw();
    warnOfCash(done);
  });
}

/** @param {Seat} seat */
function penalise(seat) {
  /** @type {Control[]} */
  const controls = [
    { name: "rounds", label: _("Rounds"), kind: "int", blank: 0 },
    { name: "hands", label: _("Hands"), kind: "int", blank: 0, value: seat.penalty },
    { name: "reason", label: _("Reason"), blank: "" },
  ];
  const text = seat.penalty
    ? ngettext(
        "This replaces the %(count)s hand still to sit out.",
        "This replaces the %(count)s hands still to sit out.",
        seat.penalty,
      )
    : _("The player sits out, and still posts blinds.");
  ask(_("Penalty for %(name)s", seat), { text, controls, submit: _("Give the penalty") }, (values) => {
    if (!values.rounds && !values.hands) throw new Error(_("Give a number of rounds or hands."));
    return command("penalty", { entry: seat.entry, ...values });
  });
}

/** @param {{id: number, name: string}} named @param {"forfeit" | "disqualify" | "excluded"} why */
export function remove(named, why) {
  const hint = _("Blank: the last count, or the starting stack.");
  /** @type {Control[]} */
  const controls = [{ name: "stack", label: _("Chips that leave play"), kind: "int", hint }];
  const [title, text, submit] = {
    forfeit: [_("%(name)s forfeits", named), _("The player is out, and may re-enter."), _("Forfeit")],
    disqualify: [
      _("Disqualify %(name)s", named),
      _("The player takes the next place, and cannot re-enter."),
      _("Disqualify"),
    ],
    excluded: [_("Remove %(name)s", named), _("The player forfeits, and takes the next place."), _("Remove")],
  }[why];
  const action = why === "disqualify" ? why : "forfeit";
  if (action === "disqualify") controls.push(reason());
  ask(title, { text, controls, submit }, (values) => command(action, { entry: named.id, ...values }));
}

/** @param {api.NameView} named */
function noShow(named) {
  const text = _(
    "The seat and the chips go, and there is no place. The money stays in until a director voids the receipt.",
  );
  confirm(_("%(name)s never came?", named), text, _("No-show"), () => command("no-show", { entry: named.id }));
}

const hasSeats = () => floor.data.seating_open && floor.data.status !== "cancelled";

/** @param {api.NameView} named @param {Seat | null} seat */
function more(named, seat) {
  const entry = named.id;
  const [live, running] = [named.status !== "out" && hasSeats(), floor.data.status === "running"];
  /** @type {Control} */
  const stack = { name: "stack", label: _("Stack"), kind: "int", required: true };
  const count = () =>
    ask(named.name, { controls: [stack], submit: pgettext("verb", "Count") }, (v) =>
      command("count", { stacks: [{ entry, ...v }] }),
    );
  const on = (/** @type {"absent" | "lock-seat"} */ action, /** @type {unknown} */ was) => () =>
    act(action, { entry, on: !was });
  menu(named.name, [
    seat && may("absent") && [seat.absent ? _("Is back") : _("Is away"), on("absent", seat.absent)],
    seat && may("lock-seat") && [seat.locked ? _("Unlock the seat") : _("Lock the seat"), on("lock-seat", seat.locked)],
    live && named.status !== "alternate" && may("count") && [_("Count chips…"), count],
    (seat?.penalty || seat?.last_penalty_hand) &&
      may("penalty") && [_("Lift the penalty"), () => act("penalty", { entry })],
    live && may("no-show") && [_("No-show…"), () => noShow(named)],
    live && running && may("forfeit") && [_("Forfeit…"), () => remove(named, "forfeit")],
    live && running && may("disqualify") && [_("Disqualify…"), () => remove(named, "disqualify")],
    ...corrections(named),
    asksWhoWon(floor.data) &&
      detail?.knocked_out_by.length &&
      may("knocked-out") && [_("Knocked out by…"), () => askWhoKnockedOut(facts.id, entry)],
    [_("In the log"), () => location.assign(`/event/${facts.id}/log?entry=${entry}`)],
    detail && [_("Profile"), () => location.assign(`/house/player?id=${detail?.player}`)],
  ]);
}

/** @param {api.NameView} named @param {(Seat & {table: number}) | null} seat @returns {Choice[]} */
function actions(named, seat) {
  const entry = named.id;
  const { settings, status, registration_open: open } = floor.data;
  const { rebuy, add_on: addOn } = settings;
  const reEnter = () =>
    attempt(async () => {
      const players = [await toldApart({ player: detail?.player }, named.name)];
      sell(_("%(name)s re-enters", named), entryPrice(settings), "entries", { players });
    });
  const whoWon = seat && floor.data.counts_knockouts ? [whoBeat(seat)] : [];
  const unconfirmed = detail?.prize && !detail.confirmed;
  return [
    seat?.state === "incoming" && may("arrive") && [_("Check in"), () => act("arrive", { entry })],
    seat && may("move") && [_("Move…"), () => move(entry)],
    seat && status === "running" && may("penalty") && [_("Penalty…"), () => penalise(seat)],
    seat &&
      rebuy && [_("Rebuy…"), () => sell(_("Rebuy for %(name)s", named), offerPrice(rebuy), "rebuy", { entry }, whoWon)],
    seat &&
      addOn && [_("Add-on…"), () => sell(_("Add-on for %(name)s", named), offerPrice(addOn), "add-on", { entry })],
    ...timeBankChoices(seat, floor.data),
    seat && [_("Print ticket"), () => print("tickets", [entry])],
    named.status === "alternate" &&
      hasSeats() &&
      may("seat") && [pgettext("verb", "Seat"), () => act("seat", { entry })],
    named.status === "out" && open && detail && [_("Re-enter…"), reEnter],
    unconfirmed && may("confirm") && [_("Confirm the place"), () => act("confirm", { entry })],
    [_("More…"), () => more(named, seat)],
  ];
}

/** @param {api.NameView} named @param {(Seat & {table: number}) | null} seat */
function about(named, seat) {
  return [
    seat ? seatAt(seat) : hasSeats() ? statusOf(named.status) : _("Entered"),
    detail?.place && ordinal(detail.place),
    detail?.prize && money(detail.prize),
    detail?.held && _("Winnings held"),
    seat?.stack && inChips(seat.stack),
    seat?.bounty && _("Bounty %(amount)s", { amount: money(seat.bounty) }),
    seat?.penalty && ngettext("Sits out %(count)s hand", "Sits out %(count)s hands", seat.penalty),
    seat?.last_penalty_hand && _("Sits out this hand"),
    seat?.time_banks !== undefined && ngettext("%(count)s time bank", "%(count)s time banks", seat.time_banks),
    seat?.locked && _("Seat locked"),
    named.card && _("Card %(card)s", named),
  ].filter(Boolean);
}

/** @param {number} entry */
async function fetchDetail(entry) {
  const question = `${entry} ${floor.data.latest[0]?.version}`;
  if (asked === question) return;
  asked = question;
  const answer = await get(`${here}/entries/${entry}`).catch(reportFault);
  if (asked !== question) return;
  detail = answer;
  drawPanel();
}

export function drawPanel() {
  const named = floor.names.get(floor.chosen ?? 0);
  panel.hidden = !named;
  if (!named) return;
  panel.dataset.about = `entry ${named.id}`;
  if (detail?.id !== named.id) detail = null;
  fetchDetail(named.id);
  const seat = seatOf(named.id);
  const [lines, choices] = [about(named, seat), actions(named, seat)];
  const busts = seat && floor.data.status === "running" && may("bust");
  const mates = seat && floor.data.counts_knockouts && whoBeat(seat);
  paint(panel, [named, seat, lines, choices, busts, floor.data.settings, mates], () => [
    h("div", h("h2", named.name), h("p.quiet", lines.join(" · "))),
    h(".row", busts && button(pgettext("verb", "Bust"), () => bust(named.id), "danger"), buttons(choices)),
    seat && may("move") && h("small", _("Tap a free seat to move this player there.")),
    h("button.plain.close", { onclick: letGo, "aria-label": _("Close") }, "✕"),
  ]);
}
