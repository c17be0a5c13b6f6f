// The status page: whether the server's parts are working, and who is connected.

import { get, sentenceOf } from "../../lib/net/api.js";
import { page } from "../../lib/net/commands.js";
import { inWords } from "../../lib/ui/alerts.js";
import { byId, fill, h, loading, paint, stat, table } from "../../lib/ui/dom.js";
import { _, dayAndTime, listed, number, pgettext } from "../../lib/words.js";
import { backupsCard } from "../backups/card.js";
import { card, nothing, scrolling } from "../shared/parts.js";
import { standbyCard } from "../standby/card.js";
import { showTheLag, steadyPart } from "../standby/lag.js";
import { leftBehindCard } from "../standby/left-behind.js";

/** @type {Record<string, string>} */
const KINDS = {
  table: _("Tablet"),
  floor: _("Staff page"),
  board: _("Big screen"),
  seats: _("Seat map"),
  entry: _("Phone"),
};

/** @param {boolean | null} up */
const health = (up) => (up === null ? _("Not used") : up ? _("Answering") : _("Not answering"));

/** @param {number} megabytes */
const space = (megabytes) =>
  megabytes < 10_000
    ? _("%(size)s MB", { size: number(megabytes) })
    : _("%(size)s GB", { size: number(Math.floor(megabytes / 1000)) });

/** @param {api.StatusView} status @param {api.LeftBehindView | null} left */
function draw(status, left) {
  const { disk_free_mb: _told, ...besidesTheDisk } = status.alerts;
  const alerts = status.fault?.cause === "disk_full" ? besidesTheDisk : status.alerts;
  const rows = status.connected.map((c) => [c.tournament, KINDS[c.kind], c.count, listed(c.which)]);
  return [
    card(
      _("Status"),
      status.fault && h("p.problem", _("Actions are being refused. %(why)s", { why: status.fault.detail })),
      inWords(alerts).map(({ text }) => h("p.problem", text)),
      h(
        ".figures",
        stat(_("Database"), status.database),
        stat(_("Redis"), health(status.redis)),
        stat(_("Worker"), health(status.worker)),
        stat(_("Last backup"), status.last_backup ? dayAndTime(status.last_backup) : _("None yet")),
        stat(_("Free on disk"), space(status.disk_free_mb)),
        stat(pgettext("of the software", "Release"), status.release),
      ),
    ),
    backupsCard(status.backups),
    standbyCard(status),
    left && leftBehindCard(left),
    card(
      _("Connected now"),
      status.silent_tablets.length > 0 &&
        h("p.problem", _("Paired, but not connected: %(tablets)s.", { tablets: listed(status.silent_tablets) })),
      rows.length
        ? scrolling(table([_("Tournament"), _("What"), `#${_("How many")}`, _("Which")], rows))
        : nothing(_("No tablet or screen is connected.")),
    ),
  ];
}

async function show() {
  const status = await get("/status");
  // This computer was replaced once, and is the server again before its list has been dealt with.
  const left = status.standby.left_behind ? await get("/standby/left-behind") : null;
  paint(byId("main"), [{ ...status, standby: steadyPart(status.standby) }, left], () => draw(status, left));
  showTheLag(status.standby);
}

const refresh = () =>
  show().catch((error) => {
    const problem = sentenceOf(error);
    paint(byId("main"), problem, () => h("p.problem", problem));
  });

fill(byId("main"), loading(_("Loading the status…")));
page.changed = refresh;
refresh();
setInterval(refresh, 4000);
