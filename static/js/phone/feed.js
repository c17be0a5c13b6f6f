// The phone's one socket. It carries the tournament and the player who is followed, and then only what changes.

import { watch } from "../lib/net/socket.js";
import { facts } from "../lib/ui/dom.js";

/** @type {((view: api.PhoneView) => void)[]} */
const listeners = [];
let stop = () => {};

/** @param {(view: api.PhoneView) => void} listener */
export const onNews = (listener) => listeners.push(listener);

/** Opens the socket in place of the last. @param {number | null} entry The one to follow. */
export function listen(entry) {
  const event = /** @type {const} */ (`public/tournaments/${facts.id}/phone`);
  /** @type {api.PhoneView} */
  let view;
  stop();
  stop = watch(entry ? `${event}/${entry}` : event, (message) => {
    if (message.type === "heartbeat") return;
    view = message.type === "snapshot" ? message.data : { ...view, ...message.data };
    for (const listener of listeners) listener(view);
  });
}
