// Selling an entry, a rebuy or an add-on, with the questions that come first.

import { may, print, printReceipt, tender } from "../../lib/net/commands.js";
import { entryPrice, offerPrice } from "../../lib/prices.js";
import { receiptOf, sale } from "../../lib/sales.js";
import { ask, buttons } from "../../lib/ui/dialogs.js";
import { fill, h, kept } from "../../lib/ui/dom.js";
import { field, filledWith, valuesOf } from "../../lib/ui/forms.js";
import { toldApart, warningLines } from "../../lib/warnings.js";
import { _, barOf, statusOf } from "../../lib/words.js";
import { folding } from "../shared/parts.js";
import { looksLikeACard } from "./codes.js";

import { box, desk, find, offer, results, thenClear } from "./counter.js";
import { mayBePaid } from "./reservations.js";

/** @type {Control[]} */
export const habits = filledWith(
  [tender(), { name: "print", label: _("Print each ticket"), kind: "bool" }],
  kept.get("desk", {}),
);
export const settings = h(
  ".fields",
  { onchange: () => kept.set("desk", valuesOf(settings, habits)) },
  habits.map(field),
);

/** @typedef {import("../../lib/sales.js").Sale} Sale */

/**
 * Prints a sale's receipt, or the seat ticket for staff who may not see money.
 * @param {api.Commands[Sale]} done @param {number[]} entries
 */
const printFor = (done, entries) => (may("read-money") ? printReceipt(receiptOf(done)) : print("tickets", entries));

/** @param {Sale} action @param {{entry: number} | {players: api.Entrant[]}} body */
async function sell(action, body) {
  const { tender, print: prints } = valuesOf(settings, habits);
  const buyer = "entry" in body ? [body.entry] : [];
  const slip = (/** @type {api.Commands[Sale]} */ done) => printFor(done, "entries" in done ? done.entries : buyer);
  const done = await sale(action, { ...body, tender }, (reply) => [[_("Print"), () => slip(reply)]]);
  fill(results, warningLines(done.warnings));
  if (prints) slip(done);
}

/** @param {api.Entrant} entrant @param {string} name */
export const register = async (entrant, name) => sell("entries", { players: [await toldApart(entrant, name)] });

/** @param {api.Entrant[]} players */
export async function registerAll(players) {
  const { tender } = valuesOf(settings, habits);
  fill(results, warningLines((await sale("entries", { players, tender })).warnings));
}

/**
 * Registers someone, unless a reservation is under their name. Then it asks, since one that is left unpaid would keep a
 * place from the waiting list, and go on telling its holder to pay.
 * @param {api.Entrant} entrant @param {string} name
 */
async function registerOrAsk(entrant, name) {
  const found = entrant.reservation || !desk.takesReservations() ? [] : (await find(name)).reservations;
  return found.some(mayBePaid) ? askWhichReservation(entrant, name, found) : register(entrant, name);
}

/** @param {api.Entrant} entrant @param {string} name @param {api.DeskReservationView[]} reservations */
export function askWhichReservation(entrant, name, reservations) {
  const enter = (/** @type {string=} */ reservation) => thenClear(() => register({ ...entrant, reservation }, name));
  const theirs = reservations.filter(mayBePaid).slice(0, 3);
  /** @type {import("../../lib/ui/dialogs.js").Choice[]} */
  const choices = theirs.map((one) => [_("Register with %(code)s, for %(name)s", one), enter(one.code)]);
  offer(_("%(name)s may have a reservation. Nothing is sold yet.", { name }), [
    ...choices,
    [_("Register without"), enter(undefined)],
  ]);
}

/** @param {api.Entrant} known What was typed, or the player on file. */
export function withDetails(known) {
  /** @type {Control[]} */
  const who = [
    { name: "name", label: _("Name"), required: true },
    { name: "card", label: _("Card") },
  ];
  /** @type {Control[]} */
  const where = [
    { name: "table", label: _("Table"), kind: "int", hint: _("Blank: drawn.") },
    { name: "seat", label: _("Seat"), kind: "int", hint: _("Blank: drawn.") },
  ];
  /** @type {Control[]} */
  const controls = [
    ...(known.player ? [] : who),
    ...(desk.floor.seating_open ? where : []),
    { name: "ticket", label: _("Satellite ticket's code") },
    { name: "anonymous", label: _("Anonymous in public"), kind: "bool" },
  ];
  const asking = ask(
    (known.player && known.name) || _("New player"),
    { controls: filledWith(controls, known), submit: _("Register") },
    async (values, form) => {
      // A card scanned into this form by mistake would otherwise become a name, or the start of one.
      if (values.name && (known.card ? looksLikeACard(values.name) : !/\p{L}/u.test(values.name))) {
        /** @type {HTMLInputElement} */ (form.elements.namedItem("name")).value = "";
        throw new Error(_("%(name)s looks like a card. Type the player's name.", values));
      }
      const entrant = { ...values, player: known.player, reservation: known.reservation };
      await registerOrAsk(entrant, values.name ?? known.name);
      box.value = "";
    },
  );
  asking.addEventListener("close", () => box.focus());
}

/**
 * @param {api.PlayerView} player @param {string} [reservation] The code of one that their entry would use.
 * @returns {import("../../lib/ui/dialogs.js").Choice[]}
 */
export function offers({ entry, id, name, barred }, reservation) {
  const { settings } = desk.floor;
  if (entry?.status === "playing") {
    /** @type {(action: Sale) => () => unknown} */
    const sells = (action) => thenClear(() => sell(action, { entry: entry.id }));
    return [
      !barred && settings.rebuy && [_("Rebuy %(price)s", { price: offerPrice(settings.rebuy) }), sells("rebuy")],
      !barred && settings.add_on && [_("Add-on %(price)s", { price: offerPrice(settings.add_on) }), sells("add-on")],
      [_("Print ticket"), () => print("tickets", [entry.id])],
    ];
  }
  if (barred || (entry && entry.status !== "out")) return [];
  const label = entry ? _("Re-enter %(price)s", { price: entryPrice(settings) }) : _("Register");
  return [
    [label, thenClear(() => registerOrAsk({ player: id, reservation }, name))],
    [
      desk.floor.seating_open ? _("Seat or ticket…") : _("Ticket…"),
      () => withDetails({ player: id, name, reservation }),
    ],
  ];
}

/** @param {string} status An entry's. */
const standing = (status) => (status === "playing" && !desk.floor.seating_open ? _("Entered") : statusOf(status));

/** @param {api.PlayerView[]} players @param {string} [reservation] */
export function onFile(players, reservation) {
  const rows = players.map((player) => {
    const note = player.barred ? barOf(player.barred) : player.entry && standing(player.entry.status);
    return [player.name, player.card, note && h("span.pill", note), h(".row", buttons(offers(player, reservation)))];
  });
  return rows.length > 0 && folding([_("Player"), _("Card"), "", ""], rows);
}

/** @param {api.TicketView} ticket */
export function offerTheSeat(ticket) {
  if (ticket.used) return offer(_("Ticket %(code)s, won by %(name)s in %(won_in)s, has been used.", ticket), []);
  const entrant = { player: ticket.player, ticket: ticket.code };
  offer(_("Ticket %(code)s was won by %(name)s in %(won_in)s.", ticket), [
    [_("Register %(name)s with it", ticket), thenClear(() => registerOrAsk(entrant, ticket.name))],
    [_("Someone else has it…"), () => withDetails({ ticket: ticket.code })],
  ]);
}
