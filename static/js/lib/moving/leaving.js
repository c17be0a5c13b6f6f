// Takes a page to the new server after a take-over. Only the pages of a room with a second computer load this.

import { toast } from "../ui/dialogs.js";
import { facts, kept } from "../ui/dom.js";
import { _ } from "../words.js";
import { noteLeaving, noteTheTerm, pack, tabsTerm } from "./luggage.js";
import { laterTerm, partnersOrigin, servesAgain } from "./partner.js";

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

/** On a replaced server's page, while there is nowhere to go. */
async function stayPut() {
  if (await servesAgain()) return location.reload();
  for (const line of document.querySelectorAll("#no-answer, #old-server")) line.removeAttribute("hidden");
}

/** @param {string | undefined} origin */
async function keepAsking(origin) {
  const asks = origin && (isTheRooms || document.body.classList.contains("stale"));
  const term = asks ? await laterTerm(origin) : null;
  if (origin && term) leave(origin, term);
  else if (facts.moved) await stayPut();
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
  if (goOn) goOn.addEventListener("click", () => keepAsking(origin), { once: true });
  else if (origin || facts.moved) keepAsking(origin);
}

if (facts.standby && window === top) begin(facts.standby);
