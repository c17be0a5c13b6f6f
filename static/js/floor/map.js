// The seat map. Only the tables that have changed are redrawn.

import { isTracked } from "../lib/clock.js";
import { Felt } from "../lib/felt/felt.js";
import { act, may } from "../lib/net/commands.js";
import { inOrder } from "../lib/net/seat-map.js";
import { rotationOf, turnInProgress } from "../lib/rotation.js";
import { gameName, isStud } from "../lib/stakes.js";
import { toast } from "../lib/ui/dialogs.js";
import { arrange, button, h, paint } from "../lib/ui/dom.js";
import { leadTo } from "../lib/ui/focus.js";
import { _, joined, ngettext } from "../lib/words.js";
import { panel } from "./player.js";
import { choose, floor, letGo, played, seatOf } from "./state.js";
import { moveSlip, tableMenu } from "./tasks/table.js";

const COMPACT_FROM = 100;

const note = h(".map-note");
const grid = h(".tables");
export const map = h("section.stack", { "aria-label": _("Seat map") }, note, grid);

/** @type {Map<number, {element: HTMLElement, felt: Felt | null, table?: Table, look?: string}>} */
const tiles = new Map();
/** The tables that the user has expanded in a compact map. @type {Set<number>} */
const opened = new Set();

/** @param {number} number */
export function bringIntoView(number) {
  opened.add(number);
  drawMap();
  tiles.get(number)?.element.scrollIntoView({ block: "nearest" });
}

/** @param {number} number @param {number} seat */
async function tapped(number, seat) {
  const taken = floor.tables.get(number)?.seats.find((s) => s.seat === seat);
  if (taken) {
    choose(taken.entry === floor.chosen ? null : taken.entry);
    if (floor.chosen && !floor.picking) leadTo(panel); // it may be hundreds of seats away
    return;
  }
  const from = floor.chosen && seatOf(floor.chosen);
  if (!from || !may("move")) return toast(_("To move a player, tap them and then tap a free seat."));
  const move = { entry: from.entry, from_table: from.table, to_table: number, to_seat: seat };
  if (await act("move", move, () => moveSlip(from.entry))) letGo();
}

/** @param {Table} table @returns {string} */
function flagOn(table) {
  const { round, calls } = floor.data;
  if (calls.some((call) => call.table === table.number)) return _("Calls");
  if (table.halted) return _("Stopped");
  if (round && table.round_done === round) return _("Done");
  if (round) return table.round_all_in === round ? _("All-in") : _("Playing");
  return table.hands_to_play == null ? "" : ngettext("%(count)s to play", "%(count)s to play", table.hands_to_play);
}

/** @param {Table} table @param {boolean} whole @param {number} playedFor */
function tile(table, whole, playedFor) {
  const { number } = table;
  let own = tiles.get(number);
  if (!own || Boolean(own.felt) !== whole) {
    const felt = whole ? new Felt((seat) => tapped(number, seat)) : null;
    const element = felt
      ? h(".tile", felt.element)
      : h("button.chip.of-seats", { onclick: () => bringIntoView(number), "data-about": `chip ${number}` });
    own = { element, felt };
    tiles.set(number, own);
  }
  const chosen = table.seats.filter((seat) => seat.entry === floor.chosen).map((seat) => seat.seat);
  const dimmed = !isTracked(table, playedFor);
  const [flag, closable] = [flagOn(table), whole && opened.has(number) && floor.tables.size >= COMPACT_FROM];
  const turn = floor.data.status === "running" ? turnInProgress(table, floor.data, !dimmed) : null;
  const game = turn ? `${gameName(turn.game)}${turn.of && !dimmed ? ` ${turn.hand}/${turn.of}` : ""}` : "";
  const look = `${chosen} ${dimmed} ${game} ${flag} ${closable} ${floor.data.status}`;
  if (own.table === table && own.look === look) return own.element;
  Object.assign(own, { table, look });
  const count = `${table.seats.length}/${table.size - table.blocked.length}`;
  if (!own.felt) {
    paint(own.element, [count, flag], () => [h("b", number), h("small", flag || count)]);
    own.element.classList.toggle("flagged", Boolean(flag));
    return own.element;
  }
  const discs = table.last && isStud(table.last.game) === isStud(turn?.game) ? table.last : table.next;
  own.felt.show(table, { hand: discs, dimmed, chosen, over: floor.data.status === "finished" });
  const shut = () => {
    opened.delete(number);
    drawMap();
    leadTo(tiles.get(number)?.element);
  };
  const hand = floor.data.status !== "running" ? count : dimmed ? _("untracked") : _("hand %(hand)s", table);
  const close = () => h("button.plain.shut", { onclick: shut, "aria-label": _("Close") }, "✕");
  arrange(own.element, [own.felt.element, ...(closable ? [own.element.querySelector(".shut") ?? close()] : [])]);
  paint(own.felt.middle, [flag, hand, game, table.section], () => [
    h(
      "button.table-name",
      { onclick: () => tableMenu(number), "data-about": `table ${number}` },
      h("span.unseen", _("Table")),
      h("span.number", number),
      flag ? h("span.pill", flag) : h("small", joined([table.section, hand])),
      game && h("small.game", game),
    ),
  ]);
  return own.element;
}

function drawNote() {
  const { picking, chosen, data } = floor;
  const next = data.status === "running" && data.next_to_break.length ? data.next_to_break.join(", ") : "";
  const begins = picking && !note.classList.contains("picking");
  note.classList.toggle("picking", Boolean(picking));
  paint(note, [picking, picking && chosen, next, data.breaking_held], () => {
    if (!picking)
      return (
        next && [
          ngettext("Next to break: table %(next)s.", "Next to break: tables %(next)s.", data.next_to_break.length, {
            next,
          }),
          data.breaking_held && ` ${_("Breaking is on hold.")}`,
        ]
      );
    const step = chosen
      ? _("Now tap the free seat at table %(to_table)s that posts the big blind soonest.", picking)
      : _("Tap the player at table %(from_table)s who is next big blind.", picking);
    const stud = rotationOf(data).games.some(isStud) && _("In a stud round, go by the frozen button.");
    return [h("b", step), stud && h("span", stud), button(_("Cancel"), letGo)];
  });
  if (begins) leadTo(note);
}

export function drawMap() {
  const { picking } = floor;
  const compact = floor.tables.size >= COMPACT_FROM && !picking;
  const tables = picking
    ? [picking.from_table, picking.to_table].flatMap((number) => floor.tables.get(number) ?? [])
    : inOrder(floor.tables);
  const playedFor = played();
  for (const number of tiles.keys()) if (!floor.tables.has(number)) tiles.delete(number);
  const moving = floor.chosen !== null && floor.names.get(floor.chosen)?.status === "playing" && may("move");
  grid.className = ["tables", compact && "compact", moving && "moving"].filter(Boolean).join(" ");
  drawNote();
  arrange(
    grid,
    tables.map((table) => tile(table, !compact || opened.has(table.number), playedFor)),
  );
}
