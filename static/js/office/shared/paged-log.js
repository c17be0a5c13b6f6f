// A log, shown a page at a time: a tournament's or the venue's.

import { reasonForACall } from "../../lib/calls.js";
import { attempt, mayUndo, undoLogged } from "../../lib/net/commands.js";
import { button, fill, h, table } from "../../lib/ui/dom.js";
import { _, dayAndTime } from "../../lib/words.js";
import { nothing } from "./parts.js";

const PAGE = 100; // events in one reply

/** @param {api.LoggedView} event */
const row = (event) => [
  event.version,
  dayAndTime(event.at),
  [
    h(event.undone ? "s" : "span", event.summary),
    event.reason && h("p.quiet", event.command === "call" ? reasonForACall(event.reason) : event.reason),
  ],
  [event.who, h("p.quiet", event.device)],
  h(".row", mayUndo(event) && button(_("Undo"), () => undoLogged(event))),
];

/**
 * Keeps a log in `list`. `read` fetches the page before a version, and `empty` is the text for no events.
 * @param {Element} list @param {(before?: number) => Promise<{events: api.LoggedView[]}>} read @param {string} empty
 */
export function pagedLog(list, read, empty) {
  /** @type {api.LoggedView[]} */
  let events = [];

  /** Shows the latest events, or adds those before a version. @param {number} [before] */
  async function load(before) {
    const page = (await read(before)).events;
    events = [...events.filter((event) => before && event.version >= before), ...page];
    const older = page.length === PAGE && button(_("Show older"), () => attempt(() => load(page[PAGE - 1].version)));
    const headings = [`#${_("No.")}`, _("When"), _("What"), _("Who"), ""];
    fill(list, events.length ? table(headings, events.map(row)) : nothing(empty), older);
  }

  return { showLatest: () => load(), showsOlder: () => events.length > PAGE };
}
