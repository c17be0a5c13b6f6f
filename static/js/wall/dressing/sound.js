// A screen's loudspeaker, with the prompt for the first tap or key, until which browsers stay silent.

import { Speaker } from "../../lib/speaker.js";
import { h } from "../../lib/ui/dom.js";

/** @param {HTMLElement} place For the prompt. @param {string} words */
export function loudspeaker(place, words) {
  const speaker = new Speaker();
  const prompt = h("button.sound", { hidden: !speaker.silenced }, words);
  place.append(prompt);
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, () => speaker.audio.resume());
  speaker.audio.addEventListener("statechange", () => {
    prompt.hidden = !speaker.silenced;
  });
  return speaker;
}
