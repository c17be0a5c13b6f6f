// The screen between events: the next one, and the schedule after it.

import { everyTick, now } from "../../lib/clock.js";
import { setInTouch } from "../../lib/net/socket.js";
import { arrange, byId, h, paint, write } from "../../lib/ui/dom.js";
import { _, joined, money, number, timeOfDay } from "../../lib/words.js";
import { keepDressed } from "../dressing/dressing.js";
import { pane } from "../figures.js";
import { keepFitted } from "../fit.js";
import { empty, pageNumber, pageOf, waiting } from "../paging.js";
import { drawMessages, ticker } from "../ticker.js";
import { dayOfStart, whenItStarts } from "./start.js";
import { fetchTheWeek, scheduleCode, toCome } from "./week.js";

const ASK_EVERY = 8000;
const [ROWS, MOST_PAGES] = [7, 3];

const room = Number(new URLSearchParams(location.search).get("room")) || null;
const [hour, next, later] = [h("b"), h(".next-up"), h(".later")];
const element = h(".coming-view", h(".first", next, scheduleCode()), later);
let heard = performance.now();

async function ask() {
  if (await fetchTheWeek()) heard = performance.now();
}

/** @param {api.ScheduledView} event @param {number} amount */
const inItsMoney = (event, amount) => money(amount, event.currency, event.digits);

/** @param {api.ScheduledView} event */
const priceOf = (event) => (event.price ? inItsMoney(event, event.price) : _("Free"));

/** @param {api.ScheduledView} event */
const promised = (event) =>
  event.guarantee ? _("%(amount)s guaranteed", { amount: inItsMoney(event, event.guarantee) }) : "";

/** @param {api.ScheduledView} event */
function note(event) {
  if (event.status === "cancelled") return _("Cancelled");
  const stack = _("Starting stack %(chips)s", { chips: number(event.starting_stack) });
  return joined([event.status === "running" && _("Late registration is open"), promised(event), stack]);
}

/** @param {api.ScheduledView} event @param {string} when */
const headline = (event, when) => [
  h(
    ".pane.billed",
    h("p.level.fit", when),
    h("p.start.fit", timeOfDay(event.starts_at)),
    h("p.value.fit", event.name),
    event.guarantee > 0 && h("p.more.fit", promised(event)),
  ),
  pane({ label: _("Entry"), value: priceOf(event), look: "gold" }),
  pane({ label: _("Starting stack"), value: number(event.starting_stack) }),
];

/** @param {api.ScheduledView} event */
const row = (event) =>
  h(
    ".pane.date",
    { class: event.status },
    h("", h("p.label.fit", dayOfStart(event.starts_at)), h("p.value.fit", timeOfDay(event.starts_at))),
    h("", h("p.value.fit", event.name), h("p.more.fit", note(event))),
    h("p.value.price.fit", event.status !== "cancelled" && priceOf(event)),
  );

function view() {
  const all = toCome();
  if (!all) return waiting();
  const own = all.filter((event) => event.room === room);
  // Guests would take an idle room's "Nothing is scheduled" for the whole venue's.
  const events = room && own.some((event) => event.status !== "cancelled") ? own : all;
  const first = events.find((event) => event.status === "registering") ?? events.find((e) => e.status === "running");
  if (!first) return empty(_("Nothing is scheduled in the next two weeks."));
  const when = first.status === "running" ? _("Late registration is open") : whenItStarts(first.starts_at);
  const rest = pageOf("coming", events.filter((event) => event !== first).slice(0, ROWS * MOST_PAGES), ROWS);
  paint(next, [first, when], () => headline(first, when));
  paint(later, [rest, rest.map((event) => dayOfStart(event.starts_at))], () => rest.map(row));
  return element;
}

function draw() {
  setInTouch(draw, performance.now() - heard < 2.5 * ASK_EVERY);
  write(hour, timeOfDay(now()));
  arrange(byId("main"), [view()]);
  drawMessages(room);
}

byId("name").classList.add("fit");
byId("corner").append(hour);
byId("foot").append(ticker, pageNumber);
keepFitted();
keepDressed();
ask();
setInterval(ask, ASK_EVERY);
everyTick(draw);
