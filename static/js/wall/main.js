// A big screen. It shows what its address names, unless the director has switched it.

import { blindsOf, clockState, countdown, everyTick, levelName, now, readClock } from "../lib/clock.js";
import { arrange, byId, facts, h, paint, write } from "../lib/dom.js";
import { entriesInPool } from "../lib/ladder.js";
import { watch } from "../lib/socket.js";
import { _, joined, money, ngettext, number, ordinal } from "../lib/words.js";
import { clockView } from "./clock.js";
import { pool } from "./figures.js";
import { keepFitted } from "./fit.js";
import { momentView } from "./moment.js";
import { pageNumber } from "./paging.js";
import { leadersView, prizesView } from "./prizes.js";
import { listView, mapView } from "./seats.js";
import { listen } from "./sound.js";

const TURN_LASTS = 20_000;
const MOVE_IS_NEWS_FOR = 90_000;

/** @type {Record<string, (board: Board) => HTMLElement>} */
const VIEWS = { clock: clockView, seats: mapView, list: listView, prizes: prizesView, leaders: leadersView };
const ownName = new URLSearchParams(location.search).get("screen") ?? "";
const [ticker, stakes, time] = [h("p.ticker"), h("span.fit"), h("b")];
/** @type {Board | null} */
let board = null;

/** @param {Board} board @returns {string} */
function viewNow({ show, prizes, leaders, status }) {
  const asked = (Object.hasOwn(show, ownName) ? show[ownName] : show[""]) ?? facts.view;
  if (asked !== "rotate") return asked in VIEWS ? asked : "clock";
  const others = [status === "registering" ? "list" : "seats", prizes.length && "prizes", leaders.length && "leaders"];
  const turns = others.flatMap((view) => (view ? ["clock", view] : []));
  return turns[Math.floor(now() / TURN_LASTS) % turns.length];
}

/** @param {Board} board @returns {string} */
function summary(board) {
  const purse = pool(board);
  const entries = entriesInPool(board);
  return joined([
    board.flight_of
      ? ngettext("%(count)s entry in all flights", "%(count)s entries in all flights", entries)
      : ngettext("%(count)s entry", "%(count)s entries", entries),
    purse && entries ? `${purse.label} ${purse.value}` : "",
  ]);
}

/** @param {Board} board @returns {string} */
function news(board) {
  const { message, alternates, alternate_count: waiting, moves } = board;
  if (message) return message;
  if (board.status === "finished") return summary(board);
  if (waiting) {
    const names = alternates
      .slice(0, 4)
      .map((one, i) => `${i + 1}. ${one.called ? _("%(name)s (called)", one) : one.name}`);
    return _("Alternates (%(count)s): %(names)s", { count: waiting, names: names.join("  ") });
  }
  const [move] = moves;
  if (move && now() - Date.parse(move.at) < MOVE_IS_NEWS_FOR) {
    return move.seat
      ? _("%(name)s moves to table %(table)s, seat %(seat)s", move)
      : _("%(name)s moves to table %(table)s", move);
  }
  const [out] = board.news;
  if (!out) return _("Starting stack %(chips)s", { chips: number(board.starting_stack) });
  const finish = { name: out.name, place: ordinal(out.place), prize: money(out.prize ?? 0) };
  return out.prize ? _("%(name)s finishes %(place)s, for %(prize)s", finish) : _("%(name)s finishes %(place)s", finish);
}

function draw() {
  if (!board) return;
  const [view, clock] = [viewNow(board), readClock(board)];
  const over = board.status === "finished";
  const stillMatters = view === "prizes" || (view === "leaders" && board.flight_of);
  const moment = view === "clock" || (over && !stillMatters) ? momentView(board) : null;
  arrange(byId("main"), [moment ?? VIEWS[view](board)]);
  write(byId("name"), board.name);
  stakes.hidden = time.hidden = over || (view === "clock" && !moment);
  write(stakes, `${clockState(board) || levelName(board)}\n${blindsOf(clock.blinds)}`);
  write(time, countdown(clock.remaining));
  pageNumber.hidden = view === "clock" || Boolean(moment);
  const line = news(board);
  ticker.className = `ticker${board.message ? " message" : ""}${line.length > 110 ? " long" : " fit"}`;
  paint(ticker, line, () => h("span", line));
  if (board.status === "running") listen(clock);
}

byId("name").classList.add("fit");
byId("corner").append(stakes, time);
byId("foot").append(ticker, pageNumber);
keepFitted();
everyTick(draw);
watch(`public/tournaments/${facts.id}/board`, (message) => {
  if (message.type !== "snapshot") return;
  board = /** @type {Board} */ (message.data);
  draw();
});
