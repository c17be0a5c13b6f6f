// The types and helpers that the items of the to-do list are built from.

import { act } from "../../lib/net/commands.js";
import { facts } from "../../lib/ui/dom.js";
import { _, listed, ngettext, number } from "../../lib/words.js";

/** @typedef {[string, string, () => unknown]} Deed The command that it needs, the button's label and its work. */

/**
 * @typedef {object} Item
 * @property {string} key
 * @property {string} text
 * @property {string} [why]
 * @property {Deed} [go] The usual thing to do, which Alt+T does.
 * @property {Deed[]} [or]
 * @property {boolean} [urgent]
 * @property {boolean} [claimable]
 */

/**
 * @param {import("../../lib/net/commands.js").Command} name
 * @param {string} label @param {object} [body] @returns {Deed}
 */
export const does = (name, label, body) => [name, label, () => act(name, body)];

/** @param {string} needs @param {string} label @param {string} page @param {number} [event] @returns {Deed} */
export const opens = (needs, label, page, event = facts.id) => [
  needs,
  label,
  () => location.assign(`/event/${event}/${page}`),
];

/** @param {number[]} tables @param {number} [all] */
export function someOf(tables, all = tables.length) {
  const more = all > 15 ? [_("%(count)s more", { count: number(all - 15) })] : [];
  return ngettext("table %(tables)s", "tables %(tables)s", all, { tables: listed([...tables.slice(0, 15), ...more]) });
}
