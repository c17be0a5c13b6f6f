// The figures that several views show, each under its label.

import { facts, h } from "../lib/dom.js";
import { _, money, ngettext, number, ordinal } from "../lib/words.js";

/** @typedef {{label: string, value: string, more?: string, look?: string}} Figure */

/** @param {Figure} figure */
export const pane = ({ label, value, more, look }) =>
  h(".pane", { class: look }, h("p.label.fit", label), h("p.value.fit", value), more && h("p.more.fit", more));

export const phoneCode = () =>
  h(".pane.qr", h("img", { src: `/t/${facts.id}/qr.svg`, alt: "" }), h("p.label", _("Seats and results")));

/** @param {string[]} parts */
export const joined = (parts) => parts.filter(Boolean).join(" · ");

/** @param {Board} board @returns {Figure} */
export function players({ players_left: left, entry_count: entries, combined, flight_of: flight }) {
  const of = ngettext(
    "of %(count)s entry",
    "of %(count)s entries",
    combined && !flight ? combined.entry_count : entries,
  );
  const all = combined && flight ? _("%(count)s in all flights", { count: number(combined.entry_count) }) : "";
  return { label: _("Players"), value: number(left), more: joined([of, all]) };
}

/** @param {Board} board @returns {Figure | null} */
export function pool(board) {
  const amount = board.combined?.prize_pool ?? board.prize_pool;
  const paid = board.seats_to_win
    ? ngettext("%(count)s seat", "%(count)s seats", board.seats_to_win)
    : ngettext("%(count)s place paid", "%(count)s places paid", board.places_paid ?? 0);
  const promised = board.guarantee ? _("%(amount)s guaranteed", { amount: money(board.guarantee) }) : "";
  if (!amount) return null;
  return { label: _("Prize pool"), value: money(amount), more: joined([paid, promised]), look: "gold" };
}

/** @param {Board} board @returns {Figure | null} Once the field is known, what the next bust means. */
export function nextOut({ players_left: left, prizes, status, flight_of: flight, registration_open: open, deal }) {
  const paid = prizes.at(-1)?.to;
  if (!paid || flight || open || deal || status !== "running") return null;
  const band = prizes.find(({ from, to }) => from <= left && left <= to);
  if (band)
    return { label: _("Next prize"), value: money(band.amount), more: _("for %(place)s", { place: ordinal(left) }) };
  const bubble = left === paid + 1;
  return {
    label: _("To the money"),
    value: number(left - paid),
    more: bubble ? _("The bubble") : "",
    look: bubble ? "lit" : "",
  };
}

/** @param {Board} board @returns {string} */
export function stageOf({
  status,
  players_left: left,
  table_count: tables,
  entry_count: entries,
  flight_of: flight,
  bagged,
}) {
  if (status !== "running" || flight || bagged || tables !== 1) return "";
  if (left === 2) return _("Heads-up");
  return entries > Math.max(left, 9) ? _("Final table") : ""; // a smaller field began at one table
}

/** @param {number} rows @param {number} most @returns {number} How much taller so few rows can be. */
export const zoomFor = (rows, most) => Math.min(2.15, most / Math.max(1, rows));
