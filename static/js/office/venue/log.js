// The venue's log: who changed staff, players, rooms, tablets and the rest, when and from which device.

import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { button, fill, h } from "../../lib/ui/dom.js";
import { _, dayAndTime } from "../../lib/words.js";
import { card, folding, nothing, once } from "../shared/parts.js";

const PAGE = 100;
const list = h(".stack");
/** @type {api.LoggedView[]} */
let events = [];

/** @param {api.LoggedView} event */
const row = (event) => [dayAndTime(event.at), event.summary, h("div", event.who, h("p.quiet", event.device))];

/** Shows the latest events, or adds those before a version. @param {number} [before] */
async function load(before) {
  const page = (await get("/venue/log", { before })).events;
  events = [...events.filter((event) => before && event.version >= before), ...page];
  const older = page.length === PAGE && button(_("Show older"), () => attempt(() => load(page[PAGE - 1].version)));
  const empty = nothing(_("Changes to staff, players, rooms and tablets will show here."));
  fill(list, events.length ? folding([_("When"), _("What"), _("Who")], events.map(row)) : empty, older);
}

once(async () => {
  await load();
  return card([_("The venue's log"), button(_("Refresh"), () => attempt(load))], list);
});
