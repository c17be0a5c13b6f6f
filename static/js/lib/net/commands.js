// Commands from the staff's pages. Each says what it did, and offers Undo.

import { awaited, confirm, toast } from "../ui/dialogs.js";
import { facts } from "../ui/dom.js";
import { _, pgettext } from "../words.js";
import { post, sentenceOf } from "./api.js";
import { printFrom } from "./printing.js";

export const here = /** @type {const} */ (`/tournaments/${facts.id}`);

/** @type {{epoch?: string, changed?: () => unknown}} A page with no socket sets `changed`, to refresh itself. */
export const page = {};

/** @param {string} action */
export const may = (action) => facts.may.includes(action);

/** @typedef {Exclude<keyof api.Commands, "match-players">} Command Matching players is posted, but changes nothing. */
/**
 * @template {Command} Name
 * @typedef {(done: api.Commands[Name]) => import("../ui/dialogs.js").Choice[]} Offers
 */

/**
 * Sends a command, and shows what it did. A refusal is thrown, for a form to show. Pass `id` to send it to a flight or
 * a main event other than the page's own.
 * @template {Command} Name
 * @param {Name} name @param {object} [body] @param {Offers<Name>} [offers] @param {number} [id]
 */
export async function command(name, body = {}, offers = () => [], id = facts.id) {
  const epoch = id === facts.id ? page.epoch : undefined;
  const reply = await awaited(post(`/tournaments/${id}/${name}`, { ...body, epoch }));
  const done = /** @type {api.Commands[Name]} */ (reply);
  toast(done.summary, [...offers(done), done.undoable && [_("Undo"), () => undo(done.version, id)]]);
  await page.changed?.();
  return done;
}

/**
 * Runs the work, and shows any refusal as a toast. It is for buttons that have no form.
 * @template T @param {() => Promise<T>} work
 */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    toast(sentenceOf(error), [], true);
    return null;
  }
}

/** @type {Set<string>} */
const underWay = new Set();

/**
 * Sends a command for a button, and shows any refusal. A second click while the first is under way does nothing.
 * @template {Command} Name
 * @param {Name} name @param {object} [body] @param {Offers<Name>} [offers] @param {number} [id]
 */
export async function act(name, body, offers, id) {
  const key = JSON.stringify([name, body, id]);
  if (underWay.has(key)) return null;
  underWay.add(key);
  const done = await attempt(() => command(name, body, offers, id));
  underWay.delete(key);
  return done;
}

/** @param {number} version @param {number} [id] */
export const undo = (version, id) => act("undo", { version }, undefined, id);

/** @param {api.LoggedView} event */
export const mayUndo = (event) =>
  event.undoable && !event.undone && may(event.command) && (facts.role === "director" || !event.director_undoes);

/**
 * Undoes an event picked from a list. It asks first if only a director may undo it, as a tap may be a row out.
 * @param {api.LoggedView} event
 */
export function undoLogged({ version, summary, director_undoes: grave }) {
  if (!grave) return undo(version);
  const text = _("%(summary)s Seats drawn by it are taken back, and any money is reversed in the ledger.", { summary });
  confirm(_("Undo this?"), text, _("Undo it"), () => command("undo", { version }));
}

/** @param {string} name @param {number[]} [numbers] @param {number} [id] */
export function print(name, numbers = [], id = facts.id) {
  attempt(() => printFrom(`/event/${id}/print/${name}?for=${numbers}`));
}

/** @param {number | number[]} receipts @param {number} [id] */
export const printReceipt = (receipts, id = facts.id) =>
  attempt(async () => {
    for (const receipt of [receipts].flat()) await post(`/tournaments/${id}/print`, { receipt });
    print("receipts", [receipts].flat(), id);
  });

/** @returns {Control} */
export const reason = () => ({ name: "reason", label: _("Reason"), required: true });

/** @returns {Control} */
export const tender = () => ({
  name: "tender",
  label: _("Tender"),
  kind: "choice",
  choices: [
    ["cash", _("Cash")],
    ["chips", _("Chips")],
    ["card", pgettext("tender", "Card")],
    ["ticket", _("Ticket")],
  ],
});
