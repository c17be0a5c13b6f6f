// The controls of a league's rules.

import { h, input } from "../../lib/ui/dom.js";
import { figureIn } from "../../lib/ui/forms.js";
import { _, number, parse, typed } from "../../lib/words.js";

/** @param {number} points */
const written = (points) => typed(Math.round(points * 100), 2);

/** Returns a box for points, which can have hundredths. @param {Control} control @returns {Control} */
export const points = (control) => ({
  ...control,
  own: {
    // No `inputmode`: a phone's keypad for decimals has no minus sign.
    draw: ({ name, label, value, hint, required }) => {
      const shown = typeof value === "number" && value !== control.blank ? written(value) : "";
      const box = input({ name, required, value: shown, autocomplete: "off" });
      return h("label.field", label, box, hint && h("small", hint));
    },
    read: (box, { label, blank }) => {
      const own = /** @type {HTMLInputElement} */ (box);
      return own.value.trim() ? figureIn(own, 2, label) / 100 : (blank ?? null);
    },
  },
});

/** @param {Control} control @returns {Control} */
export const formula = (control) => ({
  ...control,
  own: {
    draw: ({ name, label, value, hint }) => {
      const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
      const box = h("textarea.formula", { name, rows: 3, ...plain }, String(value ?? ""));
      return h("label.field.whole", label, box, hint && h("small", hint));
    },
    read: (box) => /** @type {HTMLTextAreaElement} */ (box).value,
  },
});

/** A table pasted from a sheet has the places too, as in "1st 100" and "2nd 70" on a line each. @param {string} text */
function withoutPlaces(text) {
  const lines = text.trim().split(/\s*\n\s*/);
  const rows = lines.map((line) => /^(\d+)(?:\p{L}*[.:)]?)\s+(\S+)$/u.exec(line));
  const numbered = rows.length > 1 && rows.every((row, i) => Number(row?.[1]) === i + 1);
  return numbered ? rows.map((row) => row?.[2]).join(" ") : text;
}

/** A comma parts two places only before a space, since it can also be a decimal or a thousands mark. @param {string} text */
function pointsIn(text) {
  const parts = withoutPlaces(text)
    .split(/,\s+|[\s;]+|,$/)
    .filter(Boolean);
  const read = parts.map((part) => parse(part, 2));
  const wrong = parts.find((_part, i) => read[i] === null);
  if (wrong === undefined && parts.length) return read.map((hundredths) => Number(hundredths) / 100);
  const example = [10, 7.5, 5, 1].map((one) => number(one)).join(" ");
  const sentence = wrong
    ? _("Points by place: “%(wrong)s” is not a number. Write them with spaces between, like %(example)s.", {
        wrong,
        example,
      })
    : _("Points by place: write numbers with spaces between, like %(example)s.", { example });
  throw new Error(sentence);
}

/** @returns {Control} */
export const pointsByPlace = () => ({
  name: "table",
  label: _("Points by place"),
  own: {
    draw: ({ name, label, value }) => {
      const shown = /** @type {number[]} */ (value ?? [10, 7, 5, 3, 1]).map(written).join(" ");
      const hint = _("From 1st down. The last number goes to every lower place too, so end with 0 for nothing.");
      return h("label.field.whole", label, h("textarea", { name, rows: 2 }, shown), h("small", hint));
    },
    read: (box) => pointsIn(/** @type {HTMLTextAreaElement} */ (box).value),
  },
});

/** @returns {[string, string][]} */
export const sources = () => [
  ["linear", _("One point, and one for each player beaten")],
  ["table", _("A table of points by place")],
  ["pub", _("Pub table: 125, 100, 75… plus the field")],
  ["scaled", _("A table that grows with the field")],
  ["neau", _("Dr. Neau")],
  ["pokerstars", _("PokerStars leader board")],
  ["wsop_online", _("WSOP online leader board")],
  ["card_player", _("Card Player")],
  ["director", _("The Tournament Director's score")],
  ["formula", _("Your own formula")],
];

/** @returns {Control[]} */
export const bonuses = () => [
  points({ name: "knockout_points", label: _("Points for a knockout"), blank: 0 }),
  points({ name: "attendance_points", label: _("Points for playing"), blank: 0 }),
];

/** @returns {Control[]} */
export const counting = () => [
  { name: "best", label: _("Best results that count"), kind: "int", hint: _("Blank: all.") },
  { name: "drop_worst", label: _("Worst results dropped"), kind: "int", hint: _("A missed event goes first.") },
  {
    name: "total",
    label: _("The total is"),
    kind: "choice",
    choices: [
      ["sum", _("Their sum")],
      ["mean", _("Their average")],
    ],
  },
];

/** @returns {Control} */
export const seasonFormula = () =>
  formula({
    name: "season_formula",
    label: _("Or the season's formula"),
    hint: _("Such as sum(top(5, scores)). Blank: the sum or the average."),
  });

/** @returns {Control[]} */
export const ties = () => [
  {
    name: "tied_places",
    label: _("Tied places"),
    kind: "choice",
    choices: [
      ["higher", _("All get the higher place's points")],
      ["average", _("Share those places' points")],
    ],
  },
  {
    name: "tie_break",
    label: _("Equal points"),
    kind: "choice",
    choices: [
      ["none", _("Share a rank")],
      ["wins", _("More wins, then more seconds…")],
      ["winnings", _("More prize money")],
    ],
  },
  {
    name: "shared_knockouts",
    label: _("A shared knockout"),
    kind: "choice",
    choices: [
      ["split", _("Is split")],
      ["full", _("Counts whole for each")],
    ],
  },
];

/** @returns {Control[]} */
export const qualifying = () => [
  { name: "qualifiers", label: _("Places in the final"), kind: "int", hint: _("A tie for the last lets both in.") },
  { name: "least_events", label: _("Events needed to qualify"), kind: "int" },
  points({ name: "qualifying_points", label: _("Points needed to qualify") }),
];

/** @param {{id: number, name: string}[]} weekly @returns {Control[]} */
export const taking = (weekly) => [
  { name: "first_day", label: _("First day"), kind: "day" },
  { name: "last_day", label: _("Last day"), kind: "day" },
  { name: "by_dates", label: _("Every event between the days"), kind: "bool" },
  ...(weekly.length
    ? [
        /** @type {Control} */ ({
          name: "schedules",
          label: _("Or only these weekly events"),
          kind: "choices",
          choices: weekly.map(({ id, name }) => [id, name]),
        }),
      ]
    : []),
];
