// What importing a list would do: the counts, the doubts to settle, and the changes. Long groups are drawn in part.

import { button, facts, h, stat, write } from "../../../lib/ui/dom.js";
import { _, barOf, joined, ngettext, number } from "../../../lib/words.js";
import { lastDay } from "../exclusion.js";

/** @typedef {import("./lists.js").Row} Row */
/** @typedef {"members" | "exclusions"} Kind */

const PAGE = 20;
const DOUBTS = {
  other_name: _("The card is on file under another name"),
  birth_date: _("The birth date on file is different"),
  several: _("Several have this name"),
  name_only: _("Only the name matches, so it may be someone else"),
};

/** @param {string} field @param {string | boolean} value */
function worded(field, value) {
  if (typeof value === "boolean") return value ? _("Yes") : _("No");
  if (field === "barred") return barOf(value);
  return field === "birth_date" || field === "until" ? lastDay(value) : value;
}

/** @param {api.ChangeView} change @param {Kind} kind */
function changeLine({ field, was, becomes }, kind) {
  const none = field === "until" ? _("For life") : _("None");
  const now = becomes === null ? none : worded(field, becomes);
  const label = facts.meanings[kind][field];
  return h("p.quiet", `${label}: `, was !== null && `${worded(field, was)} → `, h("b", now));
}

/** @param {{name: string, card?: string | null, birth_date?: string | null, last_event?: string | null}} person */
const described = ({ name, card, birth_date: born, last_event: event }) =>
  joined([
    name,
    card && _("Card %(card)s", { card }),
    born && _("Born %(day)s", { day: lastDay(born) }),
    event && _("Last in %(event)s", { event }),
  ]);

/** Returns the rest of what was read of a row. @param {api.FileMemberView} member */
function detailsOf({ nickname, country, email, phone, address, consent, barred, until, reason }) {
  if (!barred) return joined([nickname, country, email, phone, address, consent === false && _("Anonymous in public")]);
  return joined([barOf(barred), until ? _("Until %(day)s", { day: lastDay(until) }) : _("For life"), reason]);
}

/** @param {Row} row */
const listedAs = ({ member }) => [h("b", described(member)), h("p.quiet", detailsOf(member))];

/** @param {Row} row @param {Kind} kind @param {() => void} changed */
function doubt(row, kind, changed) {
  const matches = row.matches ?? [];
  const anew = kind === "members" ? _("A new player") : _("Someone else: exclude a new record");
  /** @type {[Row["answer"], string][]} */
  const answers = [
    ["leave_out", _("Leave out")],
    ["new", row.card_taken ? _("%(answer)s, without this card", { answer: anew }) : anew],
    ...matches.map((one) => /** @type {[number, string]} */ ([one.player, _("Is %(who)s", { who: described(one) })])),
  ];
  const options = answers.map(([answer, label]) => h("option", { selected: answer === row.answer }, label));
  const select = /** @type {HTMLSelectElement} */ (h("select", { "aria-label": described(row.member) }, options));
  const effects = h("div");
  const showEffects = () => {
    const chosen = matches.find((one) => one.player === row.answer);
    effects.replaceChildren(...(chosen?.changes ?? []).map((change) => changeLine(change, kind)));
  };
  select.addEventListener("change", () => {
    row.answer = answers[select.selectedIndex][0];
    showEffects();
    changed();
  });
  showEffects();
  const onFile = matches.map((one) => h("p.quiet", _("On file: %(who)s", { who: described(one) })));
  return h(".doubt", h("div", listedAs(row), onFile), h("div", select, effects));
}

/**
 * Returns a group that opens to its first rows.
 * @param {string} title @param {Row[]} rows @param {(row: Row) => HTMLElement} draw @param {boolean} open
 * @param {(redraw: () => void) => Child} [above]
 */
function group(title, rows, draw, open, above) {
  const drawn = h("div");
  const more = button(_("Show more"), () => showUpTo(drawn.children.length + 5 * PAGE));
  /** @param {number} count */
  function showUpTo(count) {
    drawn.append(...rows.slice(drawn.children.length, count).map(draw));
    more.hidden = count >= rows.length;
  }
  function redraw() {
    const count = drawn.children.length;
    drawn.replaceChildren();
    showUpTo(count);
  }
  showUpTo(PAGE);
  const summary = h("summary", `${title} (${number(rows.length)})`);
  return rows.length > 0 && h(above ? "details.doubts" : "details", { open }, summary, above?.(redraw), drawn, more);
}

/** @param {string} title @param {Row[]} rows @param {Kind} kind @param {() => void} changed */
function doubtGroup(title, rows, kind, changed) {
  /** @type {[string, (row: Row) => Row["answer"]][]} Nobody on file is changed or excluded but one at a time. */
  const forAll = [
    [_("All are new"), () => "new"],
    [_("Leave all out"), () => "leave_out"],
  ];
  /** @param {() => void} redraw */
  const together = (redraw) =>
    forAll.map(([label, answer]) =>
      button(label, () => {
        for (const row of rows) row.answer = answer(row);
        redraw();
        changed();
      }),
    );
  const draw = (/** @type {Row} */ row) => doubt(row, kind, changed);
  return group(title, rows, draw, true, (redraw) => rows.length > 1 && h(".row", together(redraw)));
}

/** @param {import("./lists.js").List} list Its rows' answers change in place. @param {Kind} kind */
export function preview({ rows, unreadable }, kind) {
  const those = (/** @type {string} */ outcome) => rows.filter((row) => row.outcome === outcome);
  const [fresh, changed, doubted] = [those("new"), those("changed"), rows.filter((row) => row.suggested)];
  const tally = h("p", { role: "status" });
  function count() {
    const [added, left] = ["new", "leave_out"].map((answer) => doubted.filter((row) => row.answer === answer).length);
    const counts = {
      added: number(fresh.length + added),
      changed: number(changed.length + doubted.length - added - left),
    };
    const leftOut = ngettext("%(count)s row in doubt is left out.", "%(count)s rows in doubt are left out.", left);
    write(tally, `${_("This adds %(added)s and changes %(changed)s.", counts)} ${left ? leftOut : ""}`.trim());
  }
  /** @param {Row} row */
  const change = ({ matches: [match] = [] }) =>
    h(
      ".doubt",
      h("b", described(match)),
      h(
        "div",
        match.changes.map((one) => changeLine(one, kind)),
      ),
    );
  count();
  return [
    h(
      ".figures",
      stat(_("New"), number(fresh.length)),
      stat(_("Changed"), number(changed.length)),
      stat(_("Unchanged"), number(those("unchanged").length)),
      stat(_("In doubt"), number(doubted.length)),
      stat(_("Unreadable"), number(unreadable)),
    ),
    tally,
    Object.entries(DOUBTS).map(([outcome, title]) => doubtGroup(title, those(outcome), kind, count)),
    group(_("On file, and changed"), changed, change, true),
    group(_("New"), fresh, (row) => h(".listed", listedAs(row)), changed.length + doubted.length === 0),
  ];
}
