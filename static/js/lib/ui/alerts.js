// What is wrong with the server's computer: in words, and as a bar on the staff's live pages.

import { _, listed, ngettext, number } from "../words.js";
import { button, h, kept, paint } from "./dom.js";

const HIDDEN = "hidden-alerts";
const HIDDEN_FOR = 6 * 3_600_000;

/** Returns a duration in words, such as "1 hour and 5 minutes". @param {number} seconds */
export function span(seconds) {
  if (seconds < 60) return ngettext("%(count)s second", "%(count)s seconds", seconds);
  const all = Math.round(seconds / 60);
  const [days, hours, minutes] = [Math.floor(all / 1440), Math.floor(all / 60) % 24, all % 60];
  const parts = [
    days ? ngettext("%(count)s day", "%(count)s days", days) : "",
    hours ? ngettext("%(count)s hour", "%(count)s hours", hours) : "",
    minutes ? ngettext("%(count)s minute", "%(count)s minutes", minutes) : "",
  ];
  return listed(parts.filter(Boolean));
}

/** @param {number} seconds */
function clockStep(seconds) {
  const by = { span: span(Math.abs(seconds)) };
  const what =
    seconds > 0
      ? _("The clock of the server’s computer has jumped forward by %(span)s.", by)
      : _("The clock of the server’s computer has jumped back by %(span)s.", by);
  const so = _("The level clock is unaffected. Receipts and the log keep the old time of day until play stops.");
  return { key: `clock ${Math.round(seconds / 60)}`, text: `${what} ${so}` };
}

/** @param {number} megabytes */
function lowDisk(megabytes) {
  const text = megabytes
    ? _("The server’s disk has only %(free)s MB left. Free some space: once it is full, nothing can be recorded.", {
        free: number(megabytes),
      })
    : _("The server’s disk is full. Free some space on it now.");
  return { key: `disk ${Math.ceil(Math.log2(megabytes + 1))}`, text }; // if hidden, it returns when the space halves
}

/** @param {number} connections */
function full(connections) {
  const what = _(
    "The server’s computer allows only about %(limit)s connections, so spectators are being turned away.",
    {
      limit: number(connections),
    },
  );
  return { key: "full", text: `${what} ${_("Play is unaffected. Afterwards, raise its limit on open files.")}` };
}

/** @type {Record<string, () => string>} */
const OF_THE_FOLDER = {
  second_folder_gone: () => _("The second backup folder is gone. Put the stick back, or connect the share."),
  second_folder_full: () =>
    _("The second backup folder is full, so its copy is falling behind. Free some space there."),
  second_folder_silent: () => _("The second backup folder does not answer. Check the share or the stick."),
  second_folder_failed: () => _("The last copy to the second backup folder failed. The Status page says why."),
};

/** @param {number} seconds */
const behind = (seconds) => ({
  key: "behind",
  text: _("The copy in the second backup folder is %(span)s behind.", { span: span(seconds) }),
});

/** @param {number} hours */
function noCopyOutside(hours) {
  const what = _("Receipts from as long as %(span)s ago are only on the server’s computer.", {
    span: span(3600 * (hours < 48 ? hours : hours - (hours % 24))),
  });
  const how = _("On the Status page, a director can download a backup or choose a second folder.");
  return { key: "no copy", text: `${what} ${how}` };
}

/** @param {number} seconds */
const standbyBehind = (seconds) => ({
  key: "standby behind",
  text: _("The standby’s copy is %(span)s behind. The Status page says more.", { span: span(seconds) }),
});

const standbyProblem = () => ({ key: "standby", text: _("The standby has a problem. The Status page says what.") });

/** @param {number} count */
const leftOnTheOld = (count) => ({
  key: `left behind ${count}`,
  text: ngettext(
    "The old server took %(count)s action that is missing here. A director finds it from the Status page.",
    "The old server took %(count)s actions that are missing here. A director finds them from the Status page.",
    count,
  ),
});

/** @param {api.StatusView["alerts"]} alerts @returns {{key: string, text: string}[]} */
export const inWords = (alerts) => [
  ...("clock_step_seconds" in alerts ? [clockStep(alerts.clock_step_seconds)] : []),
  ...("disk_free_mb" in alerts ? [lowDisk(alerts.disk_free_mb)] : []),
  ...("connection_limit" in alerts ? [full(alerts.connection_limit)] : []),
  ...Object.entries(OF_THE_FOLDER).flatMap(([key, text]) => (key in alerts ? [{ key, text: text() }] : [])),
  ...("second_folder_behind_seconds" in alerts ? [behind(alerts.second_folder_behind_seconds)] : []),
  ...("no_copy_outside_hours" in alerts ? [noCopyOutside(alerts.no_copy_outside_hours)] : []),
  ...("standby_behind_seconds" in alerts ? [standbyBehind(alerts.standby_behind_seconds)] : []),
  ...("standby_problem" in alerts ? [standbyProblem()] : []),
  ...("left_on_the_old_server" in alerts ? [leftOnTheOld(alerts.left_on_the_old_server)] : []),
];

/** The time at which each alert was hidden in this browser. @type {Record<string, number>} */
const hidden = kept.get(HIDDEN, {});

/** @param {api.StatusView["alerts"]} alerts */
export function showAlerts(alerts) {
  const bar = document.getElementById("alerts");
  if (!bar) return;
  const shown = inWords(alerts).filter(({ key }) => !(Math.abs(Date.now() - hidden[key]) < HIDDEN_FOR));
  const hide = (/** @type {string} */ key) => {
    hidden[key] = Date.now();
    kept.set(HIDDEN, hidden);
    showAlerts(alerts);
  };
  paint(bar, shown, () =>
    shown.map(({ key, text }) =>
      h(
        "p.problem",
        h("span", text),
        button(_("Hide"), () => hide(key)),
      ),
    ),
  );
}
