// Dialogs, and the line that says what an action did.

import { _ } from "../words.js";
import { button, h } from "./dom.js";
import { isFault } from "./faults.js";
import { form } from "./forms.js";
import { showModal } from "./modal.js";

/** Chromium gives a text box its focus back but not its caret, and the next scan would be lost. */
function giveBackTheCaret() {
  const box = document.activeElement;
  if (box instanceof HTMLInputElement && !document.querySelector("dialog[open]")) {
    box.blur();
    box.focus();
    box.select();
  }
}

/** @param {string} title @param {(close: () => void) => Child} draw @param {string} [look] */
export function dialog(title, draw, look = "") {
  const element = /** @type {HTMLDialogElement} */ (
    h("dialog", { class: look, "aria-label": title, "data-about": title })
  );
  const close = () => element.close();
  element.append(h(".stack", h("h2", title), draw(close)));
  element.append(h("button.plain.close", { onclick: close, "aria-label": _("Close") }, "✕"));
  element.addEventListener("close", () => element.remove());
  // The close event comes a frame later, when the next scan may have begun.
  new MutationObserver(giveBackTheCaret).observe(element, { attributeFilter: ["open"] });
  document.body.append(element);
  showModal(element);
  return element;
}

/**
 * Opens a form in a dialog, which closes once `run` has succeeded.
 * @param {string} title
 * @param {{text?: Child, controls?: Control[], layout?: Child, submit?: string, back?: string, look?: string}} spec
 *   `back` names the way out, where "Cancel" would read like the deed itself.
 * @param {(values: Json, form: HTMLFormElement) => unknown} run
 */
export function ask(title, { text, controls, layout, submit = title, back = _("Cancel"), look }, run) {
  const draw = (/** @type {() => void} */ close) => [
    text && h("p.quiet", text),
    form({
      controls,
      layout,
      submit,
      also: button(back, close),
      run: async (values, element) => {
        await run(values, element);
        close();
      },
    }),
  ];
  return dialog(title, draw, look);
}

/**
 * Asks for confirmation of something that is hard to take back. Enter and Escape both cancel.
 * @param {string} title @param {Child} text What will happen. @param {string} submit @param {() => unknown} run
 * @param {string} [back]
 */
export function confirm(title, text, submit, run, back) {
  const asking = ask(title, { layout: h("p", text), submit, back, look: "confirm" }, run);
  /** @type {HTMLElement | null} */ (asking.querySelector(".actions > :last-child"))?.focus();
  return asking;
}

/**
 * Asks for confirmation while a form is being sent. If the answer is no it throws, so the form stays as typed.
 * @param {string} title @param {string} text @param {string} submit @returns {Promise<void>}
 */
export const agreed = (title, text, submit, no = _("Nothing was saved.")) =>
  new Promise((resolve, reject) => {
    confirm(title, text, submit, resolve).addEventListener("close", () => reject(new Error(no)));
  });

/** @typedef {false | null | undefined | 0 | [string, () => unknown]} Choice */

/** @param {Choice[]} choices @param {() => void} [before] */
export const buttons = (choices, before) =>
  choices
    .map(
      (choice) =>
        choice &&
        button(choice[0], () => {
          before?.();
          return choice[1]();
        }),
    )
    .filter(Boolean);

/** @param {string} title @param {Choice[]} choices @param {Child} [text] */
export const menu = (title, choices, text) => dialog(title, (close) => [text, h(".menu", buttons(choices, close))]);

const toasts = h(".toasts", { role: "status" });
document.body.append(toasts);

/** @param {string} text @param {Choice[]} [choices] @param {boolean} [refused] */
export function toast(text, choices = [], refused = false) {
  const line = h(".toast", { class: refused && "refused", "data-about": text }, h("span", text));
  line.append(
    h(
      "span.row",
      buttons([...choices, [_("Dismiss"), () => {}]], () => line.remove()),
    ),
  );
  toasts.replaceChildren(line);
  setTimeout(() => line.remove(), refused ? 15_000 : 10_000);
}

const SLOW = 3000; // milliseconds

/** Returns a reply, and says so if it is slow to come. @template T @param {Promise<T>} reply */
export function awaited(reply) {
  const text = _(
    "Waiting for the server. Your last action may yet go through, so do not repeat it or give money back.",
  );
  const line = h(".awaited", text);
  const timer = setTimeout(() => toasts.prepend(line), SLOW);
  return reply.finally(() => {
    clearTimeout(timer);
    line.remove();
  });
}

// A refusal that no form or button has caught is still for a person to read.
addEventListener("unhandledrejection", ({ reason }) => isFault(reason) || toast(reason.message, [], true));
