// The figures that several views show, each under its label.

import { awaitsFlights, entriesInPool, entriesPlayed, placesAreSettled, wholePool } from "../lib/ladder.js";
import { facts, h } from "../lib/ui/dom.js";
import { _, money, ngettext, number, ordinal } from "../lib/words.js";

/** @typedef {{label: string, value: string, more?: string | string[], look?: string}} Figure */

/** @param {Figure} figure */
export const pane = ({ label, value, more, look }) =>
  h(
    ".pane",
    { class: look },
    h("p.label.fit", label),
    h("p.value.fit", value),
    [more].flat().map((line) => line && h("p.more.fit", line)),
  );

/** @type {Map<string, string>} The latest address that each QR code was loaded from. */
const codes = new Map();

/** @param {string} path */
export const qrCode = (path) => h("img", { src: codes.get(path) ?? path, alt: "", "data-code": path });

export const phoneCode = () =>
  h(".pane.qr", qrCode(`/t/${facts.id ?? "schedule"}/qr.svg`), h("p.label.fit", _("Seats and results")));

// The server's address can change under an open screen. The old code stays until the new one has come.
setInterval(() => {
  const path = document.querySelector("[data-code]")?.getAttribute("data-code");
  if (!path) return;
  const fresh = new Image();
  fresh.onload = () => {
    codes.set(path, fresh.src);
    for (const shown of document.querySelectorAll("[data-code]")) shown.setAttribute("src", fresh.src);
  };
  fresh.src = `${path}?minute=${Math.floor(Date.now() / 60_000)}`;
}, 60_000);

/** @param {Board} board @returns {Figure} */
export function players(board) {
  const counts = { own: number(board.entry_count), all: number(entriesInPool(board)) };
  if (awaitsFlights(board)) return { label: _("Entries"), value: counts.all, more: _("in all flights") };
  if (!board.seating_open) {
    const all = board.flight_of ? _("%(all)s in all flights", counts) : _("sold so far");
    return { label: _("Entries"), value: counts.own, more: all };
  }
  const more = board.flight_of
    ? _("of %(own)s; %(all)s in all flights", counts)
    : ngettext("of %(count)s entry", "of %(count)s entries", entriesInPool(board));
  return { label: _("Players"), value: number(board.players_left), more };
}

/** @param {Board} board @returns {Figure | null} */
export function pool(board) {
  const amount = wholePool(board);
  const paid = board.seats_to_win
    ? ngettext("%(count)s seat", "%(count)s seats", board.seats_to_win)
    : ngettext("%(count)s place paid", "%(count)s places paid", board.places_paid ?? 0);
  const promised = board.guarantee ? _("%(amount)s guaranteed", { amount: money(board.guarantee) }) : "";
  if (!amount) return null;
  return {
    label: _("Prize pool"),
    value: money(amount),
    more: [board.seats_to_win || board.places_paid ? paid : "", promised],
    look: "gold",
  };
}

/**
 * Returns the distance to the money, or the next prize. It is null while places are still unsettled.
 * @param {Board} board @returns {Figure | null}
 */
export function nextOut(board) {
  const { players_left: left, prizes, seats_to_win: seats } = board;
  // A satellite's bubble is its last seat, whatever the next place gets.
  const paid = seats || prizes[prizes.length - 1]?.to;
  if (!paid || !placesAreSettled(board) || board.registration_open || board.places_in_deal) return null;
  if (left > paid) {
    const bubble = left === paid + 1 ? { more: _("The bubble"), look: "lit" } : {};
    return { label: seats ? _("To a seat") : _("To the money"), value: number(left - paid), ...bubble };
  }
  const amount = prizes.find(({ from, to }) => from <= left && left <= to)?.amount ?? 0;
  return { label: _("Next prize"), value: money(amount), more: _("for %(place)s", { place: ordinal(left) }) };
}

/** @param {Board} board @returns {string} */
export function stageOf(board) {
  const [left, entries] = [board.players_left, entriesPlayed(board)];
  const moreToCome = board.alternate_count || board.bagged || (board.registration_open && board.late_registration);
  if (!placesAreSettled(board) || moreToCome || board.table_count !== 1) return "";
  if (left === 2) return _("Heads-up");
  return entries > Math.max(left, 9) ? _("Final table") : ""; // a smaller field began at one table
}

/** The number of rows of the usual size that fill the screen's height. */
export const FULL_HEIGHT = 13;

/** Returns how much to enlarge this many rows so that they fill the screen. @param {number} rows @returns {number} */
export const zoomFor = (rows) => Math.min(2.15, FULL_HEIGHT / Math.max(1, rows));
