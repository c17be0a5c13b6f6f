// What can be printed and downloaded.

import { here, may } from "../../lib/net/commands.js";
import { facts, h, table } from "../../lib/ui/dom.js";
import { _, pgettext } from "../../lib/words.js";
import { card, link, nothing, once } from "../shared/parts.js";

const sheets = {
  structure: _("Structure sheet"),
  "by-name": _("Seats by name"),
  "by-table": _("Seats by table"),
  emergency: _("Emergency sheet, to go on by hand"),
  moves: _("Slips for the moves now ordered"),
};
const lists = {
  results: _("Results"),
  entries: _("Entries"),
  seats: _("Seats"),
  ledger: may("read-money") && _("Ledger"),
  log: _("Log"),
};
const download = (/** @type {string} */ label, /** @type {string} */ file) =>
  link(label, `/api/v1${here}/export/${file}`);

once(async () => {
  const printed = Object.entries(sheets).map(([name, title]) => [
    title,
    h(".row", link(pgettext("verb", "Open"), `/event/${facts.id}/print/${name}`, { target: "_blank" })),
  ]);
  const files = Object.entries(lists).flatMap(([name, title]) =>
    title ? [[title, h(".row", download("XLSX", `${name}.xlsx`), download("CSV", `${name}.csv`))]] : [],
  );
  if (may("read-money")) files.push([_("Closing report"), h(".row", download("PDF", "report.pdf"))]);
  files.push([
    _("Results for submission"),
    h(".row", link(pgettext("verb", "Check"), `/house/submission?tournament=${facts.id}`)),
  ]);
  return h(
    ".columns",
    card(
      _("Print"),
      table([_("Sheet"), ""], printed),
      nothing(_("Receipts print from the desk, and payout slips from the money page.")),
    ),
    card(_("Download"), table([_("List"), ""], files)),
  );
});
