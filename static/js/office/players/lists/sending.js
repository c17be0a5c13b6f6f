// Sends a long list a batch at a time, so that play goes on between the batches.

import { post, Refused, sentenceOf } from "../../../lib/net/api.js";
import { attempt, page } from "../../../lib/net/commands.js";
import { dialog, toast } from "../../../lib/ui/dialogs.js";
import { button, fill, h, write } from "../../../lib/ui/dom.js";
import { _, ngettext, number } from "../../../lib/words.js";
import { askBeforeLeaving, progress } from "../../shared/progress.js";

/**
 * Opens a dialog that shows how far the import has got. Closing it stops the import after the batch under way.
 * @param {string} title @param {"/players/import" | "/exclusions/import"} route @param {object[][]} batches
 */
export function sendInBatches(title, route, batches) {
  const bar = progress((done, all) => _("Imported %(done)s of %(all)s.", { done, all }), batches.flat().length);
  const [said, problem] = [h("p", { role: "status" }), h("p.problem", { role: "alert" })];
  const actions = h(".row.actions");
  const shown = dialog(title, () => [bar.element, said, problem, actions]);
  const totals = { added: 0, changed: 0, left_out: 0 };
  let next = 0;
  let sent = 0;

  /** @param {HTMLElement[]} choices */
  function offer(...choices) {
    fill(actions, choices);
    choices[0].focus();
  }

  async function sendTheRest() {
    for (; next < batches.length && shown.open; next++) {
      const done = await post(route, { members: batches[next] });
      totals.added += done.added;
      totals.changed += done.changed;
      totals.left_out += done.left_out;
      sent += batches[next].length;
      bar.show(sent);
    }
  }

  function outcome() {
    const counts = { added: number(totals.added), changed: number(totals.changed) };
    const missed = ngettext(
      "%(count)s row was left out, since an earlier row or someone else had just changed its player. Import the file again to see it.",
      "%(count)s rows were left out, since earlier rows or someone else had just changed their players. Import the file again to see them.",
      totals.left_out,
    );
    return `${_("Done: %(added)s added, %(changed)s changed.", counts)} ${totals.left_out ? missed : ""}`.trim();
  }

  async function run() {
    write(problem, "");
    write(said, _("Keep this page open. If it stops, import the same file again: nobody is added twice."));
    fill(
      actions,
      button(_("Stop"), () => shown.close()),
    );
    addEventListener("beforeunload", askBeforeLeaving);
    try {
      await sendTheRest();
      write(said, outcome());
      offer(button(_("Done"), () => shown.close(), "primary"));
      if (next < batches.length) toast(_("Stopped. To go on, import the same file again."));
      attempt(async () => page.changed?.());
    } catch (error) {
      write(said, _("What has been imported stays. It is safe to carry on."));
      // The usual advice, to check before repeating, does not hold for a batch.
      write(problem, error instanceof Refused && !error.status ? _("The server did not answer.") : sentenceOf(error));
      offer(
        button(_("Carry on"), run, "primary"),
        button(_("Stop"), () => shown.close()),
      );
    }
    removeEventListener("beforeunload", askBeforeLeaving);
  }

  run();
}
