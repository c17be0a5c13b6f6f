// The line of an import's preview that names the encoding and separator, and opens to change them.

import { fill, h } from "../../../lib/ui/dom.js";
import { _ } from "../../../lib/words.js";

/** @typedef {import("../importing.js").Afresh} Afresh */

/** @type {Record<string, string>} */
const ENCODINGS = {
  "utf-8": "UTF-8",
  "utf-16le": "UTF-16",
  "utf-16be": "UTF-16 BE",
  "windows-1252": _("Western (Windows-1252)"),
  "mac-roman": _("Western (Mac)"),
  cp850: _("Western (DOS)"),
  "iso-8859-1": _("Western (Latin-1)"),
  "windows-1256": _("Arabic (Windows-1256)"),
  "windows-1257": _("Baltic (Windows-1257)"),
  "windows-1250": _("Central European (Windows-1250)"),
  gb18030: _("Chinese, simplified (GB18030)"),
  cp950: _("Chinese, traditional (Big5)"),
  "windows-1251": _("Cyrillic (Windows-1251)"),
  "windows-1253": _("Greek (Windows-1253)"),
  "windows-1255": _("Hebrew (Windows-1255)"),
  cp932: _("Japanese (Shift JIS)"),
  cp949: _("Korean (Windows-949)"),
  cp874: _("Thai (Windows-874)"),
  "windows-1254": _("Turkish (Windows-1254)"),
  "windows-1258": _("Vietnamese (Windows-1258)"),
  "utf-32le": "UTF-32",
  "utf-32be": "UTF-32 BE",
};

/** @type {Record<string, string>} */
const SEPARATORS = {
  comma: _("Commas"),
  semicolon: _("Semicolons"),
  tab: _("Tabs"),
  bar: _("Bars"),
  none: _("Spaces, or one column"),
  space: _("Every space"),
};

/**
 * Returns a labelled drop-down, which remembers whether a person has changed it.
 * @param {string} label
 * @param {Record<string, string>} names
 * @param {Afresh} afresh
 */
function choice(label, names, afresh) {
  const options = Object.entries(names).map(([value, name]) => h("option", { value }, name));
  const select = /** @type {HTMLSelectElement} */ (h("select", options));
  const field = h("label.field", label, select);
  /** @type {string | null} */
  let chosen = null;
  let shown = "";
  select.addEventListener("change", () =>
    afresh(
      () => {
        chosen = shown = select.value;
      },
      () => {
        select.value = shown;
      },
    ),
  );
  return {
    field,
    chosen: () => chosen,
    forget() {
      chosen = null;
    },
    /**
     * Selects what the server used, and returns it in words. Hides the field if it used none.
     * @param {string | null | undefined} used
     */
    show(used) {
      field.hidden = !used;
      select.value = shown = used ?? "";
      return used && _("%(label)s: %(name)s", { label, name: names[used] ?? used });
    },
  };
}

/** @param {Afresh} afresh Called when a person picks another encoding or separator. */
export function textFormat(afresh) {
  const encoding = choice(_("Encoding"), ENCODINGS, afresh);
  const separator = choice(_("Separator"), SEPARATORS, afresh);
  const summary = h("summary");
  const element = /** @type {HTMLDetailsElement} */ (
    h("details.text-format", { hidden: true }, summary, h(".fields", encoding.field, separator.field))
  );
  let isPasted = false;
  return {
    element,

    /** Returns the form fields that overrule the server's guess. A browser always sends pasted text as UTF-8. */
    chosen: () => ({ encoding: isPasted ? "utf-8" : encoding.chosen(), separator: separator.chosen() }),

    /**
     * Forgets the choices, and hides the line until the next source has been read.
     * @param {{pasted: boolean}} source
     */
    reset({ pasted }) {
      isPasted = pasted;
      encoding.forget();
      separator.forget();
      element.hidden = true;
      element.open = false;
    },

    /**
     * Names what the server used. A workbook has neither, so the line stays hidden.
     * @param {{encoding?: string | null, separator?: string | null}} used
     * @param {{open: boolean}} how
     */
    show(used, { open }) {
      const named = [encoding.show(isPasted ? null : used.encoding), separator.show(used.separator)].filter(Boolean);
      fill(summary, named.join(" · "));
      element.hidden = named.length === 0;
      if (open) element.open = true;
    },
  };
}
