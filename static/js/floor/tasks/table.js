// The floor's actions on one table.

import { get } from "../../lib/net/api.js";
import { act, attempt, command, here, may, print, undo } from "../../lib/net/commands.js";
import { turnInWords } from "../../lib/rotation.js";
import { gameName, isStud } from "../../lib/stakes.js";
import { ask, buttons, confirm, dialog, menu } from "../../lib/ui/dialogs.js";
import { table as grid, h } from "../../lib/ui/dom.js";
import { _, listed, ngettext, pgettext, seatAt } from "../../lib/words.js";
import { floor } from "../state.js";
import { bustSeveral } from "./busts.js";
import { gameAt, gamesToChooseFrom, setFrozenButton, setGame } from "./games.js";

/** @param {number} entry @returns {import("../../lib/ui/dialogs.js").Choice[]} */
export const moveSlip = (entry) => [[_("Print slip"), () => print("tickets", [entry])]];

/** @param {number} number */
export function tableMenu(number) {
  const table = floor.tables.get(number);
  if (!table) return;
  const { round, status } = floor.data;
  const plays = status === "running" && may("deal");
  const inRound = plays && Boolean(round) && table.round_done !== round;
  const changes = status !== "finished" && may("break-table");
  const reasons = (table.last ?? table.next)?.reasons.map((reason) => reason.text).join(" ");
  const turn = status === "running" ? gameAt(table) : null;
  const isCounted = turn === table.rotation?.last;
  const hasAButton = plays && table.next && !floor.data.stud_only;
  menu(
    _("Table %(table)s", { table: number }),
    [
      plays && table.next && [_("Next hand"), () => act("deal", { table: number, hand: table.hand + 1 })],
      hasAButton &&
        (isStud(turn?.game)
          ? [_("Set the button…"), () => setFrozenButton(table, seatChoices(table))]
          : [_("Set the blinds…"), () => setButton(table)]),
      plays && gamesToChooseFrom() && [_("Game…"), () => setGame(table)],
      plays && [_("Several out…"), () => bustSeveral(table)],
      inRound && [_("Hand finished"), () => act("end-hand", { table: number, round })],
      inRound && table.round_all_in !== round && [_("All-in and call"), () => act("all-in", { table: number, round })],
      plays && [_("Count chips…"), () => stacks(table, "count")],
      plays && [_("Bag chips…"), () => stacks(table, "bag")],
      changes && [_("Chairs…"), () => resize(table)],
      changes && [_("Break this table…"), () => breakUnordered(table)],
    ],
    [turn && h("p", isCounted ? turnInWords(turn) : gameName(turn.game)), reasons && h("p.quiet", reasons)],
  );
}

/** @param {Table} table @returns {[number, string][]} */
function seatChoices(table) {
  const seats = Array.from({ length: table.size }, (_seat, i) => i + 1).filter((n) => !table.blocked.includes(n));
  return seats.map((n) => [n, `${n}  ${table.seats.find((s) => s.seat === n)?.name ?? _("(empty)")}`]);
}

/** @param {Table} table */
function setButton(table) {
  const named = seatChoices(table);
  /** @type {[string, string]} */
  const usual = ["usual", _("The player before")];
  /** @type {Control[]} */
  const controls = [
    { name: "big_blind", label: _("Big blind"), kind: "choice", choices: named, value: table.next?.big_blinds[0] },
    { name: "small_blind", label: _("Small blind"), kind: "choice", choices: [usual, [null, _("None")], ...named] },
    { name: "button", label: _("Button"), kind: "choice", choices: [usual, ...named] },
  ];
  ask(
    _("Table %(number)s: set the blinds", table),
    { text: _("For the hand being played now."), controls, submit: _("Set the blinds") },
    (values) => {
      const stated = Object.entries(values).filter(([, value]) => value !== "usual");
      return command("set-button", { table: table.number, ...Object.fromEntries(stated) });
    },
  );
}

/** @param {Table} table @param {"count" | "bag"} action */
function stacks(table, action) {
  /** @type {Control[]} */
  const controls = table.seats.map((s) => ({ name: `e${s.entry}`, label: `${s.seat}  ${s.name}`, kind: "int" }));
  const submit = action === "bag" ? _("Bag chips") : _("Count chips");
  ask(_("Table %(number)s", table), { controls, submit }, (values) => {
    const given = table.seats
      .map(({ entry }) => ({ entry, stack: values[`e${entry}`] }))
      .filter((s) => s.stack !== null);
    if (!given.length) throw new Error(_("Give at least one stack."));
    return command(action, { stacks: given, table: table.number });
  });
}

/** @param {Table} table */
function resize(table) {
  /** @type {Control} */
  const size = { name: "size", label: _("Players it seats"), kind: "int", value: table.size - table.blocked.length };
  ask(_("Table %(number)s: chairs", table), { controls: [size], submit: _("Save") }, (values) =>
    command("resize-table", { table: table.number, ...values }),
  );
}

/** @param {Table} table */
function breakUnordered({ number: table, seats }) {
  const text = ngettext(
    "It closes, and its %(count)s player is drawn into a free seat elsewhere.",
    "It closes, and its %(count)s players are drawn into free seats elsewhere.",
    seats.length,
  );
  confirm(_("Break table %(table)s?", { table }), text, pgettext("close a table", "Break"), async () =>
    showWhereTheyGo([table], await command("break-table", { table })),
  );
}

export function breakSeveral() {
  const hint = floor.data.next_to_break.length
    ? _("Next to break: %(tables)s.", { tables: listed(floor.data.next_to_break) })
    : "";
  /** @type {Control} */
  const control = { name: "tables", label: _("Tables"), kind: "ints", required: true, hint };
  ask(_("Break tables"), { controls: [control], submit: pgettext("close a table", "Break") }, async ({ tables }) =>
    showWhereTheyGo(tables, await command("break-table", { tables })),
  );
}

/** @param {number[]} tables */
export async function breakTables(tables) {
  const done = await act("break-table", { tables });
  if (done) await attempt(() => showWhereTheyGo(tables, done));
}

/** @param {number[]} numbers @param {api.DoneView} done */
async function showWhereTheyGo(numbers, done) {
  const tables = await Promise.all(numbers.slice(0, 20).map((number) => get(`${here}/tables/${number}`)));
  const rows = tables.flatMap((table) =>
    table.departures.map((move) => [
      `${table.number}-${move.from_seat}`,
      move.name,
      h("b", seatAt({ table: move.to_table, seat: move.to_seat })),
    ]),
  );
  if (!rows.length) return;
  dialog(done.summary, (close) => [
    grid([pgettext("table and seat", "From"), _("Player"), _("Goes to")], rows),
    h(
      ".row",
      h("button.primary", { onclick: close, autofocus: true }, _("Done")),
      buttons(
        [[_("Print slips"), () => print("moves", numbers)], may("reinstate") && [_("Undo"), () => undo(done.version)]],
        close,
      ),
    ),
  ]);
}
