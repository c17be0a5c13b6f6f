// The venue's theme, panels, sponsors, sounds and messages. An open screen takes a change without a reload.

import { get } from "../../lib/net/api.js";
import { reloadIfOld } from "../../lib/net/socket.js";
import { facts } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { fitAll } from "../fit.js";

export let dressing = facts.dressing;
let asking = false;

/** @param {typeof dressing} fresh */
export function dress(fresh) {
  document.body.classList.replace(`theme-${dressing.theme}`, `theme-${fresh.theme}`);
  dressing = fresh;
  fitAll();
}

async function refresh() {
  if (asking) return;
  asking = true;
  const reply = await get("/public/screens").catch(reportFault);
  asking = false;
  if (!reply) return;
  if (reply.mark !== dressing.mark) dress(reply);
  reloadIfOld(reply.build);
}

/** Fetches the dressing again if a socket's message says that it has changed. @param {string} [mark] */
export function followDressing(mark) {
  if (mark && mark !== dressing.mark) refresh();
}

/** For a page that has no socket. */
export const keepDressed = () => setInterval(refresh, 4000);
