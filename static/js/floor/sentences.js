// The floor's socket has the latest events and any problem with the prizes in English. Other languages fetch them.

import { get } from "../lib/net/api.js";
import { here } from "../lib/net/commands.js";
import { language } from "../lib/words.js";
import { floor } from "./state.js";

/** @type {api.SentencesView | null} */
let own = null;
let askedAbout = "";
let turns = 0;

/** @param {Floor} data */
function reword(data) {
  for (const event of data.latest) {
    const same = own?.latest.find(({ version, at }) => version === event.version && at === event.at);
    event.summary = same?.summary ?? event.summary;
  }
  data.prize_problem &&= own?.prize_problem ?? data.prize_problem;
}

/** @param {string} about */
async function fetchThem(about) {
  askedAbout = about;
  const turn = ++turns;
  const fetched = await get(`${here}/sentences`).catch(() => null);
  if (turn !== turns) return;
  if (!fetched) {
    askedAbout = ""; // the next message asks again
    return;
  }
  own = fetched;
  reword(floor.data);
  floor.redraw();
}

/** Play never waits for this: a new line is in English until its reply comes. @param {Floor} data */
export function inOurLanguage(data) {
  if (language === "en") return;
  const about = JSON.stringify([data.latest, data.prize_problem]);
  if (about !== askedAbout) fetchThem(about);
  reword(data);
}
