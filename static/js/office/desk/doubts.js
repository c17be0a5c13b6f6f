// The rows of a player list that may be someone on file. They are grouped by the kind of doubt, for the desk to answer.

import { button, h } from "../../lib/ui/dom.js";
import { _, barOf, joined, number } from "../../lib/words.js";

/** @typedef {api.QuestionView["suggested"]} Answer The id of a player on file, NEW or LEAVE_OUT. */
/** @typedef {api.QuestionView & {answer: Answer}} Question */

export const NEW = "new";
export const LEAVE_OUT = "leave_out";
const PAGE = 25;

/** The kinds of doubt, most serious first. Those that usually need no answer start collapsed. */
const KINDS = [
  { doubt: "barred", title: _("May be barred or self-excluded"), open: true },
  { doubt: "other_name", title: _("The card is on file under another name"), open: true },
  { doubt: "twice", title: _("In the list twice"), open: true },
  { doubt: "several", title: _("Several on file have this name"), open: true },
  { doubt: "similar", title: _("A like name is on file"), open: true },
  { doubt: "on_file", title: _("Found on file by name"), open: false },
  { doubt: "entered", title: _("Entered already"), open: false },
];

/** @param {api.MatchView} match */
const described = ({ name, card, last_event: event }) =>
  joined([name, !!card && _("Card %(card)s", { card }), !!event && _("Last in %(event)s", { event })]);

/** @param {api.MatchView} match */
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

/** @param {api.FilePlayerView} listed @param {Question} question @param {() => void} changed */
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

/**
 * @param {typeof KINDS[0]} kind @param {api.FilePlayerView[]} players @param {Question[]} questions
 * @param {() => void} changed
 */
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
  // Players who may be barred get no button that answers for all, so that each is looked at.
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

/**
 * @param {api.FilePlayerView[]} players @param {Question[]} questions Their answers change in place.
 * @param {() => void} changed
 */
export const doubts = (players, questions, changed) =>
  KINDS.map((kind) => {
    const own = questions.filter((question) => question.doubt === kind.doubt);
    return own.length > 0 && group(kind, players, own, changed);
  });
