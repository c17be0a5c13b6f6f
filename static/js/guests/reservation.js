// A guest's reservation. The server draws the page, so this only cancels, and reloads it when something has changed.

import { get, post, Refused } from "../lib/net/api.js";
import { confirm } from "../lib/ui/dialogs.js";
import { button, facts } from "../lib/ui/dom.js";
import { reportFault } from "../lib/ui/faults.js";
import { _ } from "../lib/words.js";

const LOOK_EVERY = 30_000; // milliseconds
const path = /** @type {const} */ (`/public/reservations/${facts.secret}`);

async function look() {
  if (document.hidden) return;
  try {
    if (JSON.stringify(await get(path)) !== JSON.stringify(facts.reservation)) location.reload();
  } catch (error) {
    if (error instanceof Refused && error.status === 404) location.reload();
    else reportFault(error); // without a network the page stays, since the desk can still scan it
  }
}

function cancel() {
  const giveUp = () => post(`${path}/cancel`).then(() => location.reload());
  const text = _("Its place goes to the next in line.");
  confirm(_("Give up this reservation?"), text, _("Give it up"), giveUp, _("Keep it"));
}

document.getElementById("cancelling")?.append(button(_("Cancel this reservation…"), cancel));
setInterval(look, LOOK_EVERY);
document.addEventListener("visibilitychange", look);
