// The floor's actions in a mixed game.

import { isTracked } from "../../lib/clock.js";
import { askForTheGame, gameChoices } from "../../lib/game-dialog.js";
import { command } from "../../lib/net/commands.js";
import { nextTurn, rotationOf, seatedIn, turnInProgress, turnsOf } from "../../lib/rotation.js";
import { ask } from "../../lib/ui/dialogs.js";
import { _ } from "../../lib/words.js";
import { floor, played } from "../state.js";

export const gamesToChooseFrom = () => floor.data.status === "running" && rotationOf(floor.data).games.length > 1;

/** @param {Table} table */
export const gameAt = (table) => turnInProgress(table, floor.data, isTracked(table, played()));

/** @param {Table} table */
export function setGame(table) {
  const rotation = rotationOf(floor.data);
  const [now, next] = [gameAt(table), nextTurn(rotation, turnsOf(table), seatedIn(table.seats))];
  if (!next) return;
  const playing = now && rotation.games.includes(now.game) ? now : null;
  askForTheGame(_("Table %(number)s: the game", table), { rotation, playing, next, seats: table.seats }, (statement) =>
    command("set-game", { table: table.number, ...statement }),
  );
}

export function setEveryGame() {
  const text = _("Every table deals it from its next hand, and counts from 1.");
  const choices = gameChoices(rotationOf(floor.data).games);
  /** @type {Control[]} */
  const controls = [{ name: "game", label: _("Game"), kind: "choice", choices, required: true }];
  ask(_("Change every table's game"), { text, controls, submit: _("Set the game") }, (values) =>
    command("set-game", values),
  );
}

/** @param {Table} table @param {[number, string][]} choices Its seats. */
export function setFrozenButton(table, choices) {
  const text = _("The blinds resume from here after the stud games.");
  const value = (table.last?.big_blinds.length === 0 ? table.last : table.next)?.button;
  /** @type {Control[]} */
  const controls = [{ name: "button", label: _("Button"), kind: "choice", choices, value }];
  ask(_("Table %(number)s: the frozen button", table), { text, controls, submit: _("Set the button") }, (values) =>
    command("set-button", { table: table.number, ...values }),
  );
}
