// Builds elements. Text only ever becomes text nodes, so a name cannot become markup.

import { holdDuring } from "./guard.js";

/** @type {Facts} */
export const facts = JSON.parse(document.getElementById("facts")?.textContent ?? "{}");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} name A tag with classes, such as "button.primary".
 * @param {Json | Child} [first] Attributes and `on…` handlers, or the first child.
 * @param {Child[]} children
 */
export function h(name, first, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  if (tag === "button") element.setAttribute("type", "button");
  if (first && typeof first === "object" && !(first instanceof Node) && !Array.isArray(first)) {
    for (const [key, value] of Object.entries(first)) {
      if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
      else if (key.startsWith("--")) element.style.setProperty(key, value);
      else if (key === "class") element.className += value ? ` ${value}` : "";
      else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
    }
  } else children.unshift(/** @type {Child} */ (first));
  element.append(...nodes(children));
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child == null || child === false || child === "") return [];
  return [typeof child === "number" ? String(child) : child];
}

/** @param {Json} attributes */
export const input = (attributes) => /** @type {HTMLInputElement} */ (h("input", attributes));

/**
 * Returns a button that runs `work`, and ignores input until that has finished. `look` holds its CSS classes.
 * @param {string} label @param {() => unknown} work @param {string} [look]
 */
export function button(label, work, look = "") {
  const element = h("button", { class: look }, label);
  element.addEventListener("click", () => holdDuring(element, work()));
  return element;
}

/** Returns a placeholder to show until a page's content arrives. loading.js watches for it. @param {string} text */
export const loading = (text) => h("p.quiet", { "aria-busy": "true", "data-loading": true }, text);

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/** @type {WeakMap<Element, string>} */
const painted = new WeakMap();

/**
 * Redraws only when what is shown has changed, so that a button is not swapped under a finger.
 * @param {Element} element @param {unknown} shown @param {() => Child} draw
 */
export function paint(element, shown, draw) {
  const signature = document.documentElement.lang + JSON.stringify(shown);
  if (painted.get(element) === signature) return;
  fill(element, draw());
  painted.set(element, signature); // only now, so that a drawing which fails is tried again
}

/** @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes these the parent's children, in this order, without moving any that is already in place.
 * @param {Element} parent @param {Element[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Returns a table. A heading that starts with "#" marks a column of figures.
 * @param {Child[]} headings @param {Child[][]} rows
 */
export function table(headings, rows) {
  const figures = headings.map((heading) => (typeof heading === "string" && heading[0] === "#" ? "figure" : ""));
  const head = headings.map((heading, i) =>
    h(heading ? "th" : "td", { class: figures[i] }, figures[i] ? String(heading).slice(1) : heading),
  );
  const body = rows.map((row) => h("tr", ...row.map((cell, i) => h("td", { class: figures[i] }, cell))));
  return h("table", h("thead", h("tr", head)), h("tbody", body));
}

/** @param {string} label @param {Child} value @param {Child} [more] */
export const stat = (label, value, more) => h(".stat", h("span.label", label), h("b", value), more && h("small", more));

/** Values kept in localStorage. If that is full or switched off, the page works on without them. */
export const kept = {
  keys() {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  },
  /** @template T @param {string} key @param {T} otherwise @returns {T} */
  get(key, otherwise) {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  },
};
