// A television shows the ordinary big screens, each in a frame. All that one holds goes with it when its event ends.

import { now } from "../../lib/clock.js";
import { h } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { evenly } from "../paging.js";

const TURN_LASTS = 20_000;
const MOST_AT_ONCE = 4; // side by side; and only with more events than this are any unloaded between their turns
const ATTENTION_LASTS = 12_000;
const [LOADS_SOON, LOADS_AT_LAST] = [4000, 60_000];

export const frames = h(".frames");
/** @type {Map<string, {element: HTMLIFrameElement, since: number}>} By address. */
const open = new Map();
let attention = { address: "", until: 0 };

/** @param {api.ChannelView} channel */
const scheduleOf = ({ room }) => `/t/coming?framed${room ? `&room=${room}` : ""}`;

/** Returns the addresses to show, in groups that take turns. @param {api.ChannelView} channel */
function turnsOf(channel) {
  const { language, second_language: second } = channel;
  const speaking = (language && `&lang=${language}`) + (second && `&also=${second}`);
  return viewsOf(channel).map((turn) => turn.map((address) => address + speaking));
}

/** @param {api.ChannelView} channel */
function viewsOf(channel) {
  const { tournaments, view, sharing, room, name } = channel;
  if (view === "lobby") return [[`/t/?framed${room ? `&room=${room}` : ""}`]];
  if (view === "league") return [[`/t/standings?framed${room ? `&room=${room}` : ""}`]];
  if (view === "schedule" || !tournaments.length) return [[scheduleOf(channel)]];
  const how = view ? `${view}?framed&fixed` : `clock?framed&screen=${encodeURIComponent(name)}`;
  const addresses = tournaments.map((id) => `/t/${id}/${how}`);
  const turns = evenly(addresses, sharing === "side_by_side" ? MOST_AT_ONCE : 1);
  return turns.map((turn) => (turn.length === 3 ? [...turn, scheduleOf(channel)] : turn));
}

/** @param {HTMLIFrameElement} element */
const hasStarted = (element) => Boolean(element.contentDocument?.querySelector("#main > *"));

/** @param {string} address */
function frameAt(address) {
  const title = _("Screen %(address)s", { address: address.split("?")[0] });
  const element = /** @type {HTMLIFrameElement} */ (h("iframe", { src: address, title, tabindex: -1 }));
  frames.append(element); // and never moved, which would reload it
  return { element, since: performance.now() };
}

/** @param {string} address */
function close(address) {
  open.get(address)?.element.remove();
  open.delete(address);
}

/** Shows the group whose turn it is. Returns whether any page is showing. @param {api.ChannelView | null} channel */
export function drawFrames(channel) {
  const turns = channel ? turnsOf(channel) : [[]];
  // A rotating screen has turns of its own, and each event must get both the clock and another view.
  const usual = Math.floor(now() / (channel?.view === "rotate" ? 2 * TURN_LASTS : TURN_LASTS)) % turns.length;
  const calling = performance.now() < attention.until && turns.flat().length > 1 ? attention.address : "";
  const showing = turns.find((turn) => turn.includes(calling)) ?? turns[usual];
  const few = turns.flat().length <= MOST_AT_ONCE;
  const loaded = few ? turns.flat() : [...showing, ...turns[usual], ...turns[(usual + 1) % turns.length]];
  for (const address of [...open.keys()]) if (!loaded.includes(address)) close(address);
  for (const address of loaded) if (!open.has(address)) open.set(address, frameAt(address));
  frames.dataset.count = String(showing.length);
  for (const [address, { element }] of open) {
    element.dataset.place = showing.includes(address) && hasStarted(element) ? `${showing.indexOf(address) + 1}` : "";
    element.classList.toggle("calling", address === calling);
  }
  return [...open.values()].some(({ element }) => element.dataset.place);
}

/** Brings an event forward as it sounds, so that the room sees whose level it is. @param {unknown} source A window. */
export function drawAttention(source) {
  const address = [...open.keys()].find((one) => open.get(one)?.element.contentWindow === source);
  if (address) attention = { address, until: performance.now() + ATTENTION_LASTS };
}

/** A frame that loaded while the network was down holds an error page, which would never try again by itself. */
export function replaceBrokenFrames() {
  for (const [address, { element, since }] of [...open]) {
    const page = element.contentDocument;
    const loading = page && (page.readyState !== "complete" || page.URL === "about:blank");
    if (!hasStarted(element) && performance.now() - since > (loading ? LOADS_AT_LAST : LOADS_SOON)) close(address);
  }
}
