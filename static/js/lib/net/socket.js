// A socket that reconnects by itself, and a banner that shows while any socket is out of touch with the server.

import { learnTheTime } from "../clock.js";
import { showAlerts } from "../ui/alerts.js";
import { facts, h } from "../ui/dom.js";
import { isFaulty, reportFault } from "../ui/faults.js";
import { _ } from "../words.js";
import { asWho } from "./api.js";
import { reworded } from "./reworded.js";

const SILENT_AFTER = 9000; // the server speaks at least every five seconds
const IN_LINE_FOR = 25_000; // when a whole room reconnects, the server lets phones in last, within 20 seconds
const FIRST_WAIT = 3000;
const AT_REST_AFTER = 10_000; // time to read a seat from the screen

const banner = h(".out-of-touch", { role: "alert" }, _("Out of touch with the server. What you see may be old."));
/** @type {Set<unknown>} */
const lost = new Set();

/** @param {unknown} who @param {boolean} inTouch */
export function setInTouch(who, inTouch) {
  if (inTouch) lost.delete(who);
  else lost.add(who);
  document.body.classList.toggle("stale", lost.size > 0);
  // A page that cannot keep up through its own fault says that instead.
  if (!lost.size || isFaulty()) banner.remove();
  else if (!banner.isConnected) document.body.append(banner);
}

/**
 * Reloads a page whose socket was refused, which leads to the log-in. A proxy can cause code 4403, and a reload would
 * then only loop.
 * @param {number} code
 */
export function backToTheDoor(code) {
  if (code !== 4403) location.reload();
}

let touched = Number.NEGATIVE_INFINITY;
for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, () => (touched = performance.now()), true);

/** The desk's search box has the focus all night, so an empty one counts only while someone is at work. */
function isTyping() {
  const box = document.activeElement;
  if (!(box instanceof HTMLInputElement) || box.type !== "search") return box?.matches("input, textarea");
  return box.value !== "" || performance.now() - touched < AT_REST_AFTER;
}

/**
 * Reloads the page if the server has been upgraded or has a new standby, unless someone is typing or has a dialog open.
 * @param {string} build
 */
export function reloadIfOld(build) {
  const inUse = document.querySelector("dialog[open], [data-unsaved]") || isTyping();
  if (build && build !== facts.build && !inUse) location.reload();
}

/** A page is given its currency as it loads, and would show wrong amounts in another. @param {Json} [data] */
function reloadIfRepriced(data) {
  if (data?.currency && facts.currency && data.currency !== facts.currency) location.reload();
}

/**
 * @template {keyof Sockets} Path
 * @param {Path} path
 * @param {(message: Sockets[Path]) => unknown} receive
 *   The view is current once this has finished. If it throws, the socket starts again.
 * @param {(code: number) => void} [refused]
 * @returns {() => void} A function that stops watching.
 */
export function watch(path, receive, refused) {
  /** @type {WebSocket | null} */
  let socket = null;
  let [heard, retryAt, failures] = [0, 0, 0];
  const opened = Date.now();
  let everCurrent = false;

  function drop() {
    const old = socket;
    socket = null;
    old?.close();
    setInTouch(check, false);
    // Retries are spread at random, since a whole room reconnects after a restart.
    retryAt = Date.now() + Math.min(2500, 200 * 2 ** failures++) * (0.5 + Math.random());
  }

  function connect() {
    const own = new WebSocket(`${location.origin.replace(/^http/, "ws")}${asWho(`/ws/v1/${path}`)}`);
    let turn = Promise.resolve();
    [socket, heard] = [own, Date.now()];
    own.onmessage = (event) => {
      if (own !== socket) return;
      /** @type {Sockets[Path]} */
      const message = reworded(event.data);
      heard = Date.now();
      learnTheTime(message.server_time);
      showAlerts(message.alerts ?? {});
      turn = turn.then(async () => {
        try {
          if (own === socket) await receive(message);
        } catch (error) {
          reportFault(error);
          if (own === socket) drop(); // the view has missed this message, and needs a new snapshot
        }
        if (own !== socket) return;
        [failures, everCurrent] = [0, true];
        setInTouch(check, true);
        reloadIfOld(message.build);
        reloadIfRepriced(message.data);
      });
    };
    own.onclose = (event) => {
      if (own !== socket) return;
      drop();
      if (event.code >= 4400 && event.code < 4500) refused?.(event.code);
    };
  }

  function check() {
    const inLine = facts.view === "phone" && socket?.readyState === WebSocket.CONNECTING;
    // This uses the wall clock, because that keeps running while a device sleeps.
    if (socket && Math.abs(Date.now() - heard) > (inLine ? IN_LINE_FOR : SILENT_AFTER)) drop();
    if (!socket && (Date.now() >= retryAt || retryAt - Date.now() > SILENT_AFTER)) connect();
    if (!everCurrent && Date.now() - opened > FIRST_WAIT) setInTouch(check, false);
  }

  connect();
  const timer = setInterval(check, 250);
  return () => {
    clearInterval(timer);
    drop();
    setInTouch(check, true);
  };
}
