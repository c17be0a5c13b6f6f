// The seat map and the list by name. Both turn their own pages.

import { isTracked, now, readClock } from "../lib/clock.js";
import { Felt } from "../lib/felt/felt.js";
import { gamesIn } from "../lib/mixes.js";
import { followTables, inOrder } from "../lib/net/seat-map.js";
import { turnInWords } from "../lib/rotation.js";
import { arrange, facts, h, paint } from "../lib/ui/dom.js";
import { measured } from "../lib/ui/measure.js";
import { _ } from "../lib/words.js";
import { FULL_HEIGHT, stageOf, zoomFor } from "./figures.js";
import { isUpright } from "./fit.js";
import { within } from "./letters.js";
import { empty, evenly, pageOf, waiting } from "./paging.js";

const MOVE_IS_LISTED_FOR = 20 * 60_000;

const query = new URLSearchParams(location.search);
const [firstTable, lastTable] = (query.get("tables") ?? "1-99999").split("-").map(Number);
const isListed = within(query.get("letters") ?? "");

/** @type {Map<number, api.PublicTableView>} */
const live = new Map();
/** @type {api.PublicTableView[] | null} */
let tables = null;
/** @type {(api.PublicSeatView & {table: number})[] | null} */
let byName = null;
let following = false;

/** Starts following the seats on first use, so that a screen which shows only the clock never loads them. */
function follow() {
  if (following) return;
  following = true;
  const path = /** @type {const} */ (`public/tournaments/${facts.id}/seats`);
  followTables({ socket: path, state: `/${path}` }, live, () => {
    tables = inOrder(live).filter(
      (t) => t.seats.length && t.number >= firstTable && t.number <= (lastTable || firstTable),
    );
    byName = null;
  });
}

/** @param {Board} board */
function nobody({ bagged, seating_open: open }) {
  if (!open) return empty(_("Seats are drawn when seating opens."));
  if (!tables) return waiting();
  if ([...live.values()].some((table) => table.seats.length)) return empty(_("Nobody is seated at these tables."));
  return empty(bagged ? _("Play has ended for the day.") : _("Nobody is seated yet."));
}

const map = h(".map-view");
/** @type {Map<number, {felt: Felt, element: HTMLElement, table?: api.PublicTableView, look?: string}>} */
let felts = new Map();

/** @param {Board} board */
export function mapView(board) {
  follow();
  if (!tables?.length) return nobody(board);
  const shown = pageOf("seats", tables, isUpright() ? 3 : 6);
  const played = readClock(board).played;
  const stage = stageOf(board);
  const gameVaries = gamesIn(board.levels).length > 1;
  map.dataset.tables = String(shown.length);
  felts = new Map(
    shown.map((table) => {
      const felt = felts.get(table.number)?.felt ?? new Felt();
      const own = felts.get(table.number) ?? { felt, element: measured("cell", h(".cell", felt.element)) };
      const tracked = isTracked(table, played) && board.status === "running";
      const look = `${tracked} ${document.documentElement.lang}`;
      if (own.table !== table || own.look !== look) felt.show(table, { hand: tracked ? table.last : null });
      const turn = tracked ? table.rotation?.last : null;
      const game = turn && gameVaries ? turnInWords(turn) : "";
      paint(felt.middle, [stage, table.section, game], () => [
        stage
          ? [h("span.stage", stage), h("small", _("Table %(number)s", table))]
          : [(table.section || !game) && h("small", table.section || _("Table")), h("span.number", table.number)],
        game && h("span.game", game),
      ]);
      return [table.number, Object.assign(own, { table, look })];
    }),
  );
  arrange(
    map,
    [...felts.values()].map((own) => own.element),
  );
  return map;
}

const list = h(".list-view.of-seats");
const alphabet = new Intl.Collator(facts.locale);

/** @param {{name: string, table: number, seat: number | null}} player */
const line = ({ name, table, seat }) => h("p.line", h("bdi.fit", name), h("b", seat ? `${table}-${seat}` : table));

/** Returns a move with its seat. Until the player arrives, only the seat map knows it. @param {api.MoveView} move */
const withItsSeat = (move) => ({
  ...move,
  seat: move.seat ?? live.get(move.table)?.seats.find(({ entry }) => entry === move.entry)?.seat ?? null,
});

/** @param {string} title */
const head = (title) => h("p.label", h("span", title), h("span", _("Table-seat")));

/** @param {Board} board */
export function listView(board) {
  follow();
  if (!tables?.length) return nobody(board);
  byName ??= tables
    .flatMap((table) => table.seats.map((seat) => ({ ...seat, table: table.number })))
    .filter(({ name }) => isListed(name))
    .sort((a, b) => alphabet.compare(a.name, b.name));
  const moves = board.table_moves
    .filter(({ name, at }) => isListed(name) && now() - Date.parse(at) < MOVE_IS_LISTED_FOR)
    .map(withItsSeat);
  if (!byName.length && !moves.length) return empty(_("No player’s name begins with these letters."));
  const most = (isUpright() ? 2 : 3) - (moves.length ? 1 : 0);
  const columns = evenly(pageOf("list", byName, FULL_HEIGHT * most), FULL_HEIGHT);
  const rows = Math.max(moves.length, columns[0]?.length ?? 0);
  list.style.setProperty("--zoom", String(Math.min(zoomFor(rows), columns.length > 1 ? 1.35 : 1.7)));
  paint(list, [columns, moves], () => [
    columns.map((column) => h(".column", head(_("Player")), column.map(line))),
    moves.length > 0 && h(".column.moves", head(_("Latest moves")), moves.map(line)),
  ]);
  return list;
}
