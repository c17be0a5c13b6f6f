// The registration desk. A card scanner types a number and Enter, and the seat ticket prints.

import { entriesPlayed } from "../../lib/ladder.js";
import { get, post } from "../../lib/net/api.js";
import { attempt, here, may, print, printReceipt, tender } from "../../lib/net/commands.js";
import { entryPrice, offerPrice } from "../../lib/prices.js";
import { receiptOf, sale } from "../../lib/sales.js";
import { agreed, ask, buttons } from "../../lib/ui/dialogs.js";
import { button, byId, facts, fill, h, input, kept, loading, paint, stat, table } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { field, filledWith, valuesOf } from "../../lib/ui/forms.js";
import { undoMyLast } from "../../lib/undo-last.js";
import { _, barOf, folded, joined, number, seatAt, statusOf } from "../../lib/words.js";
import { card, folding, link, live, nothing, state } from "../shared/parts.js";
import { notices } from "./notices.js";
import { loadAList } from "./player-list.js";
import { mayBePaid, reservationList, stateOf, withItsDay } from "./reservations.js";

const box = input({ type: "search", autocomplete: "off", maxlength: 100, class: "large" });
const [results, figures, latest] = [h(".results"), h(".figures"), h(".stack", loading(_("Loading…")))];
/** @type {Control[]} */
const habits = filledWith(
  [tender(), { name: "print", label: _("Print each ticket"), kind: "bool" }],
  kept.get("desk", {}),
);
const settings = h(".fields", { onchange: () => kept.set("desk", valuesOf(settings, habits)) }, habits.map(field));
const notice = h(".stack", { hidden: true });
const reserved = reservationList(({ code }) => scan(code), keepTheOfferTrue);
/** @type {Floor} */
let floor;
let hasLoaded = () => {};
/** @type {{one: api.DeskReservationView, element: HTMLElement} | undefined} The reservation last offered for payment. */
let offered;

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
  fill(results, "warnings" in done && done.warnings.map(({ detail }) => h("p.problem", { role: "alert" }, detail)));
  if (prints) slip(done);
}

/** @param {string} name */
async function askIfBarred(name) {
  const { like } = await post("/players/match-barred", { name });
  if (!like) return;
  const who = { name, other: like.name };
  const title =
    like.barred === "barred"
      ? _("%(name)s may be %(other)s, who is barred", who)
      : _("%(name)s may be %(other)s, who is self-excluded", who);
  const text = _("Check who it is before you take any money.");
  await agreed(title, text, _("It is someone else: register"), _("%(name)s was not registered.", who));
}

/** @param {api.Entrant} entrant */
async function register(entrant) {
  if (entrant.name && !entrant.player) await askIfBarred(entrant.name);
  await sell("entries", { players: [entrant] });
}

/**
 * Registers someone, unless a reservation is under their name. Then it asks, since one that is left unpaid would keep a
 * place from the waiting list, and go on telling its holder to pay.
 * @param {api.Entrant} entrant @param {string} name
 */
async function registerOrAsk(entrant, name) {
  const possible = floor.settings.reservations || !reserved.element.hidden;
  const found = entrant.reservation || !possible ? [] : (await find(name)).reservations;
  return found.some(mayBePaid) ? askWhichReservation(entrant, name, found) : register(entrant);
}

/** @param {api.Entrant} entrant @param {string} name @param {api.DeskReservationView[]} reservations */
function askWhichReservation(entrant, name, reservations) {
  const enter = (/** @type {string=} */ reservation) => thenClear(() => register({ ...entrant, reservation }));
  const theirs = reservations.filter(mayBePaid).slice(0, 3);
  /** @type {import("../../lib/ui/dialogs.js").Choice[]} */
  const choices = theirs.map((one) => [_("Register with %(code)s, for %(name)s", one), enter(one.code)]);
  offer(_("%(name)s may have a reservation. Nothing is sold yet.", { name }), [
    ...choices,
    [_("Register without"), enter(undefined)],
  ]);
}

