// The Status page's card for the standby, or for the server that this one has replaced.

import { get, post } from "../../lib/net/api.js";
import { buttons, confirm, dialog } from "../../lib/ui/dialogs.js";
import { button, h } from "../../lib/ui/dom.js";
import { _, dayAndTime, ngettext } from "../../lib/words.js";
import { card, link, nothing, save } from "../shared/parts.js";
import { isSilent, lag } from "./lag.js";

/** @type {HTMLDialogElement | null} It closes by itself once a standby is in touch. */
let pairing = null;

/** @param {string} url */
const isLocal = (url) => /^https?:\/\/(127\.|localhost\b|\[::1\])/.test(url);

/** @param {string} label @param {string} value */
const toType = (label, value) => h(".stat", h("span.label", label), h("b", h("code", value)));

/** @param {boolean} onPostgreSQL */
const stepsFor = (onPostgreSQL) =>
  onPostgreSQL
    ? [
        _("On the second computer, set up a streaming replica of this database, as the manual says."),
        _("Run “deadbutton standby” there with this address, and with the code in DEADBUTTON_TOKEN."),
      ]
    : [
        _("Install Litestream here, and both it and Deadbutton on the second computer."),
        _("Start Deadbutton there, open the link that it prints, and tap “Make this computer a standby”."),
        _("Type these there."),
      ];

/** @param {boolean} onPostgreSQL */
async function pair(onPostgreSQL) {
  const [network, { code }] = await Promise.all([get("/network"), post("/standby/pair")]);
  if (!code) throw new Error(_("The server’s answer was lost. Try again."));
  const address = network.staff_url;
  pairing = dialog(_("Pair a standby"), (close) => [
    !network.open_to_the_room &&
      isLocal(address) &&
      h("p.problem", _("Only this computer can reach the server. Start it with --host 0.0.0.0 first.")),
    h(
      "ol.pairing-steps",
      stepsFor(onPostgreSQL).map((step) => h("li", step)),
    ),
    toType(_("Server’s address"), address),
    toType(_("Code"), code.replace(/(.{4})(?=.)/g, "$1 ")),
    nothing(_("The code has a director’s rights, so show it to nobody else.")),
    h(".row.actions", button(_("Done"), close, "primary")),
  ]);
}

/** @param {api.OtherView} other */
function unpair({ duty, token }) {
  const what =
    duty === "standby"
      ? _("The standby gets nothing more. It still has its copy, so delete its data folder.")
      : _("Do this only if the old server is gone for good. If it comes back, nothing will tell it to stop.");
  const revoked = token && _("Its token, “%(name)s”, is revoked.", { name: token });
  const title = duty === "standby" ? _("Unpair the standby") : _("Forget the old server");
  confirm(title, [what, revoked].filter(Boolean).join(" "), title, () => save("/standby/unpair", {}));
}

/** @param {api.StandbyView} view @param {api.OtherView} other */
const ofAStandby = (view, other) => [
  isSilent(view)
    ? h("p.problem", _("The standby at %(url)s is not in touch. Check that it is on, and on the network.", other))
    : h("p", _("The standby at %(url)s follows this server.", other)),
  lag,
  view.problem && h("p.problem", view.problem),
  isLocal(other.url) &&
    !isLocal(location.origin) &&
    h("p.problem", _("Tablets cannot reach that address. Start the standby with --host 0.0.0.0.")),
  other.release && other.release !== view.release && nothing(_("It runs another release: %(release)s.", other)),
];

/** @param {api.StandbyView} view @param {api.OtherView} other */
const ofTheOldServer = (view, other) => [
  h(
    "p",
    _("This computer took over from %(url)s on %(when)s.", { ...other, when: dayAndTime(view.took_over_at ?? "") }),
  ),
  isSilent(view)
    ? h("p.problem", _("That one does not answer. It may have taken actions that are missing here."))
    : h("p", _("That one has stopped taking actions. On its page, make it the standby.")),
];

/** @param {api.StatusView} status */
export function standbyCard({ standby: view, database }) {
  const { other } = view;
  if (other?.duty === "standby" && !isSilent(view)) pairing?.close();
  const pairOne = button(_("Pair a standby…"), () => pair(database === "PostgreSQL"));
  if (!other) {
    return card([_("Standby"), pairOne], nothing(_("None. A second computer can keep a live copy, and take over.")));
  }
  const follows = other.duty === "standby";
  const missing = other.left_behind;
  return card(
    [
      _("Standby"),
      link(follows ? _("Open its page") : _("Open the old server’s page"), `${other.url}/standby`),
      (!follows || isSilent(view)) && pairOne,
      buttons([[follows ? _("Unpair…") : _("Forget it…"), () => unpair(other)]]),
    ],
    follows ? ofAStandby(view, other) : ofTheOldServer(view, other),
    missing > 0 &&
      h(
        "p.problem",
        ngettext(
          "Its page lists %(count)s action that is missing here.",
          "Its page lists %(count)s actions that are missing here.",
          missing,
        ),
      ),
  );
}
