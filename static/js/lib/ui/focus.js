// Gives the keyboard's focus back when a redraw, or a dialog's closing, has dropped it. This watches the whole page.
//
// The focus returns to the same control, or to its redrawn twin. If that has gone, it rests on the row or box in its
// place, and never on another button, where the next Enter would do something that nobody chose.

const CONTROLS = "button, a[href], input, select, textarea, summary, [tabindex='0']";
const MOST = 50;

/**
 * @typedef {object} Spot
 * @property {HTMLElement} element
 * @property {string} meaning
 * @property {Element | null} dialog
 * @property {{parent: HTMLElement, index: number}[]} way Where it lay in each of its ancestors, the nearest first.
 */

/** Where the focus has been since the mouse or a finger was last used, the latest first. @type {Spot[]} */
let trail = [];
let byKeys = false;

/** Returns what a control says and what it acts on, as guard.js tells controls apart. @param {Element} control */
function meaningOf(control) {
  const around = control.closest("[data-about], tr, li");
  const about = around?.getAttribute("data-about") ?? around?.textContent;
  const own = around === control ? [] : ["name", "aria-label"].map((name) => control.getAttribute(name));
  return JSON.stringify([control.tagName, about, own, around !== control && control.textContent]);
}

function note() {
  const element = document.activeElement;
  if (!byKeys || !(element instanceof HTMLElement) || element === document.body) return;
  const way = [];
  for (let child = element; child.parentElement; child = child.parentElement)
    way.push({ parent: child.parentElement, index: [...child.parentElement.children].indexOf(child) });
  const spot = {
    element,
    meaning: element.matches(CONTROLS) ? meaningOf(element) : "",
    dialog: element.closest("dialog"),
    way,
  };
  trail = [spot, ...trail.filter((other) => other.element !== element)].slice(0, MOST);
}

/** @param {Element | undefined} element @returns {element is HTMLElement} */
const isShown = (element) => element instanceof HTMLElement && element.offsetHeight > 0;

/** Returns what stands for a spot now, or null if all around it has gone too. @param {Spot} spot */
function heirOf({ element, meaning, way }) {
  if (element.offsetHeight) return element;
  const level = way.findIndex(({ parent }) => parent.isConnected);
  let place = way[level].parent;
  if (!place.offsetHeight || element.closest("[hidden]") || place === document.body) return null;
  const twin = [...place.querySelectorAll(CONTROLS)].find((other) => meaningOf(other) === meaning);
  if (isShown(twin) && !twin.matches(":disabled")) return twin;
  for (const { index } of way.slice(0, level + 1).reverse()) {
    const child = place.children[index];
    if (!isShown(child) || child.matches("button, a, label, summary, input, select, textarea")) break;
    place = child;
    if (place.matches("tr, li")) break;
  }
  return place;
}

/** @param {HTMLElement} element @param {FocusOptions} [options] */
function focus(element, options) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus(options);
}

/** Moves the focus for someone who works by keys, and leaves it alone for the rest. @param {HTMLElement} [element] */
export function leadTo(element) {
  if (byKeys && element) focus(element);
}

/** @param {MutationRecord[]} records */
function restore(records) {
  const active = document.activeElement;
  if (!trail.length || (active && active !== document.body && !active.closest("[hidden]"))) return;
  // With the focus merely tabbed out of the page, it must not be pulled back.
  const [latest] = trail;
  const dropped = records.some(({ removedNodes }) => [...removedNodes].some((node) => node.contains(latest.element)));
  if (!dropped && latest.element.offsetHeight) return;
  const dialog = [...document.querySelectorAll("dialog[open]")].pop() ?? null;
  for (const [age, spot] of trail.filter((other) => other.dialog === dialog).entries()) {
    const heir = heirOf(spot);
    if (heir) return focus(heir, { preventScroll: !age }); // a redraw must not undo the person's own scrolling
  }
  trail = [];
}

function onKey() {
  byKeys = true;
  note();
}

function onPointer() {
  byKeys = false;
  trail = [];
}

addEventListener("keydown", onKey, true);
addEventListener("pointerdown", onPointer, true);
addEventListener("focusin", note);
new MutationObserver(restore).observe(document.body, { childList: true, subtree: true, attributeFilter: ["hidden"] });
