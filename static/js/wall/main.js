// A big screen. It shows what its address names, unless the director has switched it.

import { blindsOf, clockState, everyTick, levelName, now, readClock, timeLeft } from "../lib/clock.js";
import { watch } from "../lib/net/socket.js";
import { arrange, byId, facts, h, write } from "../lib/ui/dom.js";
import { clockView } from "./clock.js";
import { keepFitted } from "./fit.js";
import { momentView } from "./moment.js";
import { pageNumber, waiting } from "./paging.js";
import { leadersView, prizesView } from "./prizes.js";
import { listView, mapView } from "./seats.js";
import { listen } from "./sound.js";
import { drawTicker, ticker } from "./ticker.js";

const TURN_LASTS = 20_000;

/** @type {Record<string, (board: Board) => HTMLElement>} */
const VIEWS = { clock: clockView, seats: mapView, list: listView, prizes: prizesView, leaders: leadersView };
const ownName = new URLSearchParams(location.search).get("screen") ?? "";
const [stakes, time] = [h("span.fit"), h("b")];
/** @type {Board | null} */
let board = null;

/** @param {Board} board @returns {string} */
function viewNow({ show, prizes, leaders, status }) {
  const asked = new Map(Object.entries(show)).get(ownName) ?? show[""] ?? facts.view;
  if (asked !== "rotate") return asked in VIEWS ? asked : "clock";
  const others = [status === "registering" ? "list" : "seats", prizes.length && "prizes", leaders.length && "leaders"];
  const turns = others.flatMap((view) => (view ? ["clock", view] : []));
  return turns[Math.floor(now() / TURN_LASTS) % turns.length];
}

function draw() {
  if (!board) return;
  const [view, clock] = [viewNow(board), readClock(board)];
  const over = board.status === "finished";
  const stillMatters = view === "prizes" || (view === "leaders" && board.flight_of);
  const moment = view === "clock" || (over && !stillMatters) ? momentView(board) : null;
  arrange(byId("main"), [moment ?? VIEWS[view](board)]);
  const onShow = moment ? ".moment" : ".face";
  document.body.dataset.light = byId("main").querySelector(onShow)?.className ?? "";
  write(byId("name"), board.name);
  stakes.hidden = time.hidden = over || (view === "clock" && !moment);
  write(stakes, `${clockState(board) || levelName(board)}\n${blindsOf(clock.blinds)}`);
  write(time, timeLeft(board));
  pageNumber.hidden = view === "clock" || Boolean(moment);
  drawTicker(board);
  if (board.status === "running") listen(clock);
}

byId("name").classList.add("fit");
byId("corner").append(stakes, time);
byId("foot").append(ticker, pageNumber);
byId("main").append(waiting());
keepFitted();
everyTick(draw);
watch(`public/tournaments/${facts.id}/board`, (message) => {
  if (message.type !== "snapshot") return;
  board = message.data;
  draw();
});
