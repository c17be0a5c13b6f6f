// Forms from a list of controls. A refusal is shown in the form, and what was typed stays.

import { instantAt, wallClock } from "../days.js";
import { sentenceOf } from "../net/api.js";
import { _, parse, typed } from "../words.js";
import { facts, h, input, write } from "./dom.js";

/** @param {Control} control */
const digitsOf = (control) => (control.kind === "money" ? facts.digits : 0);

/** @param {Control} control @returns {HTMLElement} */
export function field(control) {
  if (control.own) return control.own.draw(control);
  const { name, kind = "text", value, choices = [], required } = control;
  const hint = control.hint && h("small", control.hint);
  if (kind === "bool") {
    return h("label.tick", input({ type: "checkbox", name, checked: Boolean(value) }), h("span", control.label, hint));
  }
  if (kind === "choices") {
    const ticked = Array.isArray(value) ? value : [];
    const ticks = choices.map(([option, label], i) =>
      h("label.tick", input({ type: "checkbox", name, value: i, checked: ticked.includes(option) }), label),
    );
    return h("fieldset.ticks", h("legend", control.label), ticks, hint);
  }
  if (kind === "choice") {
    const options = choices.map(([option, label]) => h("option", { selected: option === value }, label));
    // A choice that must be made starts blank, so that nobody is chosen for being first in the list.
    const blank = required && h("option", { value: "", selected: value == null, hidden: true }, _("Choose…"));
    return h("label.field", control.label, h("select", { name, required }, blank, options), hint);
  }
  if (kind === "day") {
    const box = input({ name, required, type: "date", value, min: "2000-01-01", max: "2099-12-31" });
    return h("label.field", control.label, box, hint);
  }
  if (kind === "instant") {
    const limits = { min: "2000-01-01T00:00", max: "2099-12-31T23:59" };
    const reading = typeof value === "string" ? wallClock(value) : "";
    const box = input({ name, required, type: "datetime-local", value: reading, ...limits });
    return h("label.field", control.label, box, hint);
  }
  const figure = kind === "int" || kind === "money";
  const shown = figure && typeof value === "number" ? typed(value, digitsOf(control)) : value;
  const type = { password: "password", colour: "color", time: "time", file: "file" }[/** @type {string} */ (kind)];
  const box = input({
    name,
    required,
    type: type ?? "text",
    inputmode: figure && (kind === "int" ? "numeric" : "decimal"),
    autocomplete: kind === "password" ? "new-password" : "off",
    value: Array.isArray(shown) ? shown.join(", ") : shown,
  });
  return h("label.field", control.label, box, hint);
}

/** @param {Element} form @param {Control} control @returns {unknown} */
function read(form, control) {
  const boxes = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(`[name="${control.name}"]`)]);
  const [box, choices] = [boxes[0], control.choices ?? []];
  if (control.own) return control.own.read(box, control);
  if (control.kind === "choices") return boxes.filter((b) => b.checked).map((b) => choices[Number(b.value)][0]);
  if (box instanceof HTMLSelectElement) return choices[box.selectedIndex - Number(box.required)]?.[0] ?? null;
  if (control.kind === "bool") return box.checked;
  if (control.kind === "file") return box.files?.[0] ?? null;
  if (control.kind === "ints") return numbersIn(box.value, control.label);
  if (!box.value.trim()) return control.blank ?? null;
  if (control.kind === "instant") return instantAt(box.value);
  if (control.kind !== "int" && control.kind !== "money") return box.value;
  return figureIn(box, digitsOf(control), control.label);
}

/** @param {HTMLInputElement} box @param {number} digits @param {string} label */
export function figureIn(box, digits, label) {
  const value = parse(box.value, digits);
  if (value !== null) return value;
  box.focus();
  const example = typed(digits ? 125_050 * 10 ** (digits - 2) : 1250, digits);
  throw new Error(_("%(label)s: write a number like %(example)s.", { label, example }));
}

/** Returns the numbers in a text such as "1-4, 9". @param {string} text @param {string} label */
function numbersIn(text, label) {
  const parts = text.replace(/\s*[-–]\s*/g, "-").split(/[\s,;]+/);
  return parts.filter(Boolean).flatMap((part) => {
    const [, first, last = first] = /^(\d{1,5})(?:-(\d{1,5}))?$/.exec(part) ?? [];
    if (!first) throw new Error(_("%(label)s: write numbers like 1-4, 9.", { label }));
    const [from, to] = [Number(first), Number(last)];
    return Array.from({ length: Math.abs(to - from) + 1 }, (_each, i) => from + Math.sign(to - from) * i);
  });
}

/** @param {Element} form @param {Control[]} controls @returns {Json} */
export const valuesOf = (form, controls) => Object.fromEntries(controls.map((c) => [c.name, read(form, c)]));

/**
 * @param {object} spec
 * @param {Control[]} [spec.controls]
 * @param {Child} [spec.layout] Shown instead of the plain list of controls.
 * @param {string} spec.submit
 * @param {Child} [spec.also] Further buttons.
 * @param {(values: Json, form: HTMLFormElement) => unknown} spec.run
 */
export function form({ controls = [], layout, submit, also, run }) {
  const problem = h("p.problem", { role: "alert" });
  const go = h("button.primary", { type: "submit" }, submit);
  const fields = layout ?? (controls.length > 0 && h(".fields", controls.map(field)));
  const element = /** @type {HTMLFormElement} */ (h("form.stack", fields, problem, h(".row.actions", go, also)));
  element.addEventListener("input", () => write(problem, "")); // the problem was with the earlier input
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (go.ariaBusy) return;
    go.ariaBusy = "true";
    write(problem, "");
    try {
      await run(valuesOf(element, controls), element);
    } catch (error) {
      write(problem, sentenceOf(error));
    }
    go.ariaBusy = null;
  });
  return element;
}

/** @param {Control[]} controls @param {Json} values */
export const filledWith = (controls, values) => controls.map((c) => ({ ...c, value: values[c.name] ?? c.value }));

/** Returns the names of the values that differ. @param {Json} before @param {Json} now @returns {string[]} */
export const changedIn = (before, now) =>
  Object.keys(now).filter((name) => JSON.stringify(now[name] ?? null) !== JSON.stringify(before[name] ?? null));
