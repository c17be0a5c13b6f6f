// Reads a file or pasted text, and shows how it was understood before anything is applied.

import { pause, Refused, sentenceOf, upload } from "../../lib/net/api.js";
import { ask } from "../../lib/ui/dialogs.js";
import { button, facts, fill, h, input, table } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { askBeforeEscape, scrolling } from "./parts.js";
import { textFormat } from "./text-format.js";

const BETWEEN_KEYS = 150; // milliseconds, so that typing does not send the text for each key

/** @template {keyof Facts["meanings"]} Kind @typedef {api.Posts[`/tools/read-${Kind}`]} Read */

/**
 * Opens a dialog that takes a file or pasted text, previews it, and hands the result to `apply`.
 * @template {keyof Facts["meanings"]} Kind
 * @template {Read<Kind>} [Found=Read<Kind>]
 * @param {object} spec
 * @param {string} spec.title
 * @param {Kind} spec.kind
 * @param {string} spec.submit
 * @param {HTMLElement[]} [spec.extras] Labelled fields whose values go to the reader.
 * @param {Record<string, string>} [spec.fields]
 * @param {(read: Read<Kind>) => Promise<Found>} [spec.complete] Adds what the preview needs besides the file.
 * @param {(read: Found) => Child} spec.preview
 * @param {(read: Found) => unknown} spec.apply
 */
export function importing({ title, kind, submit, extras = [], fields = {}, complete, preview, apply }) {
  const file = input({ type: "file" });
  const pasted = /** @type {HTMLTextAreaElement} */ (h("textarea", { rows: 3 }));
  const shown = h(".stack");
  const format = textFormat(() => read());
  /** @type {Blob | null} */
  let source = null;
  /** @type {Promise<Found | null>} */
  let reading = Promise.resolve(null);

  /**
   * Returns a table of the file's columns, with a choice of meaning for each.
   * @param {api.FileColumnView[]} columns
   */
  function meanings(columns) {
    const choices = Object.entries({ "": _("Ignore"), ...facts.meanings[kind] });
    const selects = columns.map((column, i) => {
      const options = choices.map(([value, label]) =>
        h("option", { value, selected: value === (column.meaning ?? "") }, label),
      );
      return /** @type {HTMLSelectElement} */ (
        h(
          "select",
          {
            "aria-label": _("Column %(n)s", { n: i + 1 }),
            onchange: () => read(selects.map((s) => s.value).join(",")),
          },
          options,
        )
      );
    });
    return (
      columns.length > 0 &&
      scrolling(
        table(
          columns.map((column, i) => ` ${column.heading || _("Column %(n)s", { n: i + 1 })}`),
          [selects, columns.map((column) => h("small", column.sample))],
        ),
      )
    );
  }

  /** @param {Found} found */
  function showPreview(found) {
    const items = found.warnings.map((warning) => h("li", warning));
    const warnings = items.length > 0 && h("ul.warnings", { tabindex: 0 }, items);
    format.show(found, { open: false });
    fill(shown, meanings(found.columns), warnings, preview(found));
  }

  /** @param {unknown} error @param {() => void} retry */
  function showRefusal(error, retry) {
    /** @type {Partial<api.FileRefusalView>} */
    const refusal = error instanceof Refused ? error.body : {};
    // A wrong encoding or separator causes most refusals of a file, so those choices are opened.
    // They stay shut for pasted text, which may be half typed.
    const open = source instanceof File && refusal.code !== "minutes_needed";
    if (error instanceof Refused && "encoding" in refusal) format.show(refusal, { open });
    const again = error instanceof Refused && error.passing && h(".row", button(_("Try again"), retry));
    fill(shown, h("p.problem", sentenceOf(error)), again, meanings(refusal.columns ?? []));
  }

  /**
   * Sends the source to be read, and shows the answer unless a later reading has started.
   * @param {string | null} columns The meanings that the person chose, with commas between.
   */
  function read(columns = null) {
    const sent = source;
    if (!sent) return;
    const typed = extras
      .flatMap((extra) => [...extra.querySelectorAll("input")])
      .map((box) => [box.name, box.value.trim() || null]);
    const form = { ...fields, ...Object.fromEntries(typed), ...format.chosen(), columns };
    fill(shown, h("p.quiet", { "aria-busy": "true" }, _("Reading…")));
    /** @type {Promise<Found | null>} */
    const own = pause(BETWEEN_KEYS)
      .then(() => (own === reading ? upload(`/tools/read-${kind}`, sent, form) : Promise.reject()))
      .then((found) => (complete && own === reading ? complete(found) : /** @type {Found} */ (found)))
      .then(
        (found) => {
          if (own === reading) showPreview(found);
          return found;
        },
        (error) => {
          if (own === reading) showRefusal(error, () => read(columns));
          return null;
        },
      );
    reading = own;
  }

  /**
   * Starts on a new file or text. Choices made for pasted text last while it is edited.
   * @param {Blob | null} blob
   */
  function take(blob) {
    const editing = source && blob && !(source instanceof File) && !(blob instanceof File);
    if (!editing) format.reset({ pasted: !(blob instanceof File) });
    if (!(blob instanceof File)) file.value = ""; // so that it does not seem to be the file that is used
    source = blob;
    reading = Promise.resolve(null);
    fill(shown);
    read();
  }

  file.addEventListener("change", () => take(file.files?.[0] ?? null));
  pasted.addEventListener("input", () => take(pasted.value.trim() ? new Blob([pasted.value]) : null));
  for (const extra of extras) extra.addEventListener("input", () => read());
  const sources = h(
    ".fields",
    h("label.field", _("A file: CSV, TSV or XLSX"), file),
    h("label.field", _("Or paste or type"), pasted),
    extras,
  );
  const asking = ask(title, { layout: [sources, format.element, shown], submit, look: "wide" }, async () => {
    const found = await reading;
    if (!found)
      throw new Error(
        source ? _("Nothing can be taken from this yet. See above.") : _("Choose a file, or paste the rows."),
      );
    await apply(found);
  });
  askBeforeEscape(asking);
}
