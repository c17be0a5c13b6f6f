// The desk's "Load a list…": the list is compared with the player file, and then registered.

import { post } from "../../lib/net/api.js";
import { here } from "../../lib/net/commands.js";
import { sale } from "../../lib/sales.js";
import { fill, h, input, table, write } from "../../lib/ui/dom.js";
import { _, ngettext, number, seatAt } from "../../lib/words.js";
import { importing } from "../shared/importing.js";
import { scrolling } from "../shared/parts.js";
import { doubts, LEAVE_OUT, NEW } from "./doubts.js";

/** @typedef {import("./doubts.js").Question} Question */
/** @typedef {api.PlayerFileView & {questions: Question[], firstIsHeadings?: boolean}} List */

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
function settled({ players, questions, firstIsHeadings }) {
  const byRow = new Map(questions.map((question) => [question.row, question]));
  return players.flatMap(
    /** @returns {api.Entrant[]} */ (listed, row) => {
      if (row === 0 && firstIsHeadings) return [];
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
  return [headingsTick(list, draw), doubts(list.players, list.questions, draw), count, rows];
}

/**
 * Returns a tick box that leaves out the first row, for a file whose headings or title the server did not know.
 * @param {List} list @param {() => void} changed
 */
function headingsTick(list, changed) {
  if (list.players.length < 2 || list.columns.some((column) => column.heading)) return null;
  const box = input({ type: "checkbox", checked: Boolean(list.firstIsHeadings) });
  box.addEventListener("change", () => {
    list.firstIsHeadings = box.checked;
    changed();
  });
  return h("label.tick", box, _("“%(name)s” is a heading, not a player", list.players[0]));
}

/** @param {() => string} tender */
export function loadAList(tender) {
  const shown = h(".stack");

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
    await sale("entries", body);
  }

  importing({
    title: _("Load a player list"),
    kind: "players",
    submit: _("Register all"),
    complete: async (/** @type {api.PlayerFileView} */ read) => ({
      ...read,
      questions: await questionsOn(read.players),
    }),
    preview: (list) => {
      fill(shown, preview(list));
      return shown;
    },
    apply: register,
  });
}