/** @param {api.Entrant} known What was typed, or the player on file. */
function withDetails(known) {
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
    ...(floor.seating_open ? where : []),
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

/** @param {() => Promise<unknown>} work */
const thenClear = (work) => async () => {
  const q = box.value;
  box.value = "";
  box.focus();
  if ((await attempt(work)) === null) putBack(q);
};

/**
 * @param {api.PlayerView} player @param {string} [reservation] The code of one that their entry would use.
 * @returns {import("../../lib/ui/dialogs.js").Choice[]}
 */
function offers({ entry, id, name, barred }, reservation) {
  const { settings } = floor;
  if (entry?.status === "playing") {
    /** @type {(action: Sale) => () => unknown} */
    const sells = (action) => thenClear(() => sell(action, { entry: entry.id }));
    return [
      settings.rebuy && [_("Rebuy %(price)s", { price: offerPrice(settings.rebuy) }), sells("rebuy")],
      settings.add_on && [_("Add-on %(price)s", { price: offerPrice(settings.add_on) }), sells("add-on")],
      [_("Print ticket"), () => print("tickets", [entry.id])],
    ];
  }
  if (barred || (entry && entry.status !== "out")) return [];
  const label = entry ? _("Re-enter %(price)s", { price: entryPrice(settings) }) : _("Register");
  return [
    [label, thenClear(() => registerOrAsk({ player: id, reservation }, name))],
    [floor.seating_open ? _("Seat or ticket…") : _("Ticket…"), () => withDetails({ player: id, name, reservation })],
  ];
}

/** @param {string} status An entry's. */
const standing = (status) => (status === "playing" && !floor.seating_open ? _("Entered") : statusOf(status));

/** @param {api.PlayerView[]} players @param {string} [reservation] */
function onFile(players, reservation) {
  const rows = players.map((player) => {
    const note = player.barred ? barOf(player.barred) : player.entry && standing(player.entry.status);
    return [player.name, player.card, note && h("span.pill", note), h(".row", buttons(offers(player, reservation)))];
  });
  return rows.length > 0 && folding([_("Player"), _("Card"), "", ""], rows);
}

/**
 * Shows a question in the page. In a dialog, the Enter that ends the next scan would answer it.
 * @param {string} text @param {import("../../lib/ui/dialogs.js").Choice[]} choices
 */
const offer = (text, choices) =>
  fill(results, h(".offer.stack", { "data-about": text }, h("p", text), h(".row", buttons(choices))));

/** @param {api.TicketView} ticket */
function offerTheSeat(ticket) {
  if (ticket.used) return offer(_("Ticket %(code)s, won by %(name)s in %(won_in)s, has been used.", ticket), []);
  const entrant = { player: ticket.player, ticket: ticket.code };
  offer(_("Ticket %(code)s was won by %(name)s in %(won_in)s.", ticket), [
    [_("Register %(name)s with it", ticket), thenClear(() => registerOrAsk(entrant, ticket.name))],
    [_("Someone else has it…"), () => withDetails({ ticket: ticket.code })],
  ]);
}

/** @param {string} q @returns {Promise<api.PlayersView>} */
const find = async (q) =>
  q ? get("/players", { q, tournament: facts.id }) : { players: [], ticket: null, reservations: [] };

/** Whether the text could be a reservation's code, or the address in its QR code. @param {string} q */
const looksLikeAReservation = (q) => /^https?\W|^[A-Z]{3}[- ]?\d{4}$/i.test(q);

/**
 * Whether the text could be a reservation's code with a character too many or too few, or with O for 0 and the like.
 * @param {string} q
 */
const looksMistyped = (q) => /^[A-Z]{2,4}[- ]\d{3,5}$|^(?=.*[A-Z])(?=.*\d)[A-Z\d]{3}-[A-Z\d]{4}$/i.test(q);

/**
 * Asks who is paying for a reservation. A guest typed its name, so the cashier says who that is on file.
 * @param {api.DeskReservationView} one
 */
async function offerTheReservation(one) {
  const text = _("%(code)s, reserved for %(name)s: %(state)s.", { ...one, state: stateOf(one) });
  if (one.tournament !== facts.id) {
    const event = joined([one.tournament_name, one.starts_at && withItsDay(one.starts_at)]);
    const go = () => location.assign(`/desk/${one.code}`);
    return offer(`${text} ${_("It is for another event: %(event)s.", { event })}`, [[_("Open its desk"), go]]);
  }
  if (!mayBePaid(one)) return offer(text, []);
  const { players } = await find(one.name);
  const entrant = { name: one.name, reservation: one.code };
  const price = { ...one, price: entryPrice(floor.settings) };
  const asNew = players.length ? _("A new player, %(price)s", price) : _("Register %(name)s, %(price)s", price);
  const entered = players.find((player) => player.entry && folded(player.name) === folded(one.name));
  const choices = buttons([
    [asNew, thenClear(() => register(entrant))],
    [_("With a card or a ticket…"), () => withDetails(entrant)],
    entered && [_("Clear the reservation…"), () => reserved.clear({ which: "chosen", chosen: [one.id] }, 1)],
  ]);
  const late = one.state !== "held" && h("p.problem", _("No place is held. Register them only if there is room."));
  const who = players.length > 0 && [h("p.quiet", _("Is it someone on file?")), onFile(players, one.code)];
  const spare = entered && h("p", _("%(name)s has entered already. If this is theirs, clear it.", entered));
  const element = h(".offer.stack", h("p", text), spare, late, who, h(".row", { "data-about": text }, choices));
  offered = { one, element };
  fill(results, element);
}

/**
 * Draws the offer again if its reservation has since been paid, cleared or moved up, here or elsewhere.
 * @param {api.DeskReservationView[]} standing
 */
function keepTheOfferTrue(standing) {
  if (!offered?.element.isConnected) return;
  const { one, element } = offered;
  if (standing.find(({ id }) => id === one.id)?.state === one.state) return;
  turn = turn.then(async () => {
    const [now] = (await find(one.code).catch(reportFault))?.reservations ?? [];
    if (now && element.isConnected) await offerTheReservation(now).catch(reportFault);
  });
}

/** @param {api.DeskReservationView[]} reservations */
function reservedBy(reservations) {
  const rows = reservations.map((one) => {
    const pay = mayBePaid(one) && one.tournament === facts.id;
    const choice = button(pay ? _("Take payment") : _("Show"), () => scan(one.code));
    return [one.name, h("span.nowrap", one.code), stateOf(one), h(".row", choice)];
  });
  return rows.length > 0 && folding([_("Reservation"), _("Code"), "", ""], rows);
}

/** @param {string} q */
const looksLikeACard = (q) => /^\S*\d\S*$/.test(q) || !/\p{L}/u.test(q);

/**
 * Whether the text could be a ticket's code: ten characters in one case, mostly letters, give or take one typo.
 * @param {string} q
 */
const looksLikeATicket = (q) => /^([A-Z\d]{9,11}|[a-z\d]{9,11})$/.test(q) && q.replace(/\d/g, "").length > 3;

/** @param {string} q @returns {[string, () => void]} */
const newPlayer = (q) => [
  _("New player: %(typed)s", { typed: q }),
  () => withDetails(looksLikeACard(q) ? { card: q } : { name: q }),
];

/** @param {string} q @param {api.PlayersView} found */
function list(q, { players, ticket, reservations }) {
  if (ticket) return offerTheSeat(ticket);
  const add = button(...newPlayer(q));
  fill(results, reservedBy(reservations), onFile(players), q && h(".row", add));
}

box.addEventListener("input", async () => {
  const q = box.value.trim();
  if (/^https?\W/i.test(q)) return fill(results); // a scanner is typing a QR code's address
  results.querySelector(".offer")?.remove(); // the question was about the previous player
  const found = await find(q).catch(reportFault);
  if (found && floor && q === box.value.trim()) list(q, found);
});

/** The queue of scans. Each waits for the one before, so that none is lost, and the first waits for the prices. */
let turn = /** @type {Promise<void>} */ (
  new Promise((resolve) => {
    hasLoaded = resolve;
  })
);

/**
 * Handles a scanned card. Only a first entry is sold without asking, since a scanner can fire twice.
 * @param {api.PlayerView} player @param {api.DeskReservationView[]} reservations Those under the player's name.
 */
function scanned(player, reservations) {
  if (!player.entry && !player.barred && reservations.some(mayBePaid)) {
    return askWhichReservation({ player: player.id }, player.name, reservations);
  }
  if (!player.entry) return register({ player: player.id });
  const text = player.entry.status === "out" ? _("%(name)s is out.", player) : _("%(name)s is already in.", player);
  offer(player.barred ? `${text} ${_("They may not enter.")}` : text, offers(player));
}

/** @param {string} q */
async function entered(q) {
  const found = await find(q);
  const [first] = found.players;
  if (first?.exact) return scanned(first, found.reservations);
  if (found.ticket) return offerTheSeat(found.ticket);
  if (looksLikeAReservation(q)) {
    if (found.reservations.length) return offerTheReservation(found.reservations[0]);
    if (q.length > 8) return offer(_("That QR code is not a reservation's, or its event has been deleted."), []);
  }
  if (floor.settings.reservations && (looksLikeAReservation(q) || looksMistyped(q))) {
    return offer(_("No reservation or card has the code %(q)s.", { q }), [newPlayer(q)]);
  }
  if (!first && looksLikeATicket(q)) return offer(_("No ticket or card has the code %(q)s.", { q }), [newPlayer(q)]);
  if (looksLikeACard(q)) return withDetails({ card: q });
  // A name on file may be somebody else's, and part of a name may be a search, so the cashier chooses.
  if (!first && !found.reservations.length) return register({ name: q });
  putBack(q);
  list(q, found);
}

/** Puts the text back in the empty box, selected so that the next scan replaces it. @param {string} q */
function putBack(q) {
  if (box.value) return;
  box.value = q;
  box.select();
}

box.addEventListener("keydown", (event) => {
  const q = box.value.trim();
  if (event.key !== "Enter" || !q) return;
  event.preventDefault();
  scan(q);
});

/** @param {string} q */
function scan(q) {
  box.value = "";
  box.focus();
  turn = turn.then(async () => {
    if ((await attempt(() => entered(q))) === null) putBack(q);
  });
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  if (event.altKey && event.code === "KeyZ") {
    event.preventDefault();
    attempt(async () => undoMyLast((await state()).latest)); // afresh, or it could miss the sale just made
  } else if (event.key === "Escape") {
    box.value = "";
    box.focus();
    fill(results);
  } else if (event.target !== box && /^\S$/u.test(event.key)) {
    // Typing always goes to the search box. Otherwise a scan could change the tender, or its Enter could press Rebuy.
    box.focus();
    box.select();
  }
});

