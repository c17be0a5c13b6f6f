// Shows how far a long job has got, and keeps its page open.

import { h, write } from "../../lib/ui/dom.js";
import { _, number } from "../../lib/words.js";

/** @param {(done: string, all: string) => string} sentence @param {number} all */
export function progress(sentence, all) {
  const [bar, line] = [h("progress", { max: all, "aria-label": _("Progress") }), h("p.quiet")];
  /** @param {number} done */
  function show(done) {
    bar.setAttribute("value", String(done));
    write(line, sentence(number(done), number(all)));
  }
  show(0);
  return { element: h(".progress", bar, line), show };
}

/** @param {BeforeUnloadEvent} event */
export function askBeforeLeaving(event) {
  event.preventDefault();
  event.returnValue = "";
}
