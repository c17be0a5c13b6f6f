// A name at a seat. It is measured once, and the style sheet picks the largest type that fits the plate.

import { h } from "../ui/dom.js";
import { asFontsArrive } from "../ui/fonts.js";

const FONT = '600 condensed 100px Archivo, system-ui, "Noto Sans", sans-serif'; // the font of `.seat .name`
const MOST_LINES = 4;
const LONGEST_WHOLE_WORD = 8; // ems; a longer one may be broken

// Safari ignores `condensed` in a canvas's font, but takes the width from the canvas's own style.
const canvas = /** @type {HTMLCanvasElement} */ (h("canvas", { hidden: true }));
canvas.style.fontStretch = "condensed";
document.body.append(canvas);
const ruler = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Returns a text's width in ems, with a little to spare. @param {string} text @returns {number} */
const widthOf = (text) => ruler.measureText(text).width / 96;

/**
 * Returns how many lines the words take at this width. `words` holds their widths.
 * @param {number[]} words @param {number} width
 */
function linesAt(words, width) {
  const space = widthOf(" ") + 0.06; // with base.css's word spacing
  let [lines, used] = [0, Number.POSITIVE_INFINITY];
  for (const word of words) {
    if (used + space + word <= width) used += space + word;
    else [lines, used] = [lines + (word > width ? Math.ceil(word / (width - 0.7)) : 1), word];
  }
  return lines;
}

/** @param {HTMLElement} name */
function measure(name) {
  ruler.font = FONT;
  const words = (name.textContent ?? "").split(" ").map(widthOf);
  let width = Math.max(1, Math.min(LONGEST_WHOLE_WORD, Math.max(...words)));
  for (let lines = MOST_LINES; lines > 0; lines--) {
    while (linesAt(words, width) > lines) width *= 1.03;
    name.style.setProperty(`--in-${lines}`, width.toFixed(2));
  }
  return name;
}

/** @param {string} name */
export const nameplate = (name) => measure(h("bdi.name", name));

const measureAll = () =>
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".seat .name")).forEach(measure);
asFontsArrive(measureAll);
