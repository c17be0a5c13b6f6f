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
import { _, barOf, number, seatAt, statusOf } from "../../lib/words.js";
import { card, link, live, nothing, state } from "../shared/parts.js";
import { loadAList } from "./player-list.js";

const box = input({ type: "search", autocomplete: "off", maxlength: 100, class: "large" });
const [results, figures, latest] = [h(".results"), h(".figures"), h(".stack", loading(_("Loading…")))];
/** @type {Control[]} */
const habits = filledWith(
  [tender(), { name: "print", label: _("Print each ticket"), kind: "bool" }],
  kept.get("desk", {}),
);
const settings = h(".fields", { onchange: () => kept.set("desk", valuesOf(settings, habits)) }, habits.map(field));
/** @type {Floor} */
let floor;
let hasLoaded = () => {};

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

/** @param {api.Entrant} known What was typed, or the player on file. */
function withDetails(known) {
  /** @type {Control[]} */
  const who = [
    { name: "name", label: _("Name"), required: true },
    { name: "card", label: _("Card") },
  ];
  /** @type {Control[]} */
  const controls = [
    ...(known.player ? [] : who),
    { name: "table", label: _("Table"), kind: "int", hint: _("Blank: drawn.") },
    { name: "seat", label: _("Seat"), kind: "int", hint: _("Blank: drawn.") },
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
      await register({ ...values, player: known.player });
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

/** @param {api.PlayerView} player @returns {import("../../lib/ui/dialogs.js").Choice[]} */
function offers({ entry, id, name, barred }) {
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
    [label, thenClear(() => register({ player: id }))],
    [_("Seat or ticket…"), () => withDetails({ player: id, name })],
  ];
}

/** @param {api.PlayerView} player */
function row(player) {
  const note = player.barred ? barOf(player.barred) : player.entry && statusOf(player.entry.status);
  return [player.name, player.card, note && h("span.pill", note), h(".row", buttons(offers(player)))];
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
    [_("Register %(name)s with it", ticket), thenClear(() => register(entrant))],
    [_("Someone else has it…"), () => withDetails({ ticket: ticket.code })],
  ]);
}

/** @param {string} q @returns {Promise<api.PlayersView>} */
const find = async (q) => (q ? get("/players", { q, tournament: facts.id }) : { players: [], ticket: null });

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
function list(q, { players, ticket }) {
  if (ticket) return offerTheSeat(ticket);
  const add = button(...newPlayer(q));
  fill(results, players.length > 0 && table([_("Player"), _("Card"), "", ""], players.map(row)), q && h(".row", add));
}

box.addEventListener("input", async () => {
  const q = box.value.trim();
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
 * @param {api.PlayerView} player
 */
function scanned(player) {
  if (!player.entry) return register({ player: player.id });
  const text = player.entry.status === "out" ? _("%(name)s is out.", player) : _("%(name)s is already in.", player);
  offer(player.barred ? `${text} ${_("They may not enter.")}` : text, offers(player));
}

/** @param {string} q */
async function entered(q) {
  const found = await find(q);
  const [first] = found.players;
  if (first?.exact) return scanned(first);
  if (found.ticket) return offerTheSeat(found.ticket);
  if (!first && looksLikeATicket(q)) return offer(_("No ticket or card has the code %(q)s.", { q }), [newPlayer(q)]);
  if (looksLikeACard(q)) return withDetails({ card: q });
  // A name on file may be somebody else's, and part of a name may be a search, so the cashier chooses.
  if (!first) return register({ name: q });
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
  box.value = "";
  turn = turn.then(async () => {
    if ((await attempt(() => entered(q))) === null) putBack(q);
  });
});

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
  paint(figures, shown, () => shown.map((figure) => stat(...figure)));
  const entries = (await get(`${here}/entries`, { latest: 12 })).entries.reverse();
  paint(latest, entries, () => {
    const rows = entries.map((e) => [
      e.name,
      e.table ? seatAt({ table: e.table, seat: e.seat }) : statusOf(e.status),
      h(
        ".row",
        button(_("Print ticket"), () => print("tickets", [e.id]), "plain"),
      ),
    ]);
    return rows.length
      ? table([_("Player"), _("Seat"), ""], rows)
      : nothing(_("Nobody yet. Type a name and press Enter, or load a list."));
  });
}

fill(
  byId("main"),
  h("section.card", figures),
  h(
    ".columns",
    card(
      [_("Register"), button(_("Load a list…"), () => loadAList(() => valuesOf(settings, habits).tender))],
      h("label.field", _("Scan a card, or type a name, then Enter"), box),
      results,
      settings,
    ),
    card([_("Latest entries"), link(_("To the floor"), `/event/${facts.id}/floor`)], latest),
  ),
);
box.focus();
live(draw);
