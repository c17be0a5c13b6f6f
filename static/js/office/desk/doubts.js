// The rows of a player list that are in doubt, by kind, each with the desk's answer.

import { button, h } from "../../lib/ui/dom.js";
import { _, barOf, joined, number } from "../../lib/words.js";

/** @typedef {{player: number, name: string, card: string | null, barred: string, entered: boolean, last_event: string | null}} Match */
/** @typedef {number | string} Answer A record, NEW or LEAVE_OUT. */
/** @typedef {{row: number, doubt: string, matches: Match[], may_be_new: boolean, card_taken: boolean, suggested: Answer, answer: Answer}} Question */

export const [NEW, LEAVE_OUT] = ["new", "leave_out"];
const PAGE = 25;

/** The gravest first. Those that usually need no answer start folded. */
const KINDS = [
  { doubt: "barred", title: _("May be barred or self-excluded"), open: true },
  { doubt: "other_name", title: _("The card is on file under another name"), open: true },
  { doubt: "twice", title: _("In the list twice"), open: true },
  { doubt: "several", title: _("Several on file have this name"), open: true },
  { doubt: "similar", title: _("A like name is on file"), open: true },
  { doubt: "on_file", title: _("Found on file by name"), open: false },
  { doubt: "entered", title: _("Entered already"), open: false },
];

/** @param {Match} match */
const described = ({ name, card, last_event: event }) =>
  joined([name, !!card && _("Card %(card)s", { card }), !!event && _("Last in %(event)s", { event })]);

/** @param {Match} match */
function onFile(match) {
  const note = match.barred ? h("span.pill.grave", barOf(match.barred)) : match.entered && h("span.pill", _("Entered"));
  return h("p.quiet", _("On file: %(who)s", { who: described(match) }), " ", note);
}

/** @param {Question} question @returns {[Answer, string][]} */
function answersTo({ matches, may_be_new, card_taken }) {
  /** @type {[Answer, string][]} */
  const answers = matches
    .filter((match) => !match.barred && !match.entered)
    .map((match) => [match.player, _("Is %(who)s", { who: described(match) })]);
  if (may_be_new) answers.push([NEW, card_taken ? _("A new player, without this card") : _("A new player")]);
  return [[LEAVE_OUT, _("Leave out")], ...answers];
}

/** @param {Json} listed @param {Question} question @param {() => void} changed */
function doubt(listed, question, changed) {
  const who = joined([listed.name, listed.card && _("Card %(card)s", listed)]);
  const answers = answersTo(question);
  const select = /** @type {HTMLSelectElement} */ (
    h(
      "select",
      { "aria-label": who, disabled: answers.length === 1 },
      answers.map(([answer, label]) => h("option", { selected: answer === question.answer }, label)),
    )
  );
  select.addEventListener("change", () => {
    question.answer = answers[select.selectedIndex][0];
    changed();
  });
  return h(".doubt", h("div", h("b", who), question.matches.map(onFile)), select);
}

/** @param {typeof KINDS[0]} kind @param {Json[]} players @param {Question[]} questions @param {() => void} changed */
function group(kind, players, questions, changed) {
  const rows = h("div");
  const more = button(_("Show more"), () => showUpTo(rows.children.length + 4 * PAGE));
  /** @param {number} count */
  function showUpTo(count) {
    rows.append(...questions.slice(rows.children.length, count).map((q) => doubt(players[q.row], q, changed)));
    more.hidden = count >= questions.length;
  }
  /** @param {string} label @param {(question: Question) => Answer} answer */
  const forAll = (label, answer) =>
    button(label, () => {
      for (const question of questions) question.answer = answer(question);
      const count = rows.children.length;
      rows.replaceChildren();
      showUpTo(count);
      changed();
    });
  showUpTo(PAGE);
  // Someone who may be barred is let in one at a time, or not at all.
  const together = kind.doubt !== "barred" && questions.filter((q) => q.may_be_new).length > 1;
  return h(
    "details.doubts",
    {
      open: kind.open || (kind.doubt === "on_file" && questions.length <= 5),
      class: kind.doubt === "barred" && "grave",
    },
    h("summary", `${kind.title} (${number(questions.length)})`),
    together &&
      h(
        ".row",
        forAll(_("All are new players"), (q) => (q.may_be_new ? NEW : LEAVE_OUT)),
        forAll(_("All as suggested"), (q) => q.suggested),
      ),
    rows,
    more,
  );
}

/** @param {Json[]} players @param {Question[]} questions Their answers change in place. @param {() => void} changed */
export const doubts = (players, questions, changed) =>
  KINDS.map((kind) => {
    const own = questions.filter((question) => question.doubt === kind.doubt);
    return own.length > 0 && group(kind, players, own, changed);
  });
