// A big screen. It shows what its address names, unless the director has switched it.

import { clockState, everyTick, levelName, now, readClock, timeLeft } from "../lib/clock.js";
import { watch } from "../lib/net/socket.js";
import { inBrief } from "../lib/stakes.js";
import { arrange, byId, facts, h, write } from "../lib/ui/dom.js";
import { isOver, timeOfDay } from "../lib/words.js";
import { clockView, lightFrom } from "./clock.js";
import { listen } from "./dressing/cues.js";
import { followDressing } from "./dressing/dressing.js";
import { keepFitted } from "./fit.js";
import { leaguesNow } from "./league/feed.js";
import { leagueView } from "./league/view.js";
import { momentView } from "./moment.js";
import { pageNumber, waiting } from "./paging.js";
import { leadersView, prizesView } from "./prizes.js";
import { awaitedStart, whenItStarts } from "./schedule/start.js";
import { listView, mapView } from "./seats.js";
import { drawTicker, ticker } from "./ticker.js";

const TURN_LASTS = 20_000;

/** @type {Record<string, (board: Board) => HTMLElement>} */
const VIEWS = {
  clock: clockView,
  seats: mapView,
  list: listView,
  prizes: prizesView,
  leaders: leadersView,
  league: leagueView,
};
const query = new URLSearchParams(location.search);
const ownName = query.get("screen") ?? "";
const [stakes, time] = [h("span.fit"), h("b")];
/** @type {Board | null} */
let board = null;

/** @param {Board} board @returns {string} */
function viewNow({ show, prizes, leaders, status, seating_open: seated }) {
  const switched = query.has("fixed") ? null : (new Map(Object.entries(show)).get(ownName) ?? show[""]);
  const asked = switched ?? facts.view;
  if (asked !== "rotate") return asked in VIEWS ? asked : "clock";
  const seats = status === "registering" ? "list" : "seats";
  const hasStandings = leaguesNow()?.some((league) => league.players || league.tonight.length);
  const others = [seated && seats, prizes.length && "prizes", leaders.length && "leaders", hasStandings && "league"];
  const turns = others.flatMap((view) => (view ? ["clock", view] : []));
  return turns[Math.floor(now() / TURN_LASTS) % turns.length] ?? "clock";
}

function draw() {
  if (!board) return;
  const [view, clock] = [viewNow(board), readClock(board)];
  const over = isOver(board.status);
  const stillMatters =
    board.status === "finished" && (view === "prizes" || view === "league" || (view === "leaders" && board.flight_of));
  const moment = view === "clock" || (over && !stillMatters) ? momentView(board) : null;
  arrange(byId("main"), [moment ?? VIEWS[view](board)]);
  lightFrom(moment ? ".moment" : ".face");
  write(byId("name"), board.name);
  stakes.hidden = time.hidden = over || (view === "clock" && !moment);
  const start = awaitedStart(board);
  write(stakes, start ? whenItStarts(start) : `${clockState(board) || levelName(board)}\n${inBrief(clock.blinds)}`);
  write(time, start ? timeOfDay(start) : timeLeft(board));
  pageNumber.hidden = view === "clock" || Boolean(moment);
  drawTicker(board);
  listen(board, clock);
}

byId("name").classList.add("fit");
byId("corner").append(stakes, time);
byId("foot").append(ticker, pageNumber);
byId("main").append(waiting());
keepFitted(draw);
everyTick(draw);
watch(`public/tournaments/${facts.id}/board`, (message) => {
  followDressing(message.dressing);
  if (message.type !== "snapshot") return;
  board = message.data;
  draw();
});
