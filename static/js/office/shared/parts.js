// What the office's pages share.

import { get, post, sentenceOf } from "../../lib/net/api.js";
import { attempt, here, page } from "../../lib/net/commands.js";
import { backToTheDoor, watch } from "../../lib/net/socket.js";
import { confirm, toast } from "../../lib/ui/dialogs.js";
import { byId, facts, fill, h, loading, table } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";

/** @param {Child} title @param {Child[]} children */
export const card = (title, ...children) =>
  h(
    "section.card.stack",
    Array.isArray(title) ? h(".row.spread", h("h2", title[0]), h(".row", title.slice(1))) : h("h2", title),
    children,
  );

/** @param {Child} content */
export const scrolling = (content) => h(".scrolls", { tabindex: 0 }, content);

/** Returns a table whose rows fold into blocks of labelled cells on a phone. @type {typeof table} */
export function folding(headings, rows) {
  const element = table(headings, rows);
  const labels = [...element.querySelectorAll("thead tr > *")].map((heading) => heading.textContent);
  for (const cell of element.querySelectorAll("td")) {
    if (labels[cell.cellIndex]) cell.dataset.label = labels[cell.cellIndex] ?? "";
  }
  element.classList.add("folds");
  return element;
}

/** @param {string} sentence What to do next, where a list is empty. */
export const nothing = (sentence) => h("p.quiet", sentence);

/** @param {string} label @param {string} href @param {Json} [more] */
export const link = (label, href, more = {}) => h("a.button", { href, ...more }, label);

/** Draws the page now, and after each of its own changes. @param {() => Promise<Child>} draw */
export function show(draw) {
  page.changed = async () => fill(byId("main"), await draw());
  return once(draw);
}

/** @param {() => Promise<Child>} draw */
export async function once(draw) {
  fill(byId("main"), loading(_("Loading…")));
  try {
    fill(byId("main"), await draw());
  } catch (error) {
    fill(byId("main"), h("p.problem", { "data-loading": true }, sentenceOf(error)));
  }
}

/**
 * Sends one of the venue's commands, says that it is done, and redraws the page.
 * @template {keyof api.Posts} Path @param {Path} path @param {object} body @param {string} [said]
 */
export async function save(path, body, said = _("Saved.")) {
  const reply = await post(path, body);
  toast(said);
  await attempt(async () => page.changed?.()); // it is saved, even if the page cannot be drawn again
  return reply;
}

/** Makes Escape ask before it closes a dialog that has been typed in. @param {HTMLDialogElement} dialog */
export function askBeforeEscape(dialog) {
  dialog.addEventListener("input", () => dialog.toggleAttribute("data-unsaved", true));
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !dialog.hasAttribute("data-unsaved")) return;
    event.preventDefault();
    confirm(_("Close without saving"), _("What you typed will be lost."), _("Discard it"), () => dialog.close());
  });
}

/** Fetches the floor's view of the tournament, with its tables. */
export const state = () => get(here);

/**
 * Calls `changed` when the tournament changes, other than by a dealt hand. Each call waits for the one before.
 * @param {(floor: Floor) => unknown} changed
 */
export function live(changed) {
  let seen = "";
  watch(
    `tournaments/${facts.id}/floor`,
    async ({ data, epoch }) => {
      page.epoch = epoch;
      if (!data) return;
      const now = `${epoch} ${data.latest[0]?.version} ${data.prize_pool} ${data.registration_open}`;
      if (now === seen) return;
      await changed(data);
      seen = now;
    },
    backToTheDoor,
  );
}
