// The Status page's card for backups: the second folder, the passphrase, a download and a restore.

import { span } from "../../lib/ui/alerts.js";
import { ask, buttons, confirm, dialog } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { _, dayAndTime } from "../../lib/words.js";
import { card, link, nothing, save } from "../shared/parts.js";
import { restoring } from "./restore.js";

const PROMISED = 60; // seconds behind

/** @param {string} [value] */
function chooseFolder(value) {
  const text = _("A USB stick or a share, on the server’s computer. Nothing that is there already is changed.");
  const hint = _("Its whole path, such as E:\\ or /media/usb or /Volumes/STICK");
  const controls = [{ name: "folder", label: _("Folder"), value, hint, required: true }];
  ask(_("Choose a second folder"), { text, controls, submit: _("Save") }, (values) => save("/backups/folder", values));
}

const dropFolder = () =>
  confirm(_("Stop copying"), _("The copy that is there stays, but gets no newer."), _("Stop copying"), () =>
    save("/backups/folder", { folder: null }),
  );

/** @param {api.SecondFolderView} folder */
function howItStands({ problem, detail, copied_at, behind_seconds }) {
  const when = { when: copied_at && dayAndTime(copied_at) };
  const last = copied_at && _("Last copied %(when)s.", when);
  if (problem) {
    const what = {
      gone: _("Gone."),
      full: _("Full."),
      silent: _("Not answering."),
      failed: _("The last copy failed: %(detail)s.", { detail }),
    }[problem];
    return h("p.problem", [what, last].filter(Boolean).join(" "));
  }
  if (!copied_at) return nothing(_("No copy is there yet. One begins shortly, if the room has a tournament."));
  if (!behind_seconds) return h("p", `${_("Up to date.")} ${last}`);
  const behind = _("Behind by %(span)s.", { span: span(behind_seconds) });
  return h(behind_seconds > PROMISED ? "p.problem" : "p", `${behind} ${last}`);
}

/** @param {string} title @param {Child} about @param {import("../../lib/ui/dialogs.js").Choice[]} choices */
const part = (title, about, choices) =>
  h(".row.spread.backup-part", h(".stack", h("h3", title), about), h(".row", buttons(choices)));

/** @param {api.SecondFolderView | null} folder */
function secondFolder(folder) {
  if (!folder) {
    const about = nothing(_("None. With a USB stick or a share, play survives the loss of this computer."));
    return part(_("Second folder"), about, [[_("Choose a folder…"), () => chooseFolder()]]);
  }
  const inPlace = _("Put it in first, or the copy may go to the server’s own disk.");
  const accept = () =>
    confirm(_("Use another stick"), inPlace, _("It is in"), () => save("/backups/folder", { folder: folder.path }));
  const about = [
    h("p", h("code", folder.copy ?? folder.path)),
    howItStands(folder),
    folder.same_disk &&
      folder.problem !== "gone" &&
      h("p.problem", _("It is on the same disk as the data, and would be lost with it.")),
  ];
  return part(_("Second folder"), about, [
    folder.problem === "gone" && [_("Use another stick…"), accept],
    !folder.fixed && [_("Change the folder…"), () => chooseFolder(folder.path)],
    !folder.fixed && [_("Stop copying…"), dropFolder],
  ]);
}

function setPassphrase() {
  const text = _(
    "Write it down, away from the stick. Nobody can restore these backups without it. Earlier backups keep the passphrase that they had.",
  );
  /** @type {Control[]} */
  const controls = [
    { name: "passphrase", label: _("Passphrase"), kind: "password", required: true, hint: _("Four or five words.") },
    { name: "again", label: _("The same again"), kind: "password", required: true },
  ];
  ask(_("Set a passphrase"), { text, controls, submit: _("Save") }, ({ passphrase, again }) => {
    if (passphrase !== again) throw new Error(_("The two differ. Type them again."));
    return save("/backups/passphrase", { passphrase: passphrase ?? "" });
  });
}

const dropPassphrase = () =>
  confirm(
    _("Stop encrypting"),
    _("Anyone who has a later backup can read it. Earlier ones still need their passphrase."),
    _("Stop encrypting"),
    () => save("/backups/passphrase", { passphrase: null }),
  );

/** @param {string | null} since */
function encryption(since) {
  const about = since
    ? h("p", _("Downloads and the second folder are encrypted, since %(when)s.", { when: dayAndTime(since) }))
    : nothing(_("None. Anyone who finds a backup can read every name and payment."));
  return part(_("Passphrase"), about, [
    [since ? _("Change the passphrase…") : _("Set a passphrase…"), setPassphrase],
    Boolean(since) && [_("Stop encrypting…"), dropPassphrase],
  ]);
}

function restore() {
  const { element, abandon } = restoring();
  dialog(_("Restore a backup"), () => element).addEventListener("close", abandon);
}

/** @param {api.BackupsView} backups */
export const backupsCard = ({ second_folder, last_copy_outside: copied, encrypted_since }) =>
  card(
    [_("Backups"), link(_("Download a backup"), "/api/v1/backup"), button(_("Restore a backup…"), restore)],
    nothing(
      copied
        ? _("The last copy outside the data folder is from %(when)s.", { when: dayAndTime(copied) })
        : _("There is no copy outside the data folder yet."),
    ),
    secondFolder(second_folder),
    encryption(encrypted_since),
  );
