// Timed messages. Each screen works out from the server's time which are due.

import { now } from "../../lib/clock.js";
import { dressing } from "./dressing.js";

const TURN_LASTS = 10_000;

/**
 * Returns the texts that are due on the screens of a room, or of a tournament in it.
 * @param {number | null} room @param {number} [tournament]
 */
export const messagesFor = (room, tournament) =>
  dressing.messages
    .filter((one) => (one.tournament ? one.tournament === tournament : !one.room || one.room === room))
    .filter((one) => Date.parse(one.starts_at) <= now() && (!one.ends_at || now() < Date.parse(one.ends_at)))
    .map((one) => one.text);

/** Returns the line whose turn it is, or "" if there are none. @param {string[]} lines */
export const inTurn = (lines) => lines[Math.floor(now() / TURN_LASTS) % lines.length] ?? "";
