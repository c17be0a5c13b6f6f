// A chime at one minute and at each level.

import { byId, h } from "../lib/ui/dom.js";
import { _ } from "../lib/words.js";

const audio = new URLSearchParams(location.search).get("sound") === "off" ? null : new AudioContext();

if (audio && audio.state !== "running") {
  // Browsers stay silent until the first tap.
  const prompt = h("button.sound", _("Tap for sound"));
  byId("foot").append(prompt);
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, () => audio.resume());
  audio.addEventListener("statechange", () => {
    prompt.hidden = audio.state === "running";
  });
}

/** @param {number[]} notes In hertz. */
function chime(notes) {
  if (audio?.state !== "running") return;
  notes.forEach((frequency, i) => {
    const at = audio.currentTime + i * 0.32;
    const [tone, loudness] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    loudness.gain.setValueAtTime(0.5, at).exponentialRampToValueAtTime(0.001, at + 1.4);
    tone.connect(loudness).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 1.4);
  });
}

/** @type {{step: number, remaining: number} | null} */
let before = null;

/** @param {{step: number, remaining: number}} clock */
export function listen({ step, remaining }) {
  if (before && step !== before.step) chime([523, 659, 784, 1047]);
  else if (before && before.remaining > 60_000 && remaining <= 60_000) chime([880, 880]);
  before = { step, remaining };
}