/** @param {string} status That of an entry with no seat. */
function seatless(status) {
  if (floor.status === "cancelled") return statusOf(floor.status);
  return status === "playing" && !floor.seating_open ? _("Drawn later") : statusOf(status);
}

/** @param {Floor} data */
async function draw(data) {
  floor = data;
  hasLoaded();
  /** @type {[string, string][]} */
  const shown = [
    [_("An entry costs"), entryPrice(data.settings)],
    [_("Entries"), number(entriesPlayed(data))],
    [_("Alternates"), number(data.alternate_count)],
    [_("Registration"), data.registration_open ? _("Open") : _("Closed")],
  ];
  notices(notice, data);
  registering.hidden = data.status === "cancelled";
  reserved.follow(data);
  paint(figures, shown, () => shown.map((figure) => stat(...figure)));
  const entries = (await get(`${here}/entries`, { latest: 12 })).entries.reverse();
  paint(latest, [entries, data.seating_open, data.status], () => {
    const rows = entries.map((e) => [
      e.name,
      e.table ? seatAt({ table: e.table, seat: e.seat }) : seatless(e.status),
      h(
        ".row",
        button(_("Print ticket"), () => print("tickets", [e.id]), "plain"),
      ),
    ]);
    return rows.length
      ? table([_("Player"), _("Seat"), ""], rows)
      : nothing(
          data.status === "cancelled" ? _("Nobody.") : _("Nobody yet. Type a name and press Enter, or load a list."),
        );
  });
}

const registering = card(
  [_("Register"), button(_("Load a list…"), () => loadAList(() => valuesOf(settings, habits).tender))],
  h("label.field", _("Scan a card, or type a name, then Enter"), box),
  results,
  settings,
);
fill(
  byId("main"),
  h("section.card.stack", notice, figures),
  h(".columns", registering, card([_("Latest entries"), link(_("To the floor"), `/event/${facts.id}/floor`)], latest)),
  reserved.element,
);
box.focus();
live(draw);
setInterval(() => floor && notices(notice, floor), 60_000); // "today" changes at midnight

// A camera that reads a reservation's QR code arrives with its code.
const arrivedWith = new URLSearchParams(location.search).get("reservation") ?? "";
if (looksLikeAReservation(arrivedWith)) {
  history.replaceState(null, "", location.pathname);
  turn = turn.then(async () => {
    const [one] = (await attempt(() => find(arrivedWith)))?.reservations ?? [];
    box.blur(); // or a phone's keyboard would cover the offer
    if (one) await attempt(() => offerTheReservation(one));
  });
}
