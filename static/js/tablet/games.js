// The tablet in a level that names its games: what is being played, what comes next, and the dealer's choice.

import { readClock } from "../lib/clock.js";
import { askForTheGame } from "../lib/game-dialog.js";
import { following, isChosen, lengthOf, seatedIn, turnInWords } from "../lib/rotation.js";
import { forcedBetsOf, gameName, isStud, leadingStakes, stakesOf } from "../lib/stakes.js";
import { buttons, dialog } from "../lib/ui/dialogs.js";
import { facts, h } from "../lib/ui/dom.js";
import { _, number } from "../lib/words.js";
import { games, levelJustEnded, present, queue, tablet, tapHere } from "./state.js";

/** @typedef {import("../lib/rotation.js").Turn} Turn */

/** @param {string | undefined} game */
export const stakesIn = (game) =>
  tablet.view ? readClock(tablet.view.tournament).blinds.games?.find((row) => row.game === game) : undefined;

/** Returns the stakes of the hand in progress. A hand that runs into a new level keeps its own. */
export function stakesInPlay() {
  const game = games().turns.last?.game;
  return levelJustEnded()?.games?.find((row) => row.game === game) ?? stakesIn(game);
}

/**
 * Returns the heading's game and stakes: those of the hand in progress, or else of the next.
 * @param {Level} level @returns {[string, import("../lib/stakes.js").Stakes]}
 */
export function headline(level) {
  const { turns, next } = games();
  const playing = stakesInPlay();
  if (turns.last && playing) return [turnInWords(turns.last), playing];
  if (choiceIsDue()) return [_("Dealer's choice"), leadingStakes(level)];
  return [next ? turnInWords(next) : "", stakesIn(next?.game) ?? level];
}

/**
 * Returns the hand whose discs lie on the felt. Waiting taps can move a frozen button, and go into or out of stud.
 * The old discs would then mislead, so there are none unless the tablet had been told the new ones.
 * @param {api.TabletView} view @returns {Hand | null}
 */
export function handOnTheFelt(view) {
  let [hand, stud] = [view.last, isStud(view.last?.game)];
  for (const { tournament, withdrawn, command, body, now } of queue.taps) {
    if (withdrawn || tournament !== view.tournament.id) continue;
    if (command === "set-button" && body.button) [hand, stud] = [frozenAt(body.button), true];
    else if (now?.turns && isStud(now.turns.last?.game) !== stud) {
      [hand, stud] = [/** @type {Hand | undefined} */ (body.shown) ?? null, !stud]; // `deal` sends the whole view
    }
  }
  return hand;
}

/** @param {number} button @returns {Hand} */
const frozenAt = (button) => ({
  button,
  small_blind_seat: null,
  small_blinds: [],
  big_blinds: [],
  dealt_in: seatedIn(present()),
  reasons: [{ kind: "button_frozen", seats: [button], text: "" }],
  game: null,
  button_ante: null,
});

/** @param {string | null | undefined} game @returns {string} */
export function whoBringsIn(game) {
  const card = game && facts.games[game].brings_in;
  if (!card) return "";
  return card === "highest" ? _("The highest card brings in.") : _("The lowest card brings in.");
}

/** Whether the next hand waits for a player to choose its game. */
export function choiceIsDue() {
  const { rotation, turns, next } = games();
  return isChosen(rotation) && next?.hand === 1 && turns.stated?.game !== next.game;
}

/** Returns the lines that announce the next hand's game. @param {Turn} next */
export function announcement(next) {
  const { rotation, turns } = games();
  if (choiceIsDue()) return h("p.game.new", chooses(next));
  const row = stakesIn(next.game);
  const changes = JSON.stringify(stakesInPlay()) !== JSON.stringify(row);
  const most = facts.games[next.game].most_players;
  const then = next.of && !isChosen(rotation) && gameName(following(rotation, next.game));
  return [
    h(
      "p.game",
      { class: changes && "new" },
      h("span", turnInWords(next)),
      then && h("small", _("then %(game)s", { game: then })),
    ),
    changes && turns.last && row && h("p.stakes", h("b", stakesOf(row)), h("span", forcedBetsOf(row))),
    present().length > most && h("p.reason", _("This game is dealt to %(most)s at most.", { most: number(most) })),
  ];
}

/** @param {Turn} turn @returns {string} */
function chooses({ chooser }) {
  const seat = present().find((taken) => taken.seat === chooser);
  return seat ? _("Seat %(seat)s, %(name)s, chooses the game", seat) : _("Choose the game");
}

/** @param {import("../lib/game-dialog.js").Statement} statement */
function state(statement) {
  const { rotation, turns } = games();
  const { in_progress: now, game, hand, chooser } = statement;
  const players = ((now || hand > 1) && turns.last?.players) || 0;
  const seated = players || seatedIn(present()).length;
  const turn = { game, hand, chooser, players: now ? seated : players, of: lengthOf(rotation, seated) };
  if (turn.of && hand > turn.of) {
    throw new Error(_("The last hand of %(game)s is hand %(of)s.", { game: gameName(game), of: turn.of }));
  }
  const after = now ? { last: turn, stated: null } : { last: turns.last, stated: turn };
  tapHere("set-game", statement, turnInWords(turn), { was: { turns }, now: { turns: after } });
}

export function choose() {
  const { rotation, next } = games();
  if (!next) return;
  /** @type {[string, () => void][]} */
  const choices = rotation.games.map((game) => [
    gameName(game),
    () => state({ game, hand: 1, in_progress: false, chooser: next.chooser }),
  ]);
  dialog(chooses(next), (close) => h(".menu", buttons(choices, close)), "wide");
}

export function correct() {
  const { rotation, turns, next } = games();
  const playing = stakesIn(turns.last?.game) ? turns.last : null;
  if (next) askForTheGame(_("Change or correct the game"), { rotation, playing, next, seats: present() }, state);
}
