// Setting or correcting who knocked a player out, from the floor or the Places page.

import { get } from "./net/api.js";
import { attempt, command } from "./net/commands.js";
import { ask, menu } from "./ui/dialogs.js";
import { _, byName, statusOf } from "./words.js";

/**
 * Returns the others by name. A name that has several entries says which of them is out.
 * @param {api.NameView[]} entries @param {number} except @returns {[number | null, string][]}
 */
function choicesAmong(entries, except) {
  /** @type {Map<string, number>} */
  const times = new Map();
  for (const { name } of entries) times.set(name, (times.get(name) ?? 0) + 1);
  return entries
    .filter(({ id }) => id !== except)
    .sort(byName)
    .map(({ id, name, status }) => [id, times.get(name) === 1 ? name : `${name} (${statusOf(status)})`]);
}

/**
 * @param {number} tournament @param {api.EntryWithLinesView} player @param {[number | null, string][]} others
 * @param {number} turn The index of a rebuy, or after those, of the bust.
 */
function askWho(tournament, player, others, turn) {
  const known = player.knocked_out_by[turn];
  const rebuy = turn < player.rebuys ? turn + 1 : null;
  /** @type {Control[]} */
  const controls = Array.from({ length: Math.max(2, known.length + 1) }, (_each, i) => ({
    name: `by${i}`,
    label: i ? _("Shared with") : _("Knocked out by"),
    kind: "choice",
    choices: [[null, _("Nobody")], ...others],
    value: known[i] ?? null,
  }));
  const text = rebuy ? _("Before rebuy %(rebuy)s.", { rebuy }) : _("Any bounty goes with the knockout.");
  ask(_("Who knocked out %(name)s?", player), { text, controls, submit: _("Save") }, (values) => {
    const by = [...new Set(Object.values(values))].filter(Boolean);
    return command("knocked-out", { entry: player.id, by, rebuy }, undefined, tournament);
  });
}

/**
 * A player who has rebought has lost their chips more than once, so it first asks which time.
 * @param {number} tournament @param {number} entry
 */
export const askWhoKnockedOut = (tournament, entry) =>
  attempt(async () => {
    const [player, { entries }] = await Promise.all([
      get(`/tournaments/${tournament}/entries/${entry}`),
      get(`/tournaments/${tournament}/names`),
    ]);
    const others = choicesAmong(entries, entry);
    if (player.knocked_out_by.length === 1) return askWho(tournament, player, others, 0);
    menu(
      _("Who knocked out %(name)s?", player),
      player.knocked_out_by.map((_winners, turn) => [
        turn < player.rebuys ? _("Before rebuy %(rebuy)s…", { rebuy: turn + 1 }) : _("At the bust…"),
        () => askWho(tournament, player, others, turn),
      ]),
    );
  });
