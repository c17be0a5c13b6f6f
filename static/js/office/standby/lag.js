// How far behind the standby is. That changes at every look, so it is written in place, and no button is redrawn for it.

import { span } from "../../lib/ui/alerts.js";
import { h, write } from "../../lib/ui/dom.js";
import { _, number, toTheSecond } from "../../lib/words.js";

const SILENT_AFTER = 5; // seconds
const IN_TIME = 5000;

export const lag = h("p.lag");

/** @param {api.StandbyView} view */
export const isSilent = ({ other }) => other?.heard_seconds == null || other.heard_seconds >= SILENT_AFTER;

/** Returns what a page is redrawn for. @param {api.StandbyView} view */
export const steadyPart = (view) => ({
  ...view,
  copy: Boolean(view.copy),
  other: view.other && { ...view.other, heard_seconds: isSilent(view) },
});

/** @param {api.CopyView} copy */
function inWords({ behind_ms, current_at }) {
  if (behind_ms < IN_TIME) {
    return _("The copy is %(seconds)s s behind.", { seconds: number(Math.ceil(behind_ms / 100) / 10) });
  }
  const behind = { span: span(Math.round(behind_ms / 1000)), when: toTheSecond(current_at) };
  return _("The copy is %(span)s behind. It has everything up to %(when)s.", behind);
}

/** @param {api.StandbyView} view */
export function showTheLag(view) {
  const { copy, problem } = view;
  const isComing = !problem && !isSilent(view);
  const none = view.duty === "standby" ? _("There is no whole copy yet.") : "";
  write(lag, copy ? inWords(copy) : isComing ? _("The first copy is being made…") : none);
  lag.classList.toggle("problem", Boolean(copy && copy.behind_ms >= IN_TIME));
}
