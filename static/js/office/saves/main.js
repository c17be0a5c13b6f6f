// Importing saves of The Tournament Director: one, several or a folder.

import { upload } from "../../lib/net/api.js";
import { button, byId, facts, fill, h, input, kept } from "../../lib/ui/dom.js";
import { field } from "../../lib/ui/forms.js";
import { _, ngettext, number } from "../../lib/words.js";
import { currency, usualCurrency } from "../setup/arrangements.js";
import { card, link, nothing } from "../shared/parts.js";
import { askBeforeLeaving } from "../shared/progress.js";
import { plan } from "./plan.js";
import { overview } from "./preview.js";
import { rowOf } from "./row.js";
import { oneAtATime } from "./stepping.js";

/** @typedef {import("./plan.js").Item} Item */

const LARGEST = 10 * 2 ** 20; // the server refuses more
const files = input({ type: "file", multiple: true, accept: ".tdt" });
const folder = input({ type: "file", webkitdirectory: true });
const currencyField = field({
  ...currency(facts.venue_currency),
  value: usualCurrency(),
  hint: _("A save does not say."),
});
const currencyBox = /** @type {HTMLSelectElement} */ (currencyField.querySelector("select"));
const [top, list] = [h("section.card.stack", { hidden: true }), h("section.card.stack", { hidden: true })];
/** @type {File[]} */
let chosen = [];
let turn = 0;

const chosenCurrency = () => currencyBox.selectedOptions[0].text;

/** @param {Item} item @param {string} code */
async function read(item, code) {
  if (item.file.size <= LARGEST) {
    // A copy, so that what is imported is what was previewed, though the other program saves again.
    const bytes = await item.file.arrayBuffer().catch(() => null);
    if (!bytes) throw new Error(_("The file cannot be opened. If it has changed, choose it again."));
    item.file = new Blob([bytes]);
  }
  item.save = await upload("/tools/read-tdt", item.file, { currency: code });
}

async function preview() {
  const [mine, code] = [++turn, chosenCurrency()];
  const isWanted = () => mine === turn;
  const place = h(".stack");
  [top.hidden, list.hidden] = [false, true];
  fill(top, h("h2", _("Preview")), place);
  if (!chosen.length)
    return fill(place, h("p.problem", { role: "alert" }, _("That folder has no files whose names end in .tdt.")));
  /** @type {Item[]} */
  const items = chosen.map((file) => ({ path: file.webkitRelativePath || file.name, file, answer: "leave_out" }));
  const sentence = (/** @type {string} */ done, /** @type {string} */ all) =>
    _("Read %(done)s of %(all)s.", { done, all });
  await oneAtATime(place, sentence, items, (item) => read(item, code), isWanted);
  if (isWanted()) offer(place, plan(items), code);
}

/** @param {HTMLElement} place @param {Item[]} items @param {string} code */
function offer(place, items, code) {
  function count() {
    const wanted = items.filter(({ answer }) => answer !== "leave_out");
    const label = ngettext("Import %(count)s save in %(code)s", "Import %(count)s saves in %(code)s", wanted.length, {
      code,
    });
    const go = button(label, () => importThese(wanted, items, code), "primary");
    fill(
      place,
      overview(items, answerAll),
      wanted.length ? h(".row", go) : h("p", { role: "status" }, _("There is nothing to import.")),
    );
  }
  /** @type {import("./preview.js").AnswerAll} */
  function answerAll(some, answer) {
    for (const item of some) item.answer = answer;
    count();
    drawList(items, count);
    /** @type {HTMLElement | null} */ (place.querySelector("button.primary"))?.focus(); // the pressed button has gone
  }
  count();
  drawList(items, count);
}

/** @param {Item[]} items @param {(() => void) | null} changed */
function drawList(items, changed) {
  const troubledFirst = [...items.filter(({ problem }) => problem), ...items.filter(({ problem }) => !problem)];
  fill(
    list,
    h("h2", _("Files")),
    troubledFirst.map((item) => rowOf(item, changed)),
  );
  list.hidden = false;
}

