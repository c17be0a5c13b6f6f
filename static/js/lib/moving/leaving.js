// Takes a page to the new server after a take-over. Only the pages of a room with a second computer load this.

import { toast } from "../ui/dialogs.js";
import { facts, kept } from "../ui/dom.js";
import { _ } from "../words.js";
import { noteLeaving, noteTheTerm, pack, tabsTerm } from "./luggage.js";
import { laterTerm, partnersOrigin } from "./partner.js";

const ASK_EVERY = 4000;
const TRY_AGAIN_AFTER = 20_000; // a move that the person has stopped; sooner would cut short a slow one

// After a cut link the old server looks healthy, so the room's own screens always ask. Phones are too many for that.
const isTheRooms = Boolean(facts.me || facts.tablet || facts.dressing || facts.moved);

/** Returns the page's address within its server. A television that starts afresh has its key only in storage. */
function ownAddress() {
  const key = /^\/(t\/)?tv\/?$/i.test(location.pathname) && kept.get(`television${location.search}`, "");
  return location.pathname + location.search + (location.hash || (key ? `#${key}` : ""));
}

/** @param {string} origin @param {number} term */
function leave(origin, term) {
  const { holder, permit } = facts.standby ?? {};
  if (holder?.is_tablet) noteLeaving(term);
  location.replace(origin + (holder && permit ? `/arrive#${pack(holder, permit, ownAddress())}` : ownAddress()));
}

/** @param {string} origin */
async function keepAsking(origin) {
  const asks = isTheRooms || document.body.classList.contains("stale");
  const term = asks ? await laterTerm(origin) : null;
  if (term) leave(origin, term);
  else for (const line of document.querySelectorAll("#no-answer, #old-server")) line.removeAttribute("hidden");
  const wait = isTheRooms ? ASK_EVERY : ASK_EVERY * (1 + 2 * Math.random());
  setTimeout(keepAsking, term ? TRY_AGAIN_AFTER : wait, origin);
}

/** @param {NonNullable<Facts["standby"]>} standby */
function begin({ holder, term }) {
  if (holder && !facts.moved) noteTheTerm(holder, term);
  if (facts.me) {
    if (tabsTerm.get() < term) toast(_("The standby has taken over. Check your last action."), [], true);
    tabsTerm.set(term);
  }
  const origin = partnersOrigin();
  const goOn = document.getElementById("go-on");
  if (!origin) {
    // One address serves both computers, so it is the new server that will answer here in the end.
    if (facts.moved) setTimeout(() => location.reload(), 2 * ASK_EVERY);
    document.getElementById("old-server")?.removeAttribute("hidden");
    goOn?.remove();
  } else if (goOn) goOn.addEventListener("click", () => keepAsking(origin), { once: true });
  else keepAsking(origin);
}

if (facts.standby && window === top) begin(facts.standby);
