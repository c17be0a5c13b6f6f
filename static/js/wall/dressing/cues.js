// The moments that sound: one minute left, and each new level or break.

import { byId } from "../../lib/ui/dom.js";
import { _, inEachLanguage } from "../../lib/words.js";
import { announcement } from "./announcements.js";
import { dressing } from "./dressing.js";
import { loudspeaker } from "./sound.js";

/** @typedef {ReturnType<typeof import("../../lib/clock.js").readClock>} Clock */
/** @typedef {{urls: string[], cue?: import("../../lib/speaker.js").Cue, name: string}} Told To a television. */

const query = new URLSearchParams(location.search);
// In a television's frame, the television plays for all its events, so that one key lets them all sound.
const framed = query.has("framed");
const speaker = framed || query.get("sound") === "off" ? null : loudspeaker(byId("foot"), () => _("Tap for sound"));

/** @param {Told} told */
function tell(told) {
  if (framed) parent.postMessage(told, location.origin);
  speaker?.keep(told.urls);
  if (told.cue) speaker?.play(told.cue);
}

/** @param {api.SoundView["occasion"]} occasion @param {() => string} words */
function cueFor(occasion, words) {
  const own = (/** @type {string} */ wanted) => dressing.sounds.find((sound) => sound.occasion === wanted)?.url;
  const url = own(occasion) ?? (occasion === "break" ? own("level") : undefined);
  return { occasion, url, said: dressing.spoken ? inEachLanguage(words) : [] };
}

/** @type {{status: string, step: number, remaining: number} | null} */
let before = null;
let kept = "";

/** @param {Board} board @param {Clock} clock */
function cueNow({ status }, clock) {
  if (!before || status !== "running") return undefined;
  const level = () => announcement(clock);
  if (before.status === "registering") return dressing.spoken ? { said: inEachLanguage(level) } : undefined;
  if (clock.step !== before.step) return cueFor(clock.onBreak ? "break" : "level", level);
  return before.remaining > 60_000 && clock.remaining <= 60_000
    ? cueFor("minute", () => _("One minute left."))
    : undefined;
}

/** @param {Board} board @param {Clock} clock */
export function listen(board, clock) {
  const cue = cueNow(board, clock);
  if (cue || kept !== dressing.mark) tell({ urls: dressing.sounds.map((sound) => sound.url), cue, name: board.name });
  kept = dressing.mark;
  before = { status: board.status, step: clock.step, remaining: clock.remaining };
}
