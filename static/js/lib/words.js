// Sentences in the page's language, and figures in the venue's locale.

import { facts } from "./ui/dom.js";

export const { lang: language } = document.documentElement;
/** A big screen may have a second, whose catalogue is loaded apart. */
export const languages = facts.also_in ? [language, facts.also_in] : [language];

/** @param {string} code */
function speechOf(code) {
  const [venues, ...rest] = (facts.locale ?? code).split("-");
  return {
    code,
    catalogue: () => (code === language ? django : secondLanguage.django),
    // Months and weekdays are words, so they are the reader's. Their order and the 24-hour clock are the region's.
    dates: venues === code ? facts.locale : [code, ...rest.filter((part) => /^[A-Z]{2}$/.test(part))].join("-"),
    places: new Intl.PluralRules(code, { type: "ordinal" }),
  };
}

let spoken = speechOf(language);

/** Words whatever is drawn from now on in one of the page's `languages`. @param {string} code */
export function speak(code) {
  if (code === spoken.code) return;
  spoken = speechOf(code);
  document.documentElement.lang = code;
}

/** Returns some words in each of the page's languages. @param {() => string} word */
export function inEachLanguage(word) {
  const before = spoken;
  const each = languages.map((code) => {
    spoken = speechOf(code);
    return { language: code, words: word() };
  });
  spoken = before;
  return each;
}

export const dateLocale = () => spoken.dates;

/** @param {string} text @param {Json} values */
const filled = (text, values) => text.replace(/%\((\w+)\)s/g, (_all, name) => values[name] ?? "");

/** @param {string} text @param {Json} [values] */
export const _ = (text, values = {}) => filled(spoken.catalogue().gettext(text), values);

/**
 * For words that mean several things in English, such as "Break".
 * @param {string} context @param {string} text @param {Json} [values]
 */
export const pgettext = (context, text, values = {}) => filled(spoken.catalogue().pgettext(context, text), values);

/** @param {string} one @param {string} many @param {number} count @param {Json} [values] */
export const ngettext = (one, many, count, values = {}) =>
  filled(spoken.catalogue().ngettext(one, many, count), { count: number(count), ...values });

const plain = new Intl.NumberFormat(facts.locale);
const decimalMark = plain.formatToParts(1.5).find((part) => part.type === "decimal")?.value ?? ".";
/** Many keypads have only a point, so it also marks decimals wherever it does not mark thousands, as in French. */
const decimalMarks = plain.format(1_000_000).includes(".") ? decimalMark : new RegExp(`[.${decimalMark}]`);
export const alphabet = new Intl.Collator(language);

/** @param {number} value */
export const number = (value) => plain.format(value);

/** @param {number} amount In minor units. @param {string} [currency] @param {number} [digits] */
export function money(amount, currency = facts.currency, digits = facts.digits) {
  const shown = amount % 10 ** digits ? digits : 0;
  const style = { minimumFractionDigits: shown, maximumFractionDigits: shown };
  // As a string it stays exact, where a division would round.
  const value = /** @type {number} */ (/** @type {unknown} */ (`${amount}e-${digits}`));
  return new Intl.NumberFormat(facts.locale, { style: "currency", currency, ...style }).format(value);
}

/** Returns an amount in minor units as a person would type it. @param {number} amount @param {number} digits */
export function typed(amount, digits) {
  const text = String(Math.abs(amount)).padStart(digits + 1, "0");
  const whole = text.slice(0, text.length - digits);
  const part = text.slice(text.length - digits);
  return (amount < 0 ? "-" : "") + (Number(part) ? whole + decimalMark + part : whole);
}

/**
 * Reads a typed amount, or returns null. A thousands mark out of place is refused, so "12,50" is not read as 1250.
 * @param {string} text @param {number} digits @returns {number | null} In minor units.
 */
