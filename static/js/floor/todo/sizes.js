// What the floor is told in an event whose tables get smaller as the field shrinks.

import { _, ngettext, number } from "../../lib/words.js";
import { does } from "./items.js";

/** @param {Floor} data @returns {import("./items.js").Item[]} */
export function tablesToOpen({ sizes, players_left: left }) {
  if (!sizes?.tables_to_open) return [];
  const text = ngettext(
    "Open %(count)s more table: play is %(size)s-handed with %(left)s left.",
    "Open %(count)s more tables: play is %(size)s-handed with %(left)s left.",
    sizes.tables_to_open,
    { size: sizes.in_force, left: number(left) },
  );
  const why = _("Find a dealer first. The moves follow once it is open.");
  return [{ key: "open-table", text, why, go: does("open-table", _("Open a table")) }];
}

/** Returns the heading's figure for the size in force, if there are steps. @param {Floor} data */
export function sizeFigure({ sizes }) {
  if (!sizes) return [];
  const { in_force: size, next } = sizes;
  const more = next && _("%(size)s from %(left)s left", { size: next.table_size, left: number(next.players_left) });
  return [/** @type {[string, string, string]} */ ([_("At a table"), number(size), more ?? ""])];
}

/** Returns a sentence on the next step, for an empty to-do list. @param {Floor} data */
export function nextStep({ sizes, status }) {
  if (!sizes?.next || status !== "running") return "";
  const { table_size: size, players_left: left } = sizes.next;
  return _("Play is %(size)s-handed from %(left)s left.", { size, left: number(left) });
}
