// On the new server: hands in the browser's permit, stores what it has brought, and goes on to its page.

import { byId } from "../ui/dom.js";
import { putAway, tabsTerm, unpack } from "./luggage.js";

const { to, permit, stored } = unpack(location.hash.slice(1));

/** The luggage stays in the address until the server has answered, so a reload loses nothing. */
async function arrive() {
  const body = new FormData(/** @type {HTMLFormElement} */ (byId("arrival")));
  body.set("permit", permit);
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 8000);
  const response = await fetch("/arrive", { method: "POST", body, signal: patience.signal }).catch(() => null);
  // Two tabs that arrive together are each given a CSRF cookie, and the later one counts.
  if (response?.status === 403) return setTimeout(() => location.reload(), 1000 + 1000 * Math.random());
  const arrival = response?.ok && (await response.json().catch(() => null));
  if (!arrival) return setTimeout(arrive, 2000);
  if (arrival.holder) {
    putAway(stored, arrival);
    tabsTerm.set(0);
  }
  location.replace(location.origin + to);
}

arrive();
