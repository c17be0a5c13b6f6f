// The dealer's tablet. In a room it follows its physical table from one event to the next.

import { everyTick, learnTheTime, now } from "../lib/clock.js";
import { hasLeft } from "../lib/moving/luggage.js";
import { get, Refused } from "../lib/net/api.js";
import { setInTouch, watch } from "../lib/net/socket.js";
import { byId, facts, fill, kept } from "../lib/ui/dom.js";
import "../lib/ui/focus.js";
import { stayAwake } from "../lib/awake.js";
import { isOver } from "../lib/words.js";
import { draw, drawClock, screen } from "./screen.js";
import { queue, tablet } from "./state.js";

const STORE = `view:${facts.tablet.device}`;
const pairAgain = () => location.assign("/pair");

/** @type {number | null} */
let following = null;
let stop = () => {};

/** @param {Message<api.TabletView>} message */
function receive(message) {
  Object.assign(tablet, { epoch: message.epoch, version: message.version, view: message.data ?? tablet.view });
  const { view, epoch, version } = tablet;
  if (view) queue.compare(view, epoch, version);
  if (message.data && queue.inCharge) kept.set(STORE, { view, epoch, version, ahead: now() - Date.now() });
  setInTouch(STORE, true);
  queueMicrotask(tablet.redraw);
}

/** @param {number | null} tournament */
function follow(tournament) {
  stop();
  following = tournament;
  if (tablet.view?.tournament.id !== tournament) tablet.view = null;
  setInTouch(STORE, !tablet.view);
  const refused = (/** @type {number} */ code) => (code === 4401 ? pairAgain() : follow(null));
  stop = tournament ? watch(`tournaments/${tournament}/tables/${tablet.table}`, receive, refused) : () => {};
  tablet.redraw();
}

async function askWhereWeAre() {
  const { view } = tablet;
  if (following && (!view || (view.open && view.tournament.status !== "finished"))) return;
  try {
    const { tournament } = await get("/me");
    setInTouch(askWhereWeAre, true);
    if (tournament && tournament !== following) follow(tournament);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.status === 401) pairAgain();
    setInTouch(askWhereWeAre, Boolean(following));
  }
}

tablet.redraw = () => {
  if (following) queue.seen(following, tablet.epoch, tablet.version);
  const [first] = queue.unsent;
  const { view } = tablet;
  // A finished tournament refuses every tap. Drop a refused bust whose players are out already.
  const gone = (/** @type {api.Busted} */ { entry }) => !view?.seats.some((seat) => seat.entry === entry);
  const over = view && isOver(view.tournament.status) && first?.tournament === view.tournament.id;
  if (over && first.refusal && first.body.players?.every(gone)) queue.drop([first]);
  draw();
};

/**
 * Loads the last saved view, which shows as stale until the socket connects. The dealer can go on tapping meanwhile.
 */
function recall() {
  const { ahead = 0, ...last } = kept.get(STORE, { ahead: 0 });
  Object.assign(tablet, last);
  learnTheTime(new Date(Date.now() + ahead).toISOString()); // a bust's place depends on its time
}

tablet.takeOver = () => {
  if (document.body.classList.contains("stale")) recall(); // the other tab may have been in touch for longer
  queue.takeOver();
  queue.send();
  tablet.redraw();
};

/** Once the taps have gone on to a new server, from this tab or another, one made here would never get there. */
function stopIfLeft() {
  if (!hasLeft()) return;
  queue.inCharge = false;
  for (const open of document.querySelectorAll("dialog")) open.close();
  tablet.redraw();
}

recall();
fill(byId("main"), screen);
stopIfLeft();
for (const news of ["leaving", "storage"]) addEventListener(news, stopIfLeft);
if (document.documentElement.hasAttribute("data-copy")) {
  // The server did not answer. This page may date from before the room's table went on to another event.
  follow(tablet.view?.tournament.id ?? facts.tablet.tournament);
  if (!following) setInTouch(askWhereWeAre, false);
} else follow(facts.tablet.tournament);
queue.send();
everyTick(drawClock);
new MutationObserver(draw).observe(document.body, { attributeFilter: ["class"] });
setInterval(askWhereWeAre, 4000);
stayAwake();
