// The form that reserves a place. The phone makes the reservation's secret and keeps it before asking, so that a
// second tap, a reload or a lost reply comes back to the same reservation.

import { get, post, Refused } from "../lib/net/api.js";
import { byId, facts, fill, h, input, kept } from "../lib/ui/dom.js";
import { reportFault } from "../lib/ui/faults.js";
import { form } from "../lib/ui/forms.js";
import { _ } from "../lib/words.js";

const MOST_KEPT = 10;
const place = byId("reserving");
const key = `reservations ${Object.values(facts.event).join(" ")}`;
const nothingKept = { trying: "", made: /** @type {string[]} */ ([]) };
let mine = kept.get(key, nothingKept);

/** @param {typeof mine} now */
function keep(now) {
  mine = now;
  kept.set(key, now);
}

const newSecret = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} secret */
const noteAsMade = (secret) => keep({ trying: "", made: [...new Set([...mine.made, secret])].slice(-MOST_KEPT) });

function reserving() {
  const name = input({ name: "name", required: true, maxlength: 100, autocomplete: "name" });
  const hint = h("small", _("As on your ID. Until you pay, only the staff see it."));
  let secret = "";
  const run = async () => {
    mine = kept.get(key, mine); // another tab may have begun
    secret ||= mine.trying || newSecret();
    keep({ ...mine, trying: secret });
    await post("/public/reservations", { ...facts.event, name: name.value, secret }).catch((error) => {
      if (!(error instanceof Refused) || error.status) throw error;
      throw new Error(_("The server did not answer. Try again: you will not get a second place."));
    });
    noteAsMade(secret);
    location.assign(`/t/reservation/${secret}`);
  };
  return form({ layout: h("label.field", _("Your name"), name, hint), submit: place.dataset.submit ?? "", run });
}

/** Returns a link to this phone's reservation, unless it has been given up. @param {string} secret */
async function linkTo(secret) {
  const found = await get(`/public/reservations/${secret}`).catch(reportFault);
  if (!found) return null;
  if (secret === mine.trying) noteAsMade(secret);
  if (found.state === "cancelled" || found.state === "cleared") return null;
  return h("a.button.primary", { href: `/t/reservation/${secret}` }, _("Show the reservation for %(name)s", found));
}

// After the Back button the browser would restore the form, with the secret that it has used.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const fresh = place.dataset.submit && reserving();
Promise.all([...mine.made, mine.trying].filter(Boolean).map(linkTo)).then((found) => {
  const links = found.filter(Boolean);
  fill(place, links, fresh && links.length ? h("details", h("summary", _("Reserve for someone else")), fresh) : fresh);
});
