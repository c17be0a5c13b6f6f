// An alternate's likely wait, and the alert when they are called.

import { stayAwake } from "../lib/awake.js";
import { Speaker } from "../lib/speaker.js";
import { button, h } from "../lib/ui/dom.js";
import { _, ngettext } from "../lib/words.js";

const TITLE = document.title;
const NOTE = 880; // hertz
const RING = Array(6).fill(NOTE);
/** Browsers let a page sound only after a tap. @type {Speaker | null} */
let speaker = null;

/** @param {number} place @param {api.PhoneView} view @returns {string} */
export function likelyWait(place, { queue, status }) {
  if (!queue) return "";
  const seats = place - queue.free_seats;
  if (seats <= 0) return _("A seat is free. Stay close by.");
  if (status === "registering") return _("Seats free up once play starts.");
  if (queue.seconds_a_seat === null) return _("It is too early to tell how long the wait will be.");
  const minutes = Math.max(5, Math.round((seats * queue.seconds_a_seat) / 300) * 5);
  return minutes > 120
    ? _("Likely wait: over two hours")
    : ngettext("Likely wait: about %(count)s minute", "Likely wait: about %(count)s minutes", minutes);
}

function allowSound() {
  speaker = new Speaker();
  speaker.chime([NOTE]); // so that a silenced phone is found out now
  stayAwake();
  alertOffer.replaceChildren(h("p.quiet", _("This phone will ring. Keep this page open, and the sound on.")));
}

export const alertOffer = h("", button(_("Ring when I am called"), allowSound, "primary"));

/**
 * Rings and shakes the phone if the alternate has just been called or seated.
 * @param {api.PublicEntryView | null} was @param {api.PublicEntryView} entry
 */
export function alertIfCalled(was, entry) {
  document.title = entry.called ? `${_("You are called")} · ${TITLE}` : TITLE;
  if (!was?.queue_place || was.called || !(entry.called || entry.table)) return;
  speaker?.audio.resume(); // a phone suspends it in the background
  speaker?.chime(RING);
  // A browser refuses to shake, and complains, until the page has been tapped.
  if (speaker) navigator.vibrate?.([400, 200, 400, 200, 400]);
}
