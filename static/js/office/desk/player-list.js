// The desk's "Load a list…": the list is compared with the player file, and then registered.

import { post } from "../../lib/net/api.js";
import { here } from "../../lib/net/commands.js";
import { sale } from "../../lib/sales.js";
import { fill, h, table, write } from "../../lib/ui/dom.js";
import { warnOfCash } from "../../lib/warnings.js";
import { _, ngettext, number, seatAt } from "../../lib/words.js";
import { importing } from "../shared/importing.js";
import { scrolling } from "../shared/parts.js";
import { doubts, LEAVE_OUT, NEW } from "./doubts.js";

/** @typedef {import("./doubts.js").Question} Question */
/** @typedef {api.PlayerFileView & {questions: Question[]}} List */

const ROWS_SHOWN = 200;

/** @param {api.FilePlayerView[]} players @returns {Promise<Question[]>} */
async function questionsOn(players) {
  const reply = await post(`${here}/match-players`, { players: players.map(({ name, card }) => ({ name, card })) });
  return reply.questions.map((asked) => ({ ...asked, answer: asked.suggested }));
}

/** Returns a key that changes when the facts behind a question do. @param {Question} question */
const gist = ({ row, doubt, matches }) =>
  JSON.stringify([row, doubt, matches.map((m) => [m.player, m.barred, m.entered])]);

/** Returns the rows as they will be registered. @param {List} list */
function settled({ players, questions }) {
  const byRow = new Map(questions.map((question) => [question.row, question]));
  return players.flatMap(
    /** @returns {api.Entrant[]} */ (listed, row) => {
      const question = byRow.get(row);
      if (!question) return [listed];
      if (question.answer === LEAVE_OUT) return [];
      const card = question.card_taken ? null : listed.card;
      if (question.answer === NEW) return [{ ...listed, card }];
      const match = question.matches.find(({ player }) => player === question.answer);
      return [{ ...listed, player: match?.player, name: match?.name, card: match?.card ?? card, add_card: true }];
    },
  );
}

/** @param {List} list */
function preview(list) {
  const [count, rows] = [h("p", { role: "status" }), h(".stack")];
  const draw = () => {
    const going = settled(list);
    const left = list.players.length - going.length;
    const leftOut = left ? ngettext("%(count)s is left out.", "%(count)s are left out.", left) : "";
    write(count, `${ngettext("%(count)s player.", "%(count)s players.", going.length)} ${leftOut}`.trim());
    const cells = going
      .slice(0, ROWS_SHOWN)
      .map((p) => [
        p.name,
        p.card,
        p.table && seatAt({ table: p.table, seat: p.seat ?? null }),
        p.stack && number(p.stack),
      ]);
    fill(rows, going.length > 0 && scrolling(table([_("Name"), _("Card"), _("Seat"), `#${_("Stack")}`], cells)));
  };
  draw();
  return [doubts(list.players, list.questions, draw), count, rows];
}

/**
 * Returns a list with the answers already given about its players, so that mending one row does not undo them.
 * @param {List} list @param {List | null} before
 */
function withAnswers(list, before) {
  const key = (/** @type {List} */ { players }, /** @type {Question} */ question) =>
    JSON.stringify([players[question.row].name, players[question.row].card, gist({ ...question, row: 0 })]);
  /** Several rows may be alike, and each keeps its own answer. @type {Map<string, Question[]>} */
  const given = new Map();
  for (const question of before?.questions ?? []) {
    const about = key(/** @type {List} */ (before), question);
    given.set(about, [...(given.get(about) ?? []), question]);
  }
  for (const question of list.questions) question.answer = (given.get(key(list, question))?.shift() ?? question).answer;
  return list;
}

/** @param {() => string} tender */
export function loadAList(tender) {
  const shown = h(".stack");
  /** @type {List | null} */
  let last = null;

  /** Throws, and shows the list again, if someone has been barred or entered since the preview. @param {List} list */
  async function requireCurrent(list) {
    const before = new Map(list.questions.map((question) => [gist(question), question]));
    const now = await questionsOn(list.players);
    if (now.length === before.size && now.every((question) => before.has(gist(question)))) return;
    list.questions = now.map((question) => before.get(gist(question)) ?? question);
    fill(shown, preview(list));
    throw new Error(_("The player file or the entries have changed. Look at the list again."));
  }

  /** @param {List} list */
  async function register(list) {
    await requireCurrent(list);
    const players = settled(list);
    if (!players.length) throw new Error(_("Every row is left out, so there is nobody to register."));
    // With `skip_entered`, the server would skip a new player who has the same name as someone entered.
    const namesake = list.questions.some(({ answer, suggested }) => answer === NEW && suggested !== NEW);
    const body = { players, skip_entered: !namesake, tender: tender() };
    warnOfCash(await sale("entries", body));
  }

  importing({
    title: _("Load a player list"),
    kind: "players",
    submit: _("Register all"),
    complete: async (/** @type {api.PlayerFileView} */ read) => ({
      ...read,
      questions: await questionsOn(read.players),
    }),
    preview: (list, { sameFile }) => {
      last = withAnswers(list, sameFile ? last : null);
      fill(shown, preview(list));
      return shown;
    },
    apply: register,
  });
}
