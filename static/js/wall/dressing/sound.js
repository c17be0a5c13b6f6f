// A screen's loudspeaker, with the prompt for the first tap or key, until which browsers stay silent.

import { everyTick } from "../../lib/clock.js";
import { Speaker } from "../../lib/speaker.js";
import { h, write } from "../../lib/ui/dom.js";

/** @param {HTMLElement} place For the prompt. @param {() => string} words Two languages take turns. */
export function loudspeaker(place, words) {
  const speaker = new Speaker();
  const prompt = h("button.sound", { hidden: !speaker.silenced }, words());
  everyTick(() => write(prompt, words()));
  place.append(prompt);
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, () => speaker.audio.resume());
  speaker.audio.addEventListener("statechange", () => {
    prompt.hidden = !speaker.silenced;
  });
  return speaker;
}
