// The venue's log: who changed staff, players, rooms, tablets and the rest, when and from which device.

import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { button, h } from "../../lib/ui/dom.js";
import { _ } from "../../lib/words.js";
import { pagedLog } from "../shared/paged-log.js";
import { card, once } from "../shared/parts.js";

const list = h(".stack");
const empty = _("Changes to staff, players, rooms and tablets will show here.");
const log = pagedLog(list, (before) => get("/venue/log", { before }), empty);

once(async () => {
  await log.showLatest();
  return card([_("The venue's log"), button(_("Refresh"), () => attempt(log.showLatest))], list);
});
