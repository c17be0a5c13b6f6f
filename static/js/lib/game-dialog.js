// The form in which a dealer or the floor changes a table's game, or corrects it and its count.

import { isChosen, lengthOf } from "./rotation.js";
import { gameName } from "./stakes.js";
import { ask } from "./ui/dialogs.js";
import { _ } from "./words.js";

/** @typedef {import("./rotation.js").Turn} Turn */
/** @typedef {{game: string, hand: number, in_progress: boolean, chooser: number | null}} Statement */

/** @param {string[]} games @returns {[string, string][]} */
export const gameChoices = (games) => games.map((game) => [game, gameName(game)]);

/**
 * @param {string} title
 * @param {object} table
 * @param {import("./rotation.js").Rotation} table.rotation
 * @param {Turn | null} table.playing
 * @param {Turn} table.next
 * @param {Seat[]} table.seats
 * @param {(statement: Statement) => unknown} run
 */
export function askForTheGame(title, { rotation, playing, next, seats }, run) {
  // With no count to go wrong, the usual reason to come here is to change the game.
  const first = playing && (playing.of || playing === next) ? playing : next;
  const length = Math.max(first.of ?? 0, lengthOf(rotation, seats.length) ?? 0);
  const hands = Array.from({ length }, (_each, i) => i + 1);
  const choosers = seats.map(({ seat }) => seat);
  /** @type {(false | null | Control)[]} */
  const wanted = [
    playing && {
      name: "in_progress",
      label: _("For"),
      kind: "choice",
      choices: [
        [true, _("The hand being played")],
        [false, _("The next hand")],
      ],
      value: first === playing,
    },
    { name: "game", label: _("Game"), kind: "choice", choices: gameChoices(rotation.games), value: first.game },
    length > 0 && {
      name: "hand",
      label: _("Its hand number"),
      kind: "choice",
      choices: hands.map((hand) => [hand, String(hand)]),
      value: first.hand,
    },
    isChosen(rotation) && {
      name: "chooser",
      label: _("Chosen by"),
      kind: "choice",
      choices: seats.map(({ seat, name }) => [seat, `${seat}  ${name}`]),
      value: first.chooser,
    },
  ];
  const controls = wanted.flatMap((control) => control || []);
  const asking = ask(title, { controls, submit: _("Set the game") }, (values) =>
    run({ hand: 1, in_progress: false, chooser: null, game: first.game, ...values }),
  );
  const list = (/** @type {string} */ name) =>
    /** @type {HTMLSelectElement | null} */ (asking.querySelector(`[name=${name}]`));
  /** @param {string} name @param {number} index */
  const pick = (name, index) => Object.assign(list(name) ?? {}, { selectedIndex: Math.max(0, index) });
  let edited = false;
  asking.addEventListener("change", ({ target }) => {
    const turn = playing && !list("in_progress")?.selectedIndex ? playing : next;
    if (target === list("in_progress")) {
      if (edited) return;
      pick("game", rotation.games.indexOf(turn.game));
      pick("hand", turn.hand - 1);
      pick("chooser", choosers.indexOf(turn.chooser ?? 0));
    } else {
      if (target === list("game") && !edited) pick("hand", 0);
      edited = true;
    }
  });
}
