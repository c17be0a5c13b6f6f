// A television. It shows a code until it is paired, and from then on whatever the server says.

import { stayAwake } from "../../lib/awake.js";
import { everyTick, learnTheTime } from "../../lib/clock.js";
import { get, newKey, Refused } from "../../lib/net/api.js";
import { reloadIfOld, setInTouch } from "../../lib/net/socket.js";
import { arrange, byId, facts, h, kept, paint, write } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { _ } from "../../lib/words.js";
import { loudspeaker } from "../dressing/sound.js";
import { keepFitted } from "../fit.js";
import { empty, waiting } from "../paging.js";
import { drawAttention, drawFrames, frames, replaceBrokenFrames } from "./frames.js";

const ASK_EVERY = 2000;
const SILENT_AFTER = 10_000;

/**
 * Returns this television's key. It is kept in the address too, so that a bookmark or a start page holds it where the
 * browser forgets its storage. Each query has its own, for a computer that drives several screens.
 */
function ownKey() {
  const place = `television${location.search}`;
  const own = /^#([\d-]{16,64})$/.exec(location.hash)?.[1] ?? kept.get(place, newKey());
  kept.set(place, own);
  history.replaceState(null, "", `#${own}`);
  return own;
}

const key = ownKey();
const speaker = loudspeaker(byId("main"), () => _("Press a key for sound"));
const [shown, pairing] = [h(".shown"), h(".moment.pairing")];
/** @type {api.OwnTelevisionView | null} */
let own = null;
let refusal = "";
let heard = performance.now();

async function ask() {
  try {
    own = await get("/public/television", { key, silenced: speaker.silenced });
    refusal = "";
    learnTheTime(own.server_time);
    reloadIfOld(own.release);
    // A page may ask only the standby that it was served with.
    if (own.standby && own.standby !== facts.standby?.origins[0]) location.reload();
    replaceBrokenFrames();
  } catch (error) {
    reportFault(error);
    if (!(error instanceof Refused) || error.status !== 429) return;
    refusal = error.message;
  }
  heard = performance.now();
}

/** @param {string} code */
function codeView(code) {
  paint(pairing, code, () => [
    h("p.level.fit", _("Pair this television")),
    h("p.headline.fit", `${code.slice(0, 3)} ${code.slice(3)}`),
    h("p.how", _("On a staff page, open Screens, choose “Pair a television…” and type this code.")),
  ]);
  return pairing;
}

function draw() {
  const channel = refusal ? null : (own?.channel ?? null);
  document.body.classList.toggle("muted", channel?.sound === false);
  // A frame that is showing says for itself when it is out of touch.
  setInTouch(draw, drawFrames(channel) || performance.now() - heard < SILENT_AFTER);
  write(byId("name"), channel?.name ?? _("Television"));
  arrange(shown, [channel ? frames : refusal ? empty(refusal) : own?.code ? codeView(own.code) : waiting()]);
}

addEventListener("message", (/** @type {MessageEvent<import("../dressing/cues.js").Told>} */ message) => {
  if (message.origin !== location.origin || !own?.channel || !message.data?.urls) return;
  const { urls, cue, name } = message.data;
  if (cue) drawAttention(message.source);
  if (!own.channel.sound) return;
  speaker.keep(urls);
  const shared = own.channel.tournaments.length > 1;
  const said = cue?.said?.map((one) => (shared ? { ...one, words: `${name}. ${one.words}` } : one));
  if (cue) speaker.play({ ...cue, said });
});

async function keepAsking() {
  await ask();
  setTimeout(keepAsking, ASK_EVERY);
}

byId("name").classList.add("fit");
byId("main").prepend(shown);
keepFitted();
stayAwake();
draw();
everyTick(draw);
keepAsking();
