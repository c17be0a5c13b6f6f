// What was typed on a page and not saved. It is kept in this browser, so that leaving the page loses nothing.

import { command } from "../../lib/net/commands.js";
import { button, facts, h, kept } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";

const KEPT_FOR = 24 * 3_600_000;
/** This tab's drafts, as JSON. The browser's store is shared, and another tab that saves the same form empties it. */
const own = new Map();

/** @typedef {HTMLInputElement | HTMLSelectElement} Box */
/** @typedef {string | boolean | [number, string]} Typed A box's contents. For a drop-down, its position and label. */

/**
 * Returns the store for one person's draft of one form on this page.
 * @template Draft @param {string} name @returns {{get: () => Draft | null, set: (value: Draft | null) => void}}
 */
export function draftOf(name) {
  const key = `draft ${facts.me} ${location.pathname} ${name}`;
  return {
    get() {
      if (!own.has(key)) {
        const draft = kept.get(key, { at: 0, value: null });
        own.set(key, JSON.stringify(Date.now() - draft.at < KEPT_FOR ? draft.value : null));
      }
      return JSON.parse(own.get(key));
    },
    set(value) {
      own.set(key, JSON.stringify(value));
      kept.set(key, value && { at: Date.now(), value });
    },
  };
}

/**
 * Sends a command, and forgets the draft before the page is redrawn, since the redraw would restore it.
 * @param {import("../../lib/net/commands.js").Command} name @param {object} body @param {() => void} forget
 */
export const commit = (name, body, forget) =>
  command(name, body, () => {
    forget();
    return [];
  });

/** Returns what a box holds, without checking or parsing it. @param {Box} box @returns {Typed} */
export function typedIn(box) {
  if (box instanceof HTMLSelectElement) return [box.selectedIndex, box.selectedOptions[0].text];
  return box.type === "checkbox" ? box.checked : box.value;
}

/** @param {Box} box @param {Typed} typed */
export function retype(box, typed) {
  if (box instanceof HTMLSelectElement) {
    const [index, label] = /** @type {[number, string]} */ (typed);
    const option = [box.options[index], ...box.options].find((one) => one?.text === label);
    if (option) option.selected = true;
  } else if (box.type === "checkbox") box.checked = Boolean(typed);
  else box.value = String(typed);
  box.dispatchEvent(new Event("retyped")); // for a control that shows more than its box
}

/** @param {() => unknown} discard */
export const restoredNotice = (discard) =>
  h(
    "p.row.spread.warnings",
    h("span", _("What you typed here earlier is back. It has not been saved.")),
    button(_("Discard it"), discard),
  );

/**
 * Keeps what is typed in a form's named boxes, and puts back what was kept.
 * @param {HTMLFormElement} form @param {string} name
 * @returns {{typed: Map<string, Typed>, forget: () => void}} `typed` has the latest change last.
 */
export function keepTyping(form, name) {
  /** @type {ReturnType<typeof draftOf<Record<string, Typed>>>} */
  const draft = draftOf(name);
  /** @type {Map<string, Typed>} */
  const typed = new Map();
  for (const [field, value] of Object.entries(draft.get() ?? {})) {
    const box = /** @type {Box | null} */ (form.elements.namedItem(field));
    if (!box) continue;
    retype(box, value);
    typed.set(field, value);
  }
  const notice = restoredNotice(() => {
    forget();
    location.reload();
  });
  if (typed.size) form.prepend(notice);
  form.toggleAttribute("data-unsaved", typed.size > 0);

  function forget() {
    draft.set(null);
    typed.clear();
    notice.remove();
    form.removeAttribute("data-unsaved");
  }

  form.addEventListener("input", (event) => {
    const box = /** @type {Box} */ (event.target);
    if (box.type === "file") return;
    typed.delete(box.name);
    typed.set(box.name, typedIn(box));
    draft.set(Object.fromEntries(typed));
    form.toggleAttribute("data-unsaved", true);
  });
  return { typed, forget };
}
