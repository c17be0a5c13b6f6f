// The venue's log: who changed staff, players, rooms, tablets and the rest, when and from which device.

import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { button, fill, h } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { logTable, PAGE } from "../shared/log-table.js";
import { card, nothing, once } from "../shared/parts.js";

const list = h(".stack");
/** @type {api.LoggedView[]} */
let events = [];

/** Shows the latest events, or adds those before a version. @param {number} [before] */
async function load(before) {
  const page = (await get("/venue/log", { before })).events;
  events = [...events.filter((event) => before && event.version >= before), ...page];
  const older = page.length === PAGE && button(_("Show older"), () => attempt(() => load(page[PAGE - 1].version)));
  const empty = nothing(_("Changes to staff, players, rooms and tablets will show here."));
  fill(list, events.length ? logTable(events) : empty, older);
}

once(async () => {
  await load();
  return card([_("The venue's log"), button(_("Refresh"), () => attempt(load))], list);
});
