// A big screen with a second language shows each in turn. Every view is redrawn at each tick, so none has to know.

import { everyTick, now } from "../lib/clock.js";
import { languages, speak } from "../lib/words.js";

const TURN_LASTS = 7000; // out of step with the views' own turns, so that each is seen in both

everyTick(() => speak(languages[Math.floor(now() / TURN_LASTS) % languages.length]));
