// A big screen never scrolls or clips, so a line that is too long gets smaller.

import { asFontsArrive } from "../lib/ui/fonts.js";

/** Shrinks each `.fit` until it is no wider than its box. */
export function fitAll() {
  const lines = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".fit")]);
  for (const line of lines) line.style.removeProperty("--fit");
  const scales = lines.map((line) =>
    line.scrollWidth > line.clientWidth ? (0.98 * line.clientWidth) / line.scrollWidth : 1,
  );
  lines.forEach((line, i) => {
    if (scales[i] < 1) line.style.setProperty("--fit", scales[i].toFixed(3));
  });
}

let due = false;

const shapeOf = (/** @type {Text} */ text) => text.data.replace(/\d/g, "0");

/**
 * Whether a change could alter a line's width. Digits are equally wide, so a change in those alone is ignored.
 * @param {MutationRecord} change
 */
const matters = ({ addedNodes: [added], removedNodes: [removed] }) =>
  !(added instanceof Text && removed instanceof Text && shapeOf(added) === shapeOf(removed));

/** Names the screen's shape, for wall-narrow.css. */
function noteTheShape() {
  const { classList, clientWidth, clientHeight } = document.body;
  const upright = clientWidth / clientHeight < 0.65;
  const half = !upright && classList.contains("framed") && clientWidth / clientHeight <= 1.2;
  classList.toggle("upright", upright);
  classList.toggle("half", half);
  classList.toggle("narrow", upright || half);
}

export const isUpright = () => document.body.classList.contains("upright");

/** @param {() => void} [redraw] Of a page that shows other things in another shape, and would clip until its next tick. */
export function keepFitted(redraw) {
  noteTheShape();
  new MutationObserver((changes) => {
    if (due || !changes.some(matters)) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      fitAll();
    });
  }).observe(document.body, { childList: true, subtree: true });
  // The body's height, since on a tablet `vh` counts what the browser's bars cover.
  new ResizeObserver(() => {
    document.body.style.setProperty("--height", `${document.body.clientHeight}px`);
    noteTheShape();
    redraw?.();
    fitAll();
  }).observe(document.body);
  asFontsArrive(fitAll);
  fitAll();
}
