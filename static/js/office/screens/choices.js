// The rooms and tournaments that a television or a message can be for.

import { dayAndTime, joined } from "../../lib/words.js";

/** @typedef {{rooms: api.RoomView[], tournaments: api.ChoosableView[]}} Venue */

/** The tournament whose floor led here, if one did. */
export const cameFrom = Number(new URLSearchParams(location.search).get("event"));

/** Weekly events share a name, so a date goes with it. @param {Venue} venue @returns {[number, string][]} */
export const openTournaments = ({ tournaments }) =>
  tournaments
    .filter((event) => !event.over)
    .map((event) => [event.id, joined([event.name, event.starts_at && dayAndTime(event.starts_at)])]);

/** @param {{id: number, name: string}[]} among @param {number | null} id */
export const nameOf = (among, id) => among.find((one) => one.id === id)?.name ?? "";