/** @param {boolean} busy */
function holdThePage(busy) {
  for (const box of [files, folder, currencyBox]) box.disabled = busy;
  if (busy) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
}

/** @param {Item[]} wanted @param {Item[]} items @param {string} code */
async function importThese(wanted, items, code) {
  const place = h(".stack");
  /** @type {(stopped: unknown) => void} */
  let stop = () => {};
  let stopped = false;
  const stopping = new Promise((resolve) => {
    stop = resolve;
  }).then(() => {
    stopped = true;
  });
  /** @type {Promise<unknown>} */
  let underWay = Promise.resolve();
  /** @param {Item} item */
  async function send(item) {
    const into = item.answer === "template" ? "template" : "event";
    const reply = upload("/saves/import", item.file, { currency: code, into, again: String(item.answer === "again") });
    underWay = reply.catch(() => null);
    item.done = await reply;
  }
  const sentence = (/** @type {string} */ done, /** @type {string} */ all) =>
    _("Imported %(done)s of %(all)s.", { done, all });
  const stopButton = button(_("Stop"), () => stop(true));
  fill(top, h("h2", _("Importing")), place, nothing(_("Keep this page open.")), h(".row", stopButton));
  stopButton.focus();
  list.hidden = true;
  kept.set("currency", code);
  holdThePage(true);
  await Promise.race([oneAtATime(place, sentence, wanted, send, () => !stopped), stopping.then(() => underWay)]);
  holdThePage(false);
  finish(wanted);
  drawList(items, null);
}

/** @param {Item[]} wanted */
function finish(wanted) {
  const done = wanted.flatMap((item) => item.done ?? []);
  const failed = wanted.filter(({ problem }) => problem).length;
  const untried = wanted.length - done.length - failed;
  const added = done.filter(({ outcome }) => outcome === "new" || outcome === "replaces").length;
  const players = done.reduce((sum, one) => sum + one.new_players, 0);
  const there = done.length - added;
  const sentences = [
    _("Saves imported: %(saves)s. New players: %(players)s.", { saves: number(added), players: number(players) }),
    there && ngettext("%(count)s was there already.", "%(count)s were there already.", there),
    failed && ngettext("%(count)s failed: see below.", "%(count)s failed: see below.", failed),
    untried && _("To import the rest, choose the same files again."),
  ];
  const home = link(_("To the tournaments"), "/", { class: "primary" });
  const leagues = done.some(({ league }) => league) && link(_("Leagues"), "/house/leagues");
  const said = h("p", { role: "status" }, sentences.filter(Boolean).join(" "));
  fill(top, h("h2", untried ? _("Stopped") : _("Done")), said, h(".row", home, leagues));
  home.focus();
  chosen = [];
  [files.value, folder.value] = ["", ""];
}

/** @param {HTMLInputElement} box @param {HTMLInputElement} other @param {(file: File) => boolean} isASave */
function choosing(box, other, isASave) {
  box.addEventListener("change", () => {
    if (!box.files?.length) return; // Chromium empties the box when its picker is cancelled
    chosen = [...box.files].filter(isASave);
    other.value = "";
    preview();
  });
}

choosing(files, folder, () => true);
choosing(folder, files, ({ name }) => /^[^.].*\.tdt$/i.test(name));
currencyBox.addEventListener("change", () => chosen.length && preview());
fill(
  byId("main"),
  card(
    _("Import saves from The Tournament Director"),
    nothing(_("Nothing is stored until you have seen the preview. Imported money never enters a drawer or the books.")),
    h(
      ".fields",
      h("label.field", _("Saves (.tdt)"), files),
      h("label.field", _("Or a whole folder"), folder),
      currencyField,
    ),
  ),
  top,
  list,
);
