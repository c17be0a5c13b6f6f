// Opens a <dialog> over the page. Safari before 15.4 takes it for an unknown element, so there this does by hand what
// the pages rely on: `open`, `close()` and its event, Escape, a backdrop, and keeping the focus inside.

import { h } from "./dom.js";

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

/** @type {HTMLDialogElement[]} Those opened by hand, with the top one first. */
let opened = [];

/** @param {Element} dialog */
const stopsIn = (dialog) =>
  [.../** @type {NodeListOf<HTMLElement>} */ (dialog.querySelectorAll(FOCUSABLE))].filter(
    (stop) => stop.offsetWidth && !stop.matches(':disabled, [tabindex="-1"]'),
  );

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [dialog] = opened;
  if (!dialog || event.defaultPrevented) return;
  if (event.key === "Escape") dialog.close();
  if (event.key !== "Tab") return;
  const stops = event.shiftKey ? stopsIn(dialog).reverse() : stopsIn(dialog);
  if (dialog.contains(document.activeElement) && document.activeElement !== stops[stops.length - 1]) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** @param {HTMLDialogElement} dialog */
function openByHand(dialog) {
  const before = /** @type {HTMLElement | null} */ (document.activeElement);
  const backdrop = h(".backdrop");
  dialog.replaceWith(backdrop);
  backdrop.append(dialog);
  dialog.setAttribute("open", "");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", "true");
  dialog.close = () => {
    if (!dialog.hasAttribute("open")) return;
    if (dialog === opened[0]) before?.focus({ preventScroll: true });
    opened = opened.filter((other) => other !== dialog);
    dialog.removeAttribute("open");
    backdrop.remove();
    setTimeout(() => dialog.dispatchEvent(new Event("close"))); // later, as a browser's own does
  };
  opened.unshift(dialog);
  addEventListener("keydown", onKey);
  const stops = stopsIn(dialog);
  (stops.find((stop) => stop.hasAttribute("autofocus")) ?? stops[0])?.focus();
}

/** @param {HTMLDialogElement} dialog It is in the page already. */
export function showModal(dialog) {
  dialog.showModal?.();
  if (!dialog.hasAttribute("open")) openByHand(dialog);
}
