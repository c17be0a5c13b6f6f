// The registration desk. A card scanner types a number and Enter, and the seat ticket prints.

import { entriesPlayed } from "../../lib/ladder.js";
import { get } from "../../lib/net/api.js";
import { attempt, here, print } from "../../lib/net/commands.js";
import { entryPrice } from "../../lib/prices.js";
import { button, byId, facts, fill, h, loading, paint, stat, table } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { valuesOf } from "../../lib/ui/forms.js";
import { undoMyLast } from "../../lib/undo-last.js";
import { _, number, pgettext, seatAt, statusOf } from "../../lib/words.js";
import { card, folding, link, live, nothing, state } from "../shared/parts.js";
import { looksLikeACard, looksLikeAReservation, looksLikeATicket, looksMistyped } from "./codes.js";
import { box, desk, find, inTurn, loaded, offer, putBack, results } from "./counter.js";
import { notices } from "./notices.js";
import { loadAList } from "./player-list.js";
import { drawQualifiers, qualifiers } from "./qualifiers.js";
import { keepTheOfferTrue, offerTheReservation } from "./reservation-offer.js";
import { mayBePaid, reservationList, stateOf } from "./reservations.js";
import {
  askWhichReservation,
  habits,
  offers,
  offerTheSeat,
  onFile,
  register,
  settings,
  withDetails,
} from "./selling.js";

const [figures, latest] = [h(".figures"), h(".stack", loading(_("Loading…")))];
const notice = h(".stack", { hidden: true });
const reserved = reservationList(({ code }) => scan(code), keepTheOfferTrue);
const clear = (/** @type {number} */ id) => reserved.clear({ which: "chosen", chosen: [id] }, 1);
desk.takesReservations = () => Boolean(desk.floor.settings.reservations) || !reserved.element.hidden;

/** @param {api.DeskReservationView[]} reservations */
function reservedBy(reservations) {
  const rows = reservations.map((one) => {
    const pay = mayBePaid(one) && one.tournament === facts.id;
    const choice = button(pay ? _("Take payment") : _("Show"), () => scan(one.code));
    return [one.name, h("span.nowrap", one.code), stateOf(one), h(".row", choice)];
  });
  return rows.length > 0 && folding([_("Reservation"), _("Code"), "", ""], rows);
}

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
  if (found && desk.floor && q === box.value.trim()) list(q, found);
});

/**
 * Handles a scanned card. Only a first entry is sold without asking, since a scanner can fire twice.
 * @param {api.PlayerView} player @param {api.DeskReservationView[]} reservations Those under the player's name.
 */
function scanned(player, reservations) {
  if (!player.entry && !player.barred && reservations.some(mayBePaid)) {
    return askWhichReservation({ player: player.id }, player.name, reservations);
  }
  if (!player.entry) return register({ player: player.id }, player.name);
  const text = player.entry.status === "out" ? _("%(name)s is out.", player) : _("%(name)s is already in.", player);
  offer(player.barred ? `${text} ${_("They may not play.")}` : text, offers(player));
}

/** @param {string} q */
async function entered(q) {
  const found = await find(q);
  const [first] = found.players;
  if (first?.exact) return scanned(first, found.reservations);
  if (found.ticket) return offerTheSeat(found.ticket);
  if (looksLikeAReservation(q)) {
    if (found.reservations.length) return offerTheReservation(found.reservations[0], clear);
    if (q.length > 8) return offer(_("That QR code is not a reservation's, or its event has been deleted."), []);
  }
  if (desk.floor.settings.reservations && (looksLikeAReservation(q) || looksMistyped(q))) {
    return offer(_("No reservation or card has the code %(q)s.", { q }), [newPlayer(q)]);
  }
  if (!first && looksLikeATicket(q)) return offer(_("No ticket or card has the code %(q)s.", { q }), [newPlayer(q)]);
  if (looksLikeACard(q)) return withDetails({ card: q });
  // A name on file may be somebody else's, and part of a name may be a search, so the cashier chooses.
  if (!first && !found.reservations.length) return register({ name: q }, q);
  putBack(q);
  list(q, found);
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
  inTurn(async () => {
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
  if (desk.floor.status === "cancelled") return statusOf(desk.floor.status);
  return status === "playing" && !desk.floor.seating_open ? _("Drawn later") : statusOf(status);
}

/** @param {Floor} data */
async function draw(data) {
  loaded(data);
  /** @type {[string, string][]} */
  const shown = [
    [_("An entry costs"), entryPrice(data.settings)],
    [_("Entries"), number(entriesPlayed(data))],
    [_("Alternates"), number(data.alternate_count)],
    [_("Registration"), data.registration_open ? pgettext("registration", "Open") : pgettext("registration", "Closed")],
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
  await drawQualifiers(data);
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
  qualifiers,
  reserved.element,
);
box.focus();
live(draw);
setInterval(() => desk.floor && notices(notice, desk.floor), 60_000); // "today" changes at midnight

// A camera that reads a reservation's QR code arrives with its code.
const arrivedWith = new URLSearchParams(location.search).get("reservation") ?? "";
if (looksLikeAReservation(arrivedWith)) {
  history.replaceState(null, "", location.pathname);
  inTurn(async () => {
    const [one] = (await attempt(() => find(arrivedWith)))?.reservations ?? [];
    box.blur(); // or a phone's keyboard would cover the offer
    if (one) await attempt(() => offerTheReservation(one, clear));
  });
}
