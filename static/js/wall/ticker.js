// The foot of a big screen: a message or the news, and under it the alternates.

import { now } from "../lib/clock.js";
import { entriesInPool } from "../lib/ladder.js";
import { byId, h, paint } from "../lib/ui/dom.js";
import { _, isOver, joined, money, ngettext, number, ordinal } from "../lib/words.js";
import { inTurn, messagesFor } from "./dressing/messages.js";
import { pool } from "./figures.js";

const SEAT_IS_NEWS_FOR = 90_000;
const ALTERNATES_NAMED = 4;

export const ticker = h(".ticker");

/** @param {Board} board @returns {string} */
function summary(board) {
  const purse = pool(board);
  const entries = entriesInPool(board);
  return joined([
    board.flight_of
      ? ngettext("%(count)s entry in all flights", "%(count)s entries in all flights", entries)
      : ngettext("%(count)s entry", "%(count)s entries", entries),
    purse && entries ? `${purse.label} ${purse.value}` : "",
  ]);
}

/**
 * Returns the line of alternates: the first few, and any later one who has been called.
 * @param {Board} board @returns {string}
 */
function queue({ alternates, alternate_count: count, status }) {
  if (!count || isOver(status)) return "";
  const names = alternates.flatMap((one, i) =>
    one.called || i < ALTERNATES_NAMED ? `${i + 1}. ${one.called ? _("%(name)s (called)", one) : one.name}` : [],
  );
  return _("Alternates (%(count)s): %(names)s", { count: number(count), names: names.join("  ") });
}

/**
 * Returns the latest news of a seat. A move goes first, since the desk tells a new player their seat.
 * @param {Board} board @returns {string}
 */
function seating({ table_moves: moved, moves, status }) {
  const sent = [...moved, ...moves].find(({ at }) => now() - Date.parse(at) < SEAT_IS_NEWS_FOR);
  if (!sent || isOver(status)) return "";
  if (sent.kind === "seated") return _("%(name)s takes seat %(seat)s at table %(table)s", sent);
  return sent.seat
    ? _("%(name)s moves to table %(table)s, seat %(seat)s", sent)
    : _("%(name)s moves to table %(table)s", sent);
}

/** @param {Board} board @returns {string} */
function news(board) {
  const [out] = board.news;
  const laterDay = board.combined && !board.flight_of;
  if (board.status === "cancelled") return "";
  if (board.status === "finished" || (!out && laterDay)) return summary(board);
  if (!out) return _("Starting stack %(chips)s", { chips: number(board.starting_stack) });
  const finish = { name: out.name, place: ordinal(out.place), prize: money(out.prize ?? 0) };
  if (board.flight_of) return _("%(name)s finishes %(place)s in this flight", finish);
  return out.prize ? _("%(name)s finishes %(place)s, for %(prize)s", finish) : _("%(name)s finishes %(place)s", finish);
}

/** @param {string} line @param {boolean} isMessage @param {string} under */
function drawFoot(line, isMessage, under) {
  const look = `${isMessage ? "message " : ""}${line.length > 110 ? "long" : "fit"}`;
  byId("foot").classList.toggle("with-message", isMessage);
  byId("foot").classList.toggle("with-queue", Boolean(under));
  paint(ticker, [line, look, under], () => [h("p.news", { class: look }, line), under && h("p.queue.fit", under)]);
}

/** @param {Board} board */
export function drawTicker(board) {
  const waiting = queue(board);
  // A timed message may stay up for hours, so a move takes turns with it.
  const sent = board.message ? "" : seating(board);
  const pressing = inTurn([board.message, ...messagesFor(board.room, board.id), sent].filter(Boolean));
  if (pressing) drawFoot(pressing, pressing !== sent, waiting);
  else drawFoot(waiting || news(board), false, "");
}

/** Draws the foot of a screen that shows no one tournament. @param {number | null} room */
export function drawMessages(room) {
  const line = inTurn(messagesFor(room));
  drawFoot(line, Boolean(line), "");
  byId("foot").classList.toggle("blank", !line && !byId("foot").querySelector(".page")?.textContent);
}
