// Who did what, when and from which device.

import { get } from "../../lib/net/api.js";
import { attempt, here } from "../../lib/net/commands.js";
import { byId, fill, h, loading } from "../../lib/ui/dom.js";
import { form } from "../../lib/ui/forms.js";
import { _, byName } from "../../lib/words.js";
import { pagedLog } from "../shared/paged-log.js";
import { card, link, live } from "../shared/parts.js";

const list = h(".stack", loading(_("Loading…")));
/** @type {{entry?: number | null, table?: number | null, hands?: boolean}} */
let filter = { entry: Number(new URLSearchParams(location.search).get("entry")) || null };
const log = pagedLog(list, (before) => get(`${here}/log`, { ...filter, before }), _("Nothing matches."));

const RENAMING = ["rename", "undo", "player", "merge-players", "erase-player", "import-members"];

/** @returns {Promise<[number, string][]>} */
async function entries() {
  const names = (await attempt(() => get(`${here}/names`)))?.entries ?? [];
  names.sort(byName);
  return names.map((entry) => [entry.id, entry.replaced ? _("%(name)s (earlier entry)", entry) : entry.name]);
}

/** Rewords the filter in place, so that its choice is kept. @param {[number, string][]} players */
async function renameChoices(players) {
  const now = new Map(await entries());
  const options = byId("main").querySelectorAll("select[name=entry] option");
  for (const [at, [entry, name]] of players.entries()) options[at + 1].textContent = now.get(entry) ?? name;
}

async function begin() {
  const players = await entries();
  /** @type {Control[]} */
  const controls = [
    {
      name: "entry",
      label: _("Player"),
      kind: "choice",
      choices: [[null, _("Anyone")], ...players],
      value: filter.entry,
    },
    { name: "table", label: _("Table"), kind: "int" },
    { name: "hands", label: _("With dealt hands"), kind: "bool" },
  ];
  const run = (/** @type {Json} */ values) => {
    filter = values;
    return log.showLatest();
  };
  const download = link(_("Download"), `/api/v1${here}/export/log.xlsx`);
  fill(byId("main"), card([_("Log"), download], form({ controls, submit: _("Filter"), run }), list));
  let renamed = 0;
  live(async ({ latest }) => {
    if (!log.showsOlder()) await log.showLatest();
    const version = latest.find(({ command }) => RENAMING.includes(command))?.version ?? renamed;
    if (version !== renamed) await renameChoices(players);
    renamed = version;
  });
}

begin();
