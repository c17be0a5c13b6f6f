// Find my seat, and follow one player through the queue, moves, re-entries and flights, into the results.

import { get, Refused, sentenceOf } from "../lib/net/api.js";
import { button, facts, fill, h, input, kept, loading, paint } from "../lib/ui/dom.js";
import { _, inChips, money, number, ordinal, seatAt, statusOf } from "../lib/words.js";
import { listen, onNews } from "./feed.js";
import { alertIfCalled, alertOffer, likelyWait } from "./queue.js";

const STORE = `following:${facts.id}`;
const MOST_FOUND = 20; // the most that the server returns
const FRESH_FOR = 10_000; // milliseconds, after which the seats of those found are read again
const label = _("Find my seat");
const box = input({ type: "search", placeholder: _("Your name"), autocomplete: "name", maxlength: 100 });
const found = h(".found");
const search = h(".stack", h("label.field", h("b", label), box), found);
const player = h(".stack");
const card = h(
  ".stack",
  player,
  button(_("Find someone else"), () => follow(null)),
);
export const following = h("section.card", { "aria-live": "polite" });

/** @type {number | null} */
let followed = null;
/** @type {api.PublicEntryView | null} */
let shown = null;
/** @type {api.PhoneView | null} */
let event = null;
let note = "";
let typing = 0;

/** @param {api.PublicEntryView} entry @returns {string} */
function whereIs({ place, place_in_flight: inFlight, replaced, queue_place: inQueue, table, seat, status }) {
  if (place && inFlight) return _("Finished %(place)s in the flight", { place: ordinal(place) });
  if (place) return _("Finished %(place)s", { place: ordinal(place) });
  if (replaced) return _("Entered again");
  if (inQueue) return _("Alternate: %(place)s in the queue", { place: ordinal(inQueue) });
  if (event?.status === "cancelled") return _("Cancelled. Refunds are at the desk.");
  if (status === "playing" && !table) return _("Entered. Seats are drawn before the start.");
  return table ? seatAt({ table, seat }) : statusOf(status);
}

/**
 * Returns a note on how the player came to this seat. `said` is the note on show, which stays until they move again.
 * @param {api.PublicEntryView | null} was @param {api.PublicEntryView} entry @param {string} said @returns {string}
 */
function howTheyCame(was, entry, said) {
  if (!was || !entry.table || entry.place) return "";
  if (was.id !== entry.id) return was.id < entry.id ? _("Entered again.") : "";
  if (was.queue_place) return _("Your seat is ready.");
  if (!was.table) return "";
  // Until a moved player arrives, their seat can change as the button moves. That is not another move.
  const stayed = was.table === entry.table && (was.incoming || was.seat === entry.seat);
  return stayed ? said : _("Moved from: %(before)s", { before: seatAt({ table: was.table, seat: was.seat }) });
}

/** @param {api.PublicEntryView} entry @param {string} note */
function show(entry, note) {
  const chips = entry.stack ? inChips(entry.stack) : "";
  const more = entry.prize ? money(entry.prize) : chips;
  const wait = entry.queue_place && !entry.called && event ? likelyWait(entry.queue_place, event) : "";
  paint(player, [entry, note, wait, event?.status], () => [
    h("h2", h("bdi", entry.name)),
    h("p.where.of-seats", whereIs(entry)),
    entry.called && h("p.called", _("You have been called. Please see the floor staff now.")),
    wait && h("p.wait", wait),
    Boolean(entry.queue_place) && !entry.called && alertOffer,
    note && h("p.note", note),
    more && h("p.more", more),
  ]);
}

/**
 * Opens the page of the tournament that the player is now in, so that the clock and blinds are theirs.
 * @param {api.PublicEntryView} entry
 */
function goTo({ tournament, id }) {
  kept.set(STORE, null); // otherwise every later visit to this page would be sent on too
  location.replace(`/t/${tournament}#${id}`);
}

/** @param {number | null} id Any of the player's entries. */
function follow(id) {
  [followed, shown, note] = [id, null, ""];
  kept.set(STORE, id);
  history.replaceState(null, "", id ? `#${id}` : location.pathname);
  box.value = "";
  clearTimeout(typing);
  paint(found, null, () => null);
  fill(following, id ? card : search);
  if (id) paint(player, null, () => loading(_("Finding the seat…")));
  scrollTo(0, 0); // or the seat would be off the screen after a long list of names
  listen(id);
}

onNews((view) => {
  const entry = view.player;
  event = view;
  if (!followed) return;
  if (!entry) {
    follow(null);
    paint(found, "gone", () => h("p.problem", _("That entry is not in this tournament. It may have been cancelled.")));
  } else if (entry.tournament !== facts.id) goTo(entry);
  else {
    if (entry !== shown) {
      alertIfCalled(shown, entry);
      [note, shown] = [howTheyCame(shown, entry, note), entry];
    }
    show(entry, note);
  }
});

async function look() {
  const q = box.value.trim();
  if (document.hidden) return lookIn(1000);
  try {
    const entries = q ? (await get(`/public/tournaments/${facts.id}/entries`, { q })).entries : [];
    if (q !== box.value.trim()) return;
    if (entries.length) lookIn(FRESH_FOR * (1 + Math.random()));
    paint(found, [q, entries.map((entry) => [entry.id, entry.name, whereIs(entry)])], () => [
      entries.map((entry) =>
        h("button", { onclick: () => follow(entry.id) }, h("bdi", entry.name), h("small", whereIs(entry))),
      ),
      q && !entries.length && h("p.quiet", _("Nobody of that name is in this tournament.")),
      entries.length === MOST_FOUND && h("p.quiet", _("There may be others. Type more of the name.")),
    ]);
  } catch (error) {
    if (q !== box.value.trim()) return;
    const problem = sentenceOf(error);
    paint(found, problem, () => h("p.problem", problem));
    if (error instanceof Refused && error.passing) lookIn(Math.max(2000, error.retryAfter));
  }
}

/** @param {number} milliseconds */
function lookIn(milliseconds) {
  clearTimeout(typing);
  typing = setTimeout(look, milliseconds);
}

box.addEventListener("input", () => lookIn(200));
const named = () => Number(/^#(\d{1,15})$/.exec(location.hash)?.[1]);
addEventListener("hashchange", () => follow(named() || null));
follow(named() || kept.get(STORE, null));
