// An alternate's likely wait, and the alert when they are called.

import { stayAwake } from "../lib/awake.js";
import { button, h } from "../lib/ui/dom.js";
import { _, ngettext } from "../lib/words.js";

const TITLE = document.title;
const RINGS = [0, 0.5, 1, 2.5, 3, 3.5]; // seconds
/** Browsers let a page sound only after a tap. @type {AudioContext | null} */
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

/** @param {number[]} times */
function ring(times) {
  const audio = speaker;
  if (!audio) return;
  audio.resume();
  for (const time of times) {
    const tone = new OscillatorNode(audio, { frequency: 880 });
    tone.connect(audio.destination);
    tone.start(audio.currentTime + time);
    tone.stop(audio.currentTime + time + 0.25);
  }
}

function allowSound() {
  speaker = new AudioContext();
  ring([0]); // so that a silenced phone is found out now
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
  ring(RINGS);
  // A browser refuses to shake, and complains, until the page has been tapped.
  if (speaker) navigator.vibrate?.([400, 200, 400, 200, 400]);
}
