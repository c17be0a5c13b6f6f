// All of today's events on one screen.

import { clockState, everyTick, learnTheTime, levelName, now, readClock, timeLeft } from "../lib/clock.js";
import { entriesPlayed, wholePool } from "../lib/ladder.js";
import { get } from "../lib/net/api.js";
import { reloadIfOld, setInTouch } from "../lib/net/socket.js";
import { kindOfStakes, leadingStakes, onlyGame, stakesOf } from "../lib/stakes.js";
import { arrange, byId, h, paint, write } from "../lib/ui/dom.js";
import { reportFault } from "../lib/ui/faults.js";
import { _, isOver, joined, money, number, timeOfDay } from "../lib/words.js";
import { keepDressed } from "./dressing/dressing.js";
import { keepFitted } from "./fit.js";
import { empty, pageNumber, pageOf, waiting } from "./paging.js";
import { awaitedStart, dayOfStart, whenItStarts } from "./schedule/start.js";
import { fetchTheWeek, scheduleCode, toCome } from "./schedule/week.js";
import { drawMessages, ticker } from "./ticker.js";

const SILENT_AFTER = 10_000;
const LONGEST_LINE = 30; // letters
const room = Number(new URLSearchParams(location.search).get("room")) || null;
const [list, hour, later] = [h(".lobby-view"), h("b"), h(".pane.soon")];
const strip = h(".schedule-strip", later);
/** @type {api.LobbyEventView[] | null} */
let events = null;
let heard = Date.now();

async function ask() {
  const reply = await get("/public/tournaments").catch(reportFault);
  if (!reply) return;
  [events, heard] = [reply.tournaments, Date.now()];
  learnTheTime(reply.server_time);
  reloadIfOld(reply.build);
}

/** @param {string} label @param {string} value */
const cell = (label, value) => h("", h("p.label.fit", label), h("p.value.fit", value));

/** A long name is broken at the space nearest its middle. @param {string} label @param {string} name */
function nameCell(label, name) {
  const offCentre = (/** @type {number} */ at) => Math.abs(at - name.length / 2);
  const [at] = [...name.matchAll(/ /g)].map(({ index }) => index).sort((a, b) => offCentre(a) - offCentre(b));
  if (name.length <= LONGEST_LINE || !at) return cell(label, name);
  return h("", h("p.label.fit", label), h("p.value.two-lines.fit", `${name.slice(0, at)}\n${name.slice(at + 1)}`));
}

/** @param {api.LobbyEventView} event */
function stakesCell(event) {
  const level = readClock(event).blinds;
  const stakes = leadingStakes(level);
  return cell(joined([levelName(event), level.games && (onlyGame(level) || kindOfStakes(stakes))]), stakesOf(stakes));
}

/** @param {api.LobbyEventView} event */
function row(event) {
  const pool = money(wholePool(event), event.currency, event.digits);
  const entry = event.registration_open ? _("Registration open") : _("Registration closed");
  const [over, entries] = [isOver(event.status), number(entriesPlayed(event))];
  const link = { href: `/t/${event.id}`, class: event.registration_open && "open" };
  if (event.status === "cancelled") return h("a.event", link, nameCell(_("Cancelled"), event.name));
  const start = awaitedStart(event);
  return h(
    "a.event",
    link,
    nameCell(over ? _("Finished") : entry, event.name),
    start && [cell(whenItStarts(start), timeOfDay(start)), cell(_("Starting stack"), number(event.starting_stack))],
    !start && [
      over ? h("") : stakesCell(event),
      h("", !over && [h("p.label.fit", clockState(event) || _("Time left")), h("p.value.fit", { role: "timer" })]),
    ],
    event.status === "running"
      ? cell(_("Players"), `${number(event.players_left)} / ${entries}`)
      : cell(_("Entries"), entries),
    cell(_("Prize pool"), pool),
  );
}

/** Returns the strip with the next scheduled events that have no row, or null if nothing is scheduled. */
function scheduleStrip() {
  const coming = (toCome() ?? []).filter((event) => event.status === "registering");
  const unlisted = coming.filter(({ tournament }) => !events?.some(({ id }) => id === tournament)).slice(0, 3);
  const cells = unlisted.map(({ starts_at: start, name }) => [`${dayOfStart(start)} · ${timeOfDay(start)}`, name]);
  paint(later, cells, () => cells.map(([when, name]) => cell(when, name)));
  if (!coming.length) return null;
  if (!later.nextSibling) strip.append(scheduleCode()); // only now, so that a room with no schedule never loads it
  return strip;
}

/** @param {number} most */
function today(most) {
  if (!events) return waiting();
  if (!events.length) return empty(_("There are no tournaments today yet."));
  const shown = pageOf("lobby", events, most);
  const moments = shown.map((event) => [readClock(event).step, event.starts_at && whenItStarts(event.starts_at)]);
  list.classList.toggle("few", shown.length <= 3);
  paint(list, [shown, moments], () => shown.map(row));
  shown.forEach((event, i) => {
    const timer = list.children[i].querySelector("[role=timer]");
    if (timer) write(timer, timeLeft(event));
  });
  return list;
}

function draw() {
  setInTouch(draw, Math.abs(Date.now() - heard) < SILENT_AFTER);
  write(hour, timeOfDay(now()));
  const under = scheduleStrip();
  arrange(byId("main"), under ? [today(5), under] : [today(6)]);
  drawMessages(room);
}

byId("name").classList.add("fit");
byId("corner").append(hour);
byId("foot").append(ticker, pageNumber);
byId("foot").classList.add("blank");
keepFitted();
keepDressed();
ask();
fetchTheWeek();
setInterval(ask, 4000);
setInterval(fetchTheWeek, 20_000);
everyTick(draw);
