// The steps of a restore: choose, send, unlock, look at what it holds, and confirm.

import { pause, post, Refused, sentenceOf } from "../../lib/net/api.js";
import { button, fill, h, input, table } from "../../lib/ui/dom.js";
import { reportFault } from "../../lib/ui/faults.js";
import { form } from "../../lib/ui/forms.js";
import { _, dayAndTime, listed, number } from "../../lib/words.js";
import { askBeforeLeaving, progress } from "../shared/progress.js";
import { isWhole, sendAll, toRestore } from "./sending.js";

const LOOK_EVERY = 500;
const megabytes = (/** @type {number} */ bytes) => Math.ceil(bytes / 1e6);
const waiting = (/** @type {string} */ text) => h("p", { role: "status" }, text);

/** @param {api.ContentsView[]} sides The backup's, and the server's if it has any. */
function compared(sides) {
  /** @type {[string, (side: api.ContentsView) => string][]} */
  const rows = [
    [_("Venue"), (side) => side.venue || _("No name")],
    [_("Last action"), (side) => (side.last_action ? dayAndTime(side.last_action) : _("None"))],
    [_("Tournaments"), (side) => number(side.tournaments)],
    [_("The latest"), (side) => listed(side.latest)],
    [_("Players"), (side) => number(side.players)],
    [_("Directors"), (side) => listed(side.directors) || _("None")],
  ];
  return table(
    [_("What"), _("In the backup"), _("Here now")].slice(0, sides.length + 1),
    rows.map(([label, value]) => [label, ...sides.map(value)]),
  );
}

/** Goes to the page that says how it went, once the server is back. @param {string} upload */
async function awaitTheServer(upload) {
  const address = `/restored/${upload}`;
  for (;;) {
    await pause(2 * LOOK_EVERY);
    const response = await fetch(address).catch(() => null);
    if (response && response.status !== 202 && response.status < 500) return location.assign(address);
  }
}

/** Returns the steps' element, and a function that gives up and clears the upload from the server. */
export function restoring() {
  const element = h(".stack.restoring");
  let upload = "";
  let withoutChanges = false;
  let closed = false;

  function cancel() {
    if (upload) post("/restore/cancel", { upload }).catch(reportFault);
    upload = "";
  }

  /** @param {string} [problem] */
  function choose(problem) {
    cancel();
    const box = input({ type: "file", name: "backup", multiple: true, required: true });
    const hint = h("small", _("One backup of up to 4 GB, or all the files of a copy in a second folder."));
    const layout = h("label.field", _("Backup"), box, hint);
    const run = () => orStartAgain(send(toRestore([...(box.files ?? [])])));
    fill(
      element,
      problem && h("p.problem", { role: "alert" }, problem),
      h("p.quiet", _("You will see what it holds before anything is replaced.")),
      form({ layout, submit: _("Check it"), run }),
    );
  }

  /** @param {Promise<unknown>} step */
  const orStartAgain = (step) => step.catch((error) => choose(sentenceOf(error)));

  /** @param {File[]} files */
  async function send(files) {
    withoutChanges = files.length === 1 && isWhole(files[0]);
    const sizes = files.map(({ size }) => size);
    const all = megabytes(sizes.reduce((sum, size) => sum + size));
    const bar = progress((done, all) => _("Sent %(done)s of %(all)s MB.", { done, all }), all);
    fill(element, bar.element);
    addEventListener("beforeunload", askBeforeLeaving);
    try {
      ({ upload } = await post("/restore/begin", { sizes }));
      await sendAll(
        upload,
        files,
        (bytes) => bar.show(megabytes(bytes)),
        () => !closed,
      );
    } finally {
      removeEventListener("beforeunload", askBeforeLeaving);
    }
    return closed ? cancel() : check("");
  }

  /** @param {string} passphrase */
  async function check(passphrase) {
    fill(element, waiting(_("Checking the backup. A large one takes a minute or two.")));
    let view = await post("/restore/check", { upload, passphrase });
    while (view.stage === "checking") {
      await pause(LOOK_EVERY);
      if (closed) return;
      view = await post("/restore/stage", { upload });
    }
    if (view.stage === "locked") unlock(passphrase ? view.problem : null);
    else if (view.contents && view.replaces) offer(view.contents, view.replaces);
    else choose(view.problem ?? "");
  }

  const another = () => button(_("Choose another"), () => choose());

  /** @param {string | null} problem */
  function unlock(problem) {
    const box = input({ type: "password", name: "passphrase", autocomplete: "off", required: true });
    const layout = h("label.field", _("Passphrase"), box);
    fill(
      element,
      problem ? h("p.problem", { role: "alert" }, problem) : h("p", _("That backup is encrypted.")),
      form({ layout, submit: _("Open it"), also: another(), run: () => orStartAgain(check(box.value)) }),
    );
    box.focus();
  }

  /** @param {api.ContentsView} backup @param {api.ContentsView} here */
  function offer(backup, here) {
    const inUse = here.tournaments + here.players + here.directors.length > 0;
    const layout = [
      compared(inUse ? [backup, here] : [backup]),
      withoutChanges &&
        h("p.problem", _("You chose no file of changes. If its folder has any, choose all its files together.")),
      inUse && h("p", _("Everything here is replaced, and first saved in the server’s backups folder.")),
      h("p", _("The server restarts, and you then log in with a password from the backup.")),
    ];
    fill(element, form({ layout, submit: inUse ? _("Replace everything") : _("Restore"), also: another(), run: go }));
  }

  async function go() {
    const confirmed = upload;
    try {
      await post("/restore/confirm", { upload });
    } catch (error) {
      // The reply may have been lost to the restart, and the log-in with it.
      if (!(error instanceof Refused) || !(error.passing || error.status === 401)) throw error;
    }
    upload = "";
    fill(element, waiting(_("Restoring. The server is restarting, and this page goes on by itself.")));
    await awaitTheServer(confirmed);
  }

  choose();
  return {
    element,
    abandon() {
      closed = true;
      cancel();
    },
  };
}
