// All of today's events on one screen.

import { blindsOf, clockState, everyTick, learnTheTime, levelName, now, readClock, timeLeft } from "../lib/clock.js";
import { entriesPlayed, wholePool } from "../lib/ladder.js";
import { get } from "../lib/net/api.js";
import { reloadIfOld, setInTouch } from "../lib/net/socket.js";
import { arrange, byId, h, paint, write } from "../lib/ui/dom.js";
import { reportFault } from "../lib/ui/faults.js";
import { _, money, number, timeOfDay } from "../lib/words.js";
import { keepFitted } from "./fit.js";
import { empty, pageNumber, pageOf, waiting } from "./paging.js";

const SILENT_AFTER = 10_000;
const [list, hour] = [h(".lobby-view"), h("b")];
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

/** @param {api.LobbyEventView} event */
function row(event) {
  const pool = money(wholePool(event), event.currency, event.digits);
  const entry = event.registration_open ? _("Registration open") : _("Registration closed");
  const [over, entries] = [event.status === "finished", number(entriesPlayed(event))];
  return h(
    "a.event",
    { href: `/t/${event.id}`, class: event.registration_open && "open" },
    cell(over ? _("Finished") : entry, event.name),
    over ? h("") : cell(levelName(event), blindsOf(readClock(event).blinds)),
    h("", !over && [h("p.label.fit", clockState(event) || _("Time left")), h("p.value.fit", { role: "timer" })]),
    event.status === "running"
      ? cell(_("Players"), `${number(event.players_left)} / ${entries}`)
      : cell(_("Entries"), entries),
    cell(_("Prize pool"), pool),
  );
}

function draw() {
  setInTouch(draw, Math.abs(Date.now() - heard) < SILENT_AFTER);
  write(hour, timeOfDay(now()));
  if (!events) return arrange(byId("main"), [waiting()]);
  if (!events.length) return arrange(byId("main"), [empty(_("There are no tournaments today yet."))]);
  const shown = pageOf("lobby", events, 6);
  byId("foot").classList.toggle("blank", shown.length === events.length);
  paint(list, [shown, shown.map((event) => readClock(event).step)], () => shown.map(row));
  shown.forEach((event, i) => {
    const timer = list.children[i].querySelector("[role=timer]");
    if (timer) write(timer, timeLeft(event));
  });
  arrange(byId("main"), [list]);
}

byId("name").classList.add("fit");
byId("corner").append(hour);
byId("foot").append(pageNumber);
byId("foot").classList.add("blank");
keepFitted();
ask();
setInterval(ask, 4000);
everyTick(draw);
