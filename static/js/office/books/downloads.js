// The period's report and its journal, as files.

import { button, h } from "../../lib/ui/dom.js";
import { _, pgettext } from "../../lib/words.js";
import { saveFile } from "../shared/fetched-file.js";
import { card, link } from "../shared/parts.js";
import { settingRow } from "./parts.js";

/** @param {api.PeriodView} report */
export function downloads({ from, to, own_drawer: own }) {
  const address = (/** @type {string} */ file) => `/api/v1/reports/export/${file}?from=${from}&to=${to}`;
  /** @param {string} title @param {string} name @param {string} [label] */
  const csv = (title, name, label = title) =>
    link(label, address(`${name}.csv`), { download: "", "aria-label": `${title}, CSV` });
  /** A year's takes some seconds. @param {string} title @param {string} name */
  function workbook(title, name) {
    const failure = _("The workbook could not be made. Reload this page and try again.");
    const element = button("XLSX", () =>
      saveFile(address(`${name}.xlsx`), `books-${from}-to-${to}-${name}.xlsx`, failure),
    );
    element.setAttribute("aria-label", `${title}, XLSX`);
    return element;
  }
  const [report, journal] = [_("The report"), _("Journal")];
  const rows = [
    settingRow(report, _("One workbook, with every figure and every currency."), workbook(report, "report")),
    settingRow(_("One table as CSV"), _("Each is a sheet of that workbook."), [
      csv(_("Totals"), "totals"),
      !own && csv(_("Balances"), "balances"),
      csv(_("By event"), "events"),
      csv(_("By day"), "days"),
      csv(_("By cashier"), "cashiers"),
      csv(_("By tender"), "tenders"),
    ]),
    !own &&
      settingRow(journal, _("Debits and credits for the accounts, by day and event."), [
        workbook(journal, "journal"),
        csv(journal, "journal", "CSV"),
      ]),
    settingRow(
      _("Results for submission"),
      _("The paid places of these days, for ranking sites."),
      link(pgettext("verb", "Open"), `/house/submission?from=${from}&to=${to}`, {
        "aria-label": _("Open the results for submission"),
      }),
    ),
  ];
  return h(".unprinted", card(_("Downloads"), h("", rows)));
}
