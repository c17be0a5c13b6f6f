// Where an import's rows come from: a file, pasted text, or the table of a web page that was copied.

import { button, h, input, write } from "../../../lib/ui/dom.js";
import { _ } from "../../../lib/words.js";

// A spreadsheet puts a table on the clipboard too, but its plain text keeps the rows' numbers and is read faster.
const SPREADSHEET = /office:excel|Excel\.Sheet|google-sheets-html-origin|content="(Libre|Open)Office|Cocoa HTML/i;

/** Returns the clipboard's table, if it was copied from a web page. @param {DataTransfer | null} clipboard */
function webTableIn(clipboard) {
  const html = clipboard?.getData("text/html") ?? "";
  const isTable = /<table\b/i.test(html) && html.split(/<tr\b/i, 3).length > 2 && !SPREADSHEET.test(html);
  return isTable ? new Blob(["<!doctype html>", html]) : null;
}

/**
 * @param {import("../importing.js").Afresh} afresh Called when a person gives other rows.
 * @param {(how: {pasted: boolean}) => void} forgetChoices Called unless the same text was only edited.
 */
export function sources(afresh, forgetChoices) {
  const file = input({ type: "file" });
  const pasted = /** @type {HTMLTextAreaElement} */ (h("textarea", { rows: 3 }));
  const plainInstead = button(_("Use the plain text"), () => takeText(null, false));
  const which = h("small");
  const note = h(".row", { hidden: true }, which, plainInstead);
  /** @type {{blob: Blob | null, kind: "file" | "text" | "web", text: string, typed: boolean}} */
  let now = { blob: null, kind: "text", text: "", typed: false };
  /** @type {Blob | null} */
  let copied = null;

  /** Makes the boxes show what is being read. */
  function show() {
    const files = new DataTransfer();
    if (now.blob instanceof File) files.items.add(now.blob);
    if (file.files?.[0] !== now.blob) file.files = files.files;
    if (pasted.value !== now.text) pasted.value = now.text;
    note.hidden = now.kind === "text" || (now.kind === "file" && !now.text.trim());
    write(which, now.kind === "web" ? _("The web page's own table was read.") : _("The file was read, not the text."));
  }

  /** @param {typeof now} next */
  const take = (next) =>
    afresh(() => {
      const edited = now.blob && next.blob && now.kind === "text" && next.kind === "text";
      if (!edited) forgetChoices({ pasted: next.kind !== "file" });
      now = next;
      show();
    }, show);

  /** @param {Blob | null} table @param {boolean} typed */
  function takeText(table, typed) {
    const text = pasted.value;
    take({ blob: table ?? (text.trim() ? new Blob([text]) : null), kind: table ? "web" : "text", text, typed });
  }

  file.addEventListener("change", () => {
    const blob = file.files?.[0];
    if (blob) take({ blob, kind: "file", text: now.text, typed: false });
    else show(); // Chromium empties the box when its picker is cancelled
  });
  pasted.addEventListener("paste", (event) => {
    const replacesAll = !(
      pasted.value.slice(0, pasted.selectionStart) + pasted.value.slice(pasted.selectionEnd)
    ).trim();
    copied = replacesAll ? webTableIn(event.clipboardData) : null;
  });
  pasted.addEventListener("input", (event) => {
    const isPaste = /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
    takeText(isPaste ? copied : null, !isPaste && Math.abs(pasted.value.length - now.text.length) < 2);
  });

  return {
    fields: [
      h("label.field", _("A file"), file, h("small", _("PDF, XLSX, XLS, ODS, CSV, text, Markdown or a web page"))),
      h("label.field", _("Or paste or type"), pasted),
    ],
    note,
    /** Returns what is to be read, and whether its last change was a single key. */
    current: () => now,
  };
}
