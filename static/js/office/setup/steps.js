// The control for what changes as the field shrinks: a row for each step, such as 8 at a table from 32 left.

import { button, h, input } from "../../lib/ui/dom.js";
import { figureIn } from "../../lib/ui/forms.js";
import { _ } from "../../lib/words.js";

/** Returns, for each such setting, the field that a step sets and its label. @returns {Record<string, string[]>} */
const parts = () => ({ size_steps: ["table_size", _("At a table")], time_bank_resets: ["banks", _("Banks each")] });

/** @param {Element} within */
const rowsIn = (within) => [...within.querySelectorAll(".step")].map((row) => [...row.querySelectorAll("input")]);

/** @param {Control} control */
function draw({ name, label, hint, value }) {
  const [part, partLabel] = parts()[name];
  const steps = Array.isArray(value) ? value : [];
  // Drafts and "Start from" know a control as one named box, so this one holds what the rows say.
  const whole = input({ type: "hidden", name, value: JSON.stringify(steps.map((s) => [s.players_left, s[part]])) });
  const list = h(".stack");

  function changed() {
    whole.value = JSON.stringify(rowsIn(list).map((row) => row.map((box) => box.value)));
    whole.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {(string | number)[]} figures */
  function row(figures) {
    const boxes = [_("From players left"), partLabel].map((text, i) =>
      h("label.field", text, input({ inputmode: "numeric", autocomplete: "off", value: figures[i] })),
    );
    const remove = () => {
      element.remove();
      add.focus();
      changed();
    };
    const element = h(".step", boxes, h("button.plain", { onclick: remove, "aria-label": _("Remove the step") }, "✕"));
    return element;
  }

  const add = button(_("Add a step"), () => list.appendChild(row([])).querySelector("input")?.focus());
  const redraw = () => list.replaceChildren(...JSON.parse(whole.value).map(row));
  whole.addEventListener("retyped", redraw);
  list.addEventListener("input", (event) => {
    event.stopPropagation();
    changed();
  });
  redraw();
  return h("fieldset.steps", h("legend", label), h(".stack", h("small", hint), list, h("", add)), whole);
}

/** @param {HTMLElement} whole @param {Control} control */
function read(whole, { name, label }) {
  const [part] = parts()[name];
  const filled = rowsIn(whole.parentElement ?? whole).filter((row) => row.some((box) => box.value.trim()));
  return filled.map((row) => {
    const blank = row.find((box) => !box.value.trim());
    blank?.focus();
    if (blank) throw new Error(_("%(label)s: a step needs both of its figures.", { label }));
    const [left, figure] = row.map((box) => figureIn(box, 0, label));
    return { players_left: left, [part]: figure };
  });
}

export const steps = { draw, read };
