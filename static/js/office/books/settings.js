// The hour at which the gaming day ends, and how CSV files are written.

import { ask } from "../../lib/ui/dialogs.js";
import { button } from "../../lib/ui/dom.js";
import { _, dateLocale } from "../../lib/words.js";
import { save } from "../shared/parts.js";
import { settingRow } from "./parts.js";

/** @param {number} hour */
const hourInWords = (hour) =>
  hour
    ? new Date(hour * 3_600_000).toLocaleTimeString(dateLocale(), { timeStyle: "short", timeZone: "UTC" })
    : _("midnight");

/** @param {api.BooksView} books */
export const whenADayEnds = (books) =>
  _("A gaming day ends at %(hour)s.", { hour: hourInWords(books.day_ends_at ?? 0) });

/** @param {api.BooksView} books */
export function chooseTheHour(books) {
  const text = _(
    "Choose an hour when the room is quiet, so that a night’s money stays in one day. Days that are closed keep their hours, and all others follow this one.",
  );
  /** @type {Control} */
  const hour = {
    name: "day_ends_at",
    label: _("The gaming day ends at"),
    kind: "choice",
    value: books.day_ends_at ?? 0,
    choices: Array.from({ length: 13 }, (_each, hour) => [hour, hourInWords(hour)]),
  };
  ask(_("The gaming day"), { text, controls: [hour], submit: _("Save") }, (values) => save("/books/settings", values));
}

/** @param {api.BooksView} books */
export function csvSetting(books) {
  /** @type {Control[]} */
  const controls = [
    {
      name: "csv_separator",
      label: _("Separator"),
      kind: "choice",
      value: books.csv_separator,
      choices: [
        [",", _("Comma")],
        [";", _("Semicolon")],
        ["\t", _("Tab")],
      ],
    },
    {
      name: "csv_decimal",
      label: _("Decimal mark"),
      kind: "choice",
      value: books.csv_decimal,
      choices: [
        [".", _("Point")],
        [",", _("Comma")],
      ],
    },
  ];
  const [separator, decimal] = controls.map(({ choices, value }) => choices?.find(([own]) => own === value)?.[1]);
  const text = _(
    "For every CSV download. Where numbers are written like 12,50, Excel expects a semicolon and a comma.",
  );
  const change = () =>
    ask(_("CSV files"), { text, controls, submit: _("Save") }, (values) => save("/books/settings", values));
  const sentence = _("Separator: %(separator)s. Decimal mark: %(decimal)s.", { separator, decimal });
  return settingRow(_("CSV files"), sentence, button(_("Change the format…"), change));
}
