// Alt+Z, on the floor and at the desk.

import { command, mayUndo, undoLogged } from "./net/commands.js";
import { confirm, toast } from "./ui/dialogs.js";
import { facts } from "./ui/dom.js";
import { _ } from "./words.js";

/**
 * Undoes this user's latest command. A second undo in a row asks first, since there is no redo.
 * @param {api.LoggedView[]} latest
 */
export function undoMyLast(latest) {
  const own = latest.filter((event) => event.who === facts.me);
  const mine = own.find((event) => event.command !== "undo" && !event.undone);
  if (!mine) toast(_("Nothing of yours is among the latest actions."), [], true);
  else if (!mayUndo(mine)) toast(_("You cannot undo this: %(summary)s", mine), [], true);
  else if (own[0] === mine || mine.director_undoes) undoLogged(mine);
  else confirm(_("Undo this too?"), mine.summary, _("Undo it"), () => command("undo", { version: mine.version }));
}