export function parse(text, digits) {
  const endsLikeCents = /\.\d{1,2}$/.test(text.trim()); // and so not like "1.250"
  const [whole, part = "", ...more] = text.trim().split(endsLikeCents ? decimalMarks : decimalMark);
  if (more.length || part.length > digits || !/^\d*$/.test(part)) return null;
  if (!/^[-+]?(\d+|\d{1,3}([\s.,'’]\d{2,3})*[\s.,'’]\d{3})$/.test(whole)) return null;
  const value = Number(whole.replace(/[^\d-]/g, "") + part.padEnd(digits, "0"));
  return Number.isSafeInteger(value) ? value : null;
}

/** @param {number} place */
export function ordinal(place) {
  const n = { n: number(place) };
  /** @type {Record<string, string>} */
  // Translators: a finishing place such as 1st, 2nd, 3rd or 4th. A language uses only those that its rules call for.
  const forms = { one: _("%(n)sst", n), two: _("%(n)snd", n), few: _("%(n)srd", n) };
  return forms[spoken.places.select(place)] ?? _("%(n)sth", n);
}

/** @param {{from: number, to: number}} band */
export const placesIn = ({ from, to }) => (from === to ? ordinal(from) : `${number(from)}–${ordinal(to)}`);

/** @param {{name: string}} one @param {{name: string}} other */
export const byName = (one, other) => alphabet.compare(one.name, other.name);

/** @param {(string | number)[]} things */
export const listed = (things) => new Intl.ListFormat(spoken.code).format(things.map(String));

/** @param {(string | false | 0 | null | undefined)[]} parts Blank ones are left out. */
export const joined = (parts) => parts.filter(Boolean).join(" · ");

/**
 * Writes an instant in the venue's time zone, wherever the browser is.
 * @param {string | number} instant @param {Intl.DateTimeFormatOptions} parts @param {string} [locale]
 */
export function inTheVenue(instant, parts, locale = dateLocale()) {
  try {
    return new Date(instant).toLocaleString(locale, { ...parts, timeZone: facts.time_zone });
  } catch {
    return new Date(instant).toLocaleString(locale, parts); // an old browser lacks a renamed zone, such as Europe/Kyiv
  }
}

/** @param {string | number} instant */
export const timeOfDay = (instant) => inTheVenue(instant, { timeStyle: "short" });

/** @param {string} instant */
export const dateOf = (instant) => inTheVenue(instant, { dateStyle: "medium" });

/** @param {string} instant */
export const dayAndTime = (instant) => inTheVenue(instant, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} instant */
export const toTheSecond = (instant) => inTheVenue(instant, { dateStyle: "medium", timeStyle: "medium" });

/** Plain spellings of the letters and marks that Unicode does not split into a base letter and an accent. */
const PLAIN = new Map([
  ...[..."łøđðıħŧŋĸəɛɔɓɗƙς’‘ʼʻ‐–"].map((own, i) => /** @type {const} */ ([own, "loddihtnkeeobdkσ''''--"[i]])),
  ...Object.entries({ ß: "ss", æ: "ae", œ: "oe", þ: "th" }),
]);

/** Returns the text without case or accents, for search. The server's `folded` must agree. @param {string} text */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => PLAIN.get(letter) ?? letter);

/** @param {number} chips */
export const inChips = (chips) => ngettext("%(count)s chip", "%(count)s chips", chips);

/** @param {{table: number, seat: number | null}} place */
export const seatAt = (place) =>
  place.seat ? _("Table %(table)s, seat %(seat)s", place) : _("Table %(table)s", place);

/** @param {string} status An entry's or a tournament's. @returns {string} */
export const statusOf = (status) =>
  ({
    playing: _("Playing"),
    alternate: _("Alternate"),
    bagged: _("Bagged"),
    out: _("Out"),
    registering: _("Registering"),
    running: _("Running"),
    finished: _("Finished"),
    cancelled: _("Cancelled"),
  })[status] ?? status;

/** @param {string} status A tournament's. */
export const isOver = (status) => status === "finished" || status === "cancelled";

/** @param {string} bar Why a player on file may not enter. */
export const barOf = (bar) => (bar === "barred" ? _("Barred") : _("Self-excluded"));

/** What a big screen can show of an event, as choices. @returns {[string, string][]} */
export const screenViews = () => [
  ["clock", _("Clock")],
  ["seats", _("Seat map")],
  ["list", _("Seats by name")],
  ["prizes", _("Prizes")],
  ["leaders", _("Chip leaders")],
  ...(facts.has_leagues ? [/** @type {[string, string]} */ (["league", _("League standings")])] : []),
  ["rotate", _("Each in turn")],
];
