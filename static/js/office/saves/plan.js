// What is to be done with each of the chosen files.

import { alphabet, folded } from "../../lib/words.js";

/** @typedef {"event" | "again" | "template" | "leave_out"} Answer */
/**
 * @typedef {object} Item
 * @property {string} path
 * @property {Blob} file
 * @property {api.SaveView} [save] It has none if it cannot be read.
 * @property {string} [problem] Why it cannot be read or imported.
 * @property {Item} [later] The chosen save of the same event that has got furthest, if that is another.
 * @property {Answer} answer
 * @property {api.SaveImportedView} [done]
 */
/** @typedef {Item & {save: api.SaveView}} Read */

/** @param {Item[]} items */
export const readable = (items) => /** @type {Read[]} */ (items.filter((item) => item.save));

/** @param {Item} item */
export const becomesAnEvent = ({ answer }) => answer === "event" || answer === "again";

/** @param {Read} one @param {Read} other */
const byProgress = (one, other) => one.save.progress.map((n, i) => n - other.save.progress[i]).find(Boolean) ?? 0;

/** Returns what can be done with a save, the likeliest first. @param {Read} item @returns {Answer[]} */
export function answersFor({ save, later }) {
  if (save.only_counts) return save.is_a_template ? ["leave_out"] : ["leave_out", "template"];
  const isWanted = !later && (save.outcome === "new" || save.outcome === "replaces");
  /** @type {Answer[]} */
  const answers = isWanted ? ["event", "leave_out"] : ["leave_out"];
  if (save.replaceable && !later) answers.push("again");
  if (save.stage !== "not_started" || save.is_a_template) {
    return isWanted && save.is_a_template && !save.players.length ? answers.reverse() : answers;
  }
  return isWanted && !save.players.length ? ["template", ...answers] : [...answers, "template"];
}

/** Suggests an answer for each, and returns them in the order to import: the oldest first. @param {Item[]} items */
export function plan(items) {
  const furthestFirst = readable(items).sort((one, other) => byProgress(other, one));
  /** @type {Map<string, Read>} */
  const furthest = new Map();
  for (const item of furthestFirst) {
    // The mark of a save from before the start is its origin.
    item.later = furthest.get(item.save.mark);
    for (const key of [item.save.mark, item.save.origin]) if (!furthest.has(key)) furthest.set(key, item);
    item.answer = answersFor(item)[0];
  }
  const when = (/** @type {Item} */ { save }) => (save ? (save.started_at ?? "9") : "");
  return [...items].sort((one, other) => when(one).localeCompare(when(other)) || one.path.localeCompare(other.path));
}

/** Returns those who are not on file, each once however many saves have them. @param {Read[]} items */
export function newPlayers(items) {
  /** @type {Map<string, api.SavedPlayerView>} */
  const byName = new Map();
  const seen = new Set();
  for (const { save } of items.filter(becomesAnEvent)) {
    for (const player of save.players.filter(({ found, person }) => found !== "on_file" && !seen.has(person))) {
      seen.add(player.person);
      byName.set(folded(player.name), player);
    }
  }
  return [...byName.values()].sort((one, other) => alphabet.compare(one.name, other.name));
}
