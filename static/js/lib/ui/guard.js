// Guards against double taps. A control is held (it ignores input) for a moment after it is tapped, and after it has
// appeared, moved or changed its meaning. This watches the whole page, so that no screen has to ask for it.
//
// A control's meaning is its label and the text of its row. Where that is too much or too little, `data-about` on the
// control or around it says what it acts on. `data-repeats` marks keys that are meant to be tapped twice running.

const A_MOMENT = 400; // milliseconds; the second half of a double tap comes within about 250
const A_FINGER = 24; // pixels
const CONTROLS = "button, a[href], summary, label.tick";

/** @typedef {{control: HTMLElement, box: DOMRect, until: number}} Spot */

/** @type {Map<string, Spot[]>} The controls that can be tapped now, by meaning. A redrawn one inherits its spot. */
let spots = new Map();
/** @type {Set<Element>} */
let marked = new Set();
/** The controls whose work is still under way. @type {Set<Element>} */
const busy = new Set();
let lastTap = { x: 0, y: 0, until: 0 };
let lastKey = { chord: "", until: 0 };
let due = false;
let scrolled = false;
let timer = 0;

/** @param {HTMLElement} control */
function meaningOf(control) {
  const around = /** @type {HTMLElement | null} */ (control.closest("[data-about], tr, li"));
  const about = around?.dataset.about ?? around?.textContent ?? "";
  return around === control ? about : `${about}\n${control.textContent}`;
}

/** @param {{left: number, right: number, top: number, bottom: number}} box @param {{x: number, y: number}} point */
const distance = ({ left, right, top, bottom }, { x, y }) => Math.max(left - x, x - right, top - y, y - bottom, 0);

/** @param {DOMRect} box */
const middleOf = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });

/** @param {Element | null} element */
const repeats = (element) => Boolean(element?.closest("[data-repeats]"));

/** Notes where every control is, and holds those that have appeared or moved. */
function look() {
  const before = spots;
  const fresh = performance.now() + A_MOMENT;
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  spots = new Map();
  for (const control of /** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll(CONTROLS))) {
    const box = control.getBoundingClientRect();
    if (!box.width) continue;
    const meaning = meaningOf(control);
    const known = before.get(meaning)?.find((spot) => scrolled || !distance(spot.box, middleOf(box)));
    const underTheFinger = distance(box, lastTap) < A_FINGER && !repeats(control);
    const until = Math.max(known?.until ?? fresh, underTheFinger ? lastTap.until : 0);
    spots.set(meaning, [...(spots.get(meaning) ?? []), { control, box, until }]);
  }
  due = scrolled = false;
  mark();
}

/** Sets `aria-disabled` on the held controls that are on the screen, and clears it from the rest. */
function mark() {
  const now = performance.now();
  const held = [...spots.values()]
    .flat()
    .filter(({ box, until }) => until > now && box.bottom > 0 && box.top < innerHeight);
  const before = marked;
  marked = new Set([...held.map((spot) => spot.control), ...busy]);
  for (const control of before) if (!marked.has(control)) control.ariaDisabled = null;
  for (const control of marked) if (!before.has(control)) control.ariaDisabled = "true";
  clearTimeout(timer);
  if (held.length) timer = setTimeout(mark, Math.min(...held.map((spot) => spot.until)) - now + 1);
}

/** Schedules `look` for just before the next frame, when the browser has to lay the page out anyway. */
function lookSoon() {
  if (!due) requestAnimationFrame(() => due && look());
  due = true;
}

/** @param {Element | null} control */
function spotOf(control) {
  if (due) look();
  return control instanceof HTMLElement ? spots.get(meaningOf(control))?.find((s) => s.control === control) : undefined;
}

/** Holds a control for longer than the usual moment. @param {Element | null} control @param {number} milliseconds */
export function hold(control, milliseconds) {
  lookSoon();
  const spot = spotOf(control);
  if (spot) spot.until = Math.max(spot.until, performance.now() + milliseconds);
  mark();
}

/** Holds the control until its work is done. @param {Element} control @param {unknown} work Perhaps a promise. */
export async function holdDuring(control, work) {
  if (!(work instanceof Promise)) return;
  busy.add(control);
  control.toggleAttribute("data-busy", true);
  mark();
  try {
    await work;
  } finally {
    busy.delete(control);
    control.removeAttribute("data-busy");
    mark();
  }
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Whether a click is the second half of a double tap. It goes by the event's own time, so that a slow page does not
 * turn one double tap into two taps.
 * @param {MouseEvent} event
 */
function isABounce(event) {
  const near = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < A_FINGER;
  return event.detail > 0 && near && event.timeStamp < lastTap.until;
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!(event.target instanceof Element)) return;
  const control = event.target.closest(CONTROLS);
  const typing = document.activeElement;
  // Enter in a form's field clicks its button, wherever that has moved to.
  if (!event.detail && typing instanceof HTMLInputElement && control?.matches("form [type=submit]")) return;
  const held = control && (busy.has(control) || event.timeStamp < (spotOf(control)?.until ?? 0));
  if (held || isABounce(event)) return ignore(event);
  // A label passes its click on to its box, and that is the one to remember.
  if (!control || repeats(control) || (control.matches("label") && !event.target.matches("input"))) return;
  if (event.detail) lastTap = { x: event.clientX, y: event.clientY, until: event.timeStamp + A_MOMENT };
  hold(control, event.timeStamp + A_MOMENT - performance.now());
}

/**
 * Makes Enter or a shortcut act only once when it is held down, or pressed twice in quick succession.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  if (["Alt", "Shift"].includes(event.key)) return;
  const acts =
    event.key === "Enter" ? !(event.target instanceof HTMLTextAreaElement) : event.altKey && /^Key/.test(event.code);
  const chord = acts ? `${event.altKey} ${event.shiftKey} ${event.code}` : "";
  if (acts && (event.repeat || (chord === lastKey.chord && event.timeStamp < lastKey.until))) ignore(event);
  else lastKey = { chord, until: event.timeStamp + A_MOMENT };
}

/**
 * Stops a form that loads the next page, such as the log-in, from being sent again while that page loads.
 * @param {Event} event
 */
function onSubmit(event) {
  const go = /** @type {HTMLFormElement} */ (event.target).querySelector("button:not([type=button])");
  if (event.defaultPrevented || !go) return;
  if (busy.has(go)) event.preventDefault();
  else holdDuring(go, new Promise((resolve) => setTimeout(resolve, 10_000)));
}

function onScroll() {
  scrolled = true;
  lookSoon();
}

/**
 * Whether a mutation changed anything. A redraw often sets a class to what it was, and `look` is slow on a thousand
 * tables.
 * @param {MutationRecord} record
 */
const isAChange = ({ target, attributeName: name, oldValue }) =>
  !name || /** @type {Element} */ (target).getAttribute(name) !== oldValue;

addEventListener("click", onClick, true);
addEventListener("mousedown", (event) => isABounce(event) && ignore(event), true); // a bounce would move the caret
addEventListener("keydown", onKey, true);
addEventListener("input", () => Object.assign(lastKey, { chord: "" }), true);
addEventListener("submit", onSubmit);
addEventListener("scroll", onScroll, { capture: true, passive: true });
addEventListener("resize", lookSoon);
new MutationObserver((records) => records.some(isAChange) && lookSoon()).observe(document.body, {
  childList: true,
  subtree: true,
  attributeOldValue: true,
  attributeFilter: ["class", "hidden", "open", "data-about"],
});
look();
