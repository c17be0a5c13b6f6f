// Reads a file or pasted text, and shows how it was understood before anything is applied.

import { pause, Refused, sentenceOf, upload } from "../../lib/net/api.js";
import { ask, confirm } from "../../lib/ui/dialogs.js";
import { button, facts, fill, h } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { Draft } from "./importing/draft.js";
import { grid } from "./importing/grid.js";
import { pageChoice } from "./importing/pages.js";
import { sources } from "./importing/sources.js";
import { textFormat } from "./importing/text-format.js";
import { askBeforeEscape } from "./parts.js";

const BETWEEN_KEYS = 150; // milliseconds, so that typing does not send the text for each key

/** @template {keyof Facts["meanings"]} Kind @typedef {api.Posts[`/tools/read-${Kind}`]} Read */
/**
 * Makes a change after which the rows are read anew, or else puts its control back if the person wants their edits.
 * @typedef {(change: () => void, putBack?: () => void) => void} Afresh
 */
/** @typedef {{isWanted: () => boolean, show: (progress: Child) => void}} Work For a `complete` that takes a while. */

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
 * @param {(read: Read<Kind>, work: Work) => Promise<Found>} [spec.complete] Adds what else the preview needs.
 * @param {(read: Found, how: {sameFile: boolean}) => Child} spec.preview
 * @param {(read: Found, how: {seen: boolean}) => unknown} spec.apply `seen`: the preview was up at the press.
 */
export function importing({ title, kind, submit, extras = [], fields = {}, complete, preview, apply }) {
  let draft = new Draft();
  /** The draft whose result was last shown. @type {Draft | null} */
  let previewed = null;
  /** @type {Promise<Found | null>} */
  let reading = Promise.resolve(null);

  const result = h(".stack.result");
  const format = textFormat(afresh);
  const pages = pageChoice(afresh);
  const source = sources(afresh, (how) => {
    format.reset(how);
    pages.reset();
  });
  const rows = grid({
    draft: () => draft,
    meanings: facts.meanings[kind],
    changed() {
      result.dispatchEvent(new Event("input", { bubbles: true })); // a dropped row counts as typing
      read();
    },
    startAgain: () => afresh(() => {}),
  });

  /** @param {() => void} change @param {() => void} [putBack] */
  function afresh(change, putBack) {
    const start = () => {
      change();
      draft = new Draft();
      rows.draw();
      fill(result, source.current().blob && h("p.quiet", { "aria-busy": "true" }, _("Reading…")));
      read();
    };
    if (!draft.changed) return start();
    const before = draft;
    const lost = _("The rows will be read again, without what you changed in them.");
    const asked = confirm(_("Discard your changes"), lost, _("Discard them"), start, _("Keep them"));
    asked.addEventListener("close", () => draft === before && putBack?.());
  }

  /**
   * Shows a reading or a refusal. The grid stays where it is on the screen while a person works in it.
   * @param {Partial<api.FileRefusalView>} answer @param {Child} content @param {boolean} needsALook
   */
  function show(answer, content, needsALook) {
    const top = rows.element.getBoundingClientRect().top;
    result.classList.remove("stale");
    fill(result, content);
    draft.hear(answer);
    rows.draw();
    if (rows.element.contains(document.activeElement)) {
      asking.scrollTop += rows.element.getBoundingClientRect().top - top;
    }
    // Text that is being typed is half written, so nothing opens for it.
    if (needsALook && !draft.changed && !source.current().typed) rows.open();
    if (draft.mended || !answer.grid) return;
    pages.show(answer);
    // A wrong encoding or separator causes most refusals of a file that name no row.
    format.show(answer, { open: needsALook && answer.row === null && source.current().kind === "file" });
  }

  /** @param {Found} found */
  function showPreview(found) {
    const items = found.warnings.map((warning) => h("li", warning));
    const warnings = items.length > 0 && h("ul.warnings", { tabindex: 0 }, items);
    show(found, [warnings, preview(found, { sameFile: previewed === draft })], items.length > 0);
    previewed = draft;
  }

  /** @param {unknown} error */
  function showRefusal(error) {
    /** @type {Partial<api.FileRefusalView>} */
    const refusal = error instanceof Refused ? error.body : {};
    const mayPass = error instanceof Refused && error.passing;
    const again = mayPass && h(".row", button(_("Try again"), read));
    const problem = h("p.problem", { role: "status" }, sentenceOf(error));
    // Minutes are given above the grid, but a row with a warning may be where the sheet has them.
    const onlyMinutes = refusal.code === "minutes_needed" && !refusal.grid?.some((row) => row.warnings.length);
    show(refusal, [problem, again], !mayPass && !onlyMinutes && refusal.code !== "date_order_needed");
  }

  function send(/** @type {Blob} */ blob) {
    const typed = extras
      .flatMap((extra) => [...extra.querySelectorAll("input"), ...extra.querySelectorAll("select")])
      .map((box) => [box.name, box.value.trim() || null]);
    const ofTheFile = draft.mended ? {} : { ...format.chosen(), ...pages.chosen() };
    const form = { ...fields, ...Object.fromEntries(typed), ...ofTheFile, ...draft.fields() };
    return upload(`/tools/read-${kind}`, draft.mended ? draft.text() : blob, form);
  }

  /** Sends the rows to be read, and shows the answer unless a later reading has started. */
  function read() {
    const { blob } = source.current();
    reading = Promise.resolve(null);
    result.classList.toggle("stale", Boolean(blob));
    if (!blob) return;
    /** @type {Work} */
    const work = { isWanted: () => own === reading && asking.open, show: (progress) => fill(result, progress) };
    /** @type {Promise<Found | null>} */
    const own = pause(BETWEEN_KEYS)
      .then(() => (own === reading ? send(blob) : Promise.reject()))
      .then((found) => (complete && own === reading ? complete(found, work) : /** @type {Found} */ (found)))
      .then(
        (found) => {
          if (own !== reading) return null;
          showPreview(found);
          return found;
        },
        (error) => {
          if (own === reading) showRefusal(error);
          return null;
        },
      );
    reading = own;
  }

  for (const extra of extras) extra.addEventListener("input", read);
  const both = h(".reading", result, rows.element);
  const layout = [h(".fields", source.fields, extras), source.note, pages.element, format.element, both];
  const asking = ask(title, { layout, submit, look: "wide importing" }, async () => {
    const seen = !result.classList.contains("stale");
    const found = await reading;
    if (!asking.open) return;
    if (found) return apply(found, { seen });
    throw new Error(
      source.current().blob
        ? _("Nothing can be taken from this yet. See above.")
        : _("Choose a file, or paste the rows."),
    );
  });
  rows.element.addEventListener("toggle", () => asking.classList.toggle("mending", rows.element.open));
  askBeforeEscape(asking);
}
