// Selling entries, rebuys and add-ons. Payment by ticket needs the ticket's code, or a director's reason.

import { Refused } from "./net/api.js";
import { command } from "./net/commands.js";
import { agreed, ask } from "./ui/dialogs.js";
import { facts } from "./ui/dom.js";
import { _ } from "./words.js";

/** @typedef {"entries" | "rebuy" | "add-on"} Sale */

/** Returns the number of a sale's first receipt. @param {api.Commands[Sale]} done */
export const receiptOf = (done) => ("receipt" in done ? done.receipt : done.receipts[0]);

/**
 * Sends a sale. If a final refuses someone who has not qualified, a director is asked whether to admit them.
 * @template {Sale} Name
 * @param {Name} action @param {object} body @param {import("./net/commands.js").Offers<Name>} [offers]
 */
async function sendOrAdmit(action, body, offers) {
  try {
    return await command(action, body, offers);
  } catch (error) {
    if (!(error instanceof Refused && error.body.code === "not_qualified")) throw error;
    if (facts.role !== "director") throw new Error(`${error.message} ${_("Only a director can admit them.")}`);
    await agreed(_("Admit without qualifying?"), error.message, _("Admit"), error.message);
    return command(action, { ...body, admit_unqualified: true }, offers);
  }
}

/**
 * Sends a command that sells something. `body` must include the `tender`.
 * @template {Sale} Name
 * @param {Name} action @param {{tender?: string, players?: api.Entrant[]}} body
 * @param {import("./net/commands.js").Offers<Name>} [offers]
 * @returns {Promise<api.Commands[Name]>}
 */
export async function sale(action, body, offers) {
  const entrants = body.players ?? [];
  const hasCodes = entrants.length > 0 && entrants.every((entrant) => entrant.ticket);
  if (body.tender !== "ticket" || hasCodes) return sendOrAdmit(action, body, offers);
  const [takesACode, director] = [entrants.length === 1, facts.role === "director"];
  const oneEntry = _("A ticket's code pays for one entry.");
  if (!takesACode && !director) throw new Error(`${oneEntry} ${_("Choose another tender, or call a director.")}`);
  /** @type {Control[]} */
  const controls = [];
  if (takesACode) controls.push({ name: "ticket", label: _("Satellite ticket's code"), required: !director });
  if (director) {
    const hint = _("The closing report lists it.");
    controls.push({ name: "reason", label: _("Reason for selling without a code"), required: !takesACode, hint });
  }
  const text = !takesACode ? oneEntry : !director && _("Without a code, only a director can take a ticket.");
  return new Promise((resolve, reject) => {
    ask(_("Paid by ticket"), { text, controls, submit: _("Take the ticket") }, async ({ ticket, reason }) => {
      if (!ticket && !reason) throw new Error(_("Give the code, or a reason."));
      const proof = ticket ? { players: [{ ...entrants[0], ticket }] } : { reason };
      resolve(await sendOrAdmit(action, { ...body, ...proof }, offers));
    }).addEventListener("close", () => reject(new Error(_("Nothing was sold."))));
  });
}
