// The table of logged events, for a tournament's log and the venue's.

import { mayUndo, undoLogged } from "../../lib/net/commands.js";
import { button, h, table } from "../../lib/ui/dom.js";
import { _, dayAndTime } from "../../lib/words.js";

export const PAGE = 100; // events in one reply

/** @param {api.LoggedView} event */
const row = (event) => [
  event.version,
  dayAndTime(event.at),
  [h(event.undone ? "s" : "span", event.summary), event.reason && h("p.quiet", event.reason)],
  [event.who, h("p.quiet", event.device)],
  h(".row", mayUndo(event) && button(_("Undo"), () => undoLogged(event))),
];

/** @param {api.LoggedView[]} events */
export const logTable = (events) => table([`#${_("No.")}`, _("When"), _("What"), _("Who"), ""], events.map(row));
