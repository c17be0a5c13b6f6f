// Busting from the floor: one player, or several in one hand.

import { rankingStacks } from "../../lib/clock.js";
import { asksWhoWon } from "../../lib/knockouts.js";
import { act, command } from "../../lib/net/commands.js";
import { ask } from "../../lib/ui/dialogs.js";
import { _, alphabet, pgettext } from "../../lib/words.js";
import { asChoices, floor, letGo, seatOf } from "../state.js";

/** @param {Seat[]} seats @returns {Control} */
const winners = (seats) => ({ name: "by", label: _("Who won the hand?"), kind: "choices", choices: asChoices(seats) });

/** Asks which of the others at the table won this player's chips. @param {Seat & {table: number}} seat */
export const whoBeat = ({ table, entry }) =>
  winners(floor.tables.get(table)?.seats.filter((other) => other.entry !== entry) ?? []);

/** @param {number} entry */
export async function bust(entry) {
  const seat = seatOf(entry);
  if (!seat) return;
  const body = { players: [{ entry }], table: seat.table };
  if (!asksWhoWon(floor.data)) {
    if (await act("bust", body)) letGo();
    return;
  }
  const text = floor.data.knockouts
    ? _("With nobody ticked, the bounty waits on the to-do list.")
    : _("With nobody ticked, nobody gets the knockout. You can add it later.");
  ask(
    _("Bust %(name)s", seat),
    { text, controls: [whoBeat(seat)], submit: pgettext("verb", "Bust") },
    async ({ by }) => {
      await command("bust", { ...body, by: by.length ? by : null });
      letGo();
    },
  );
}

/** @param {Table} table */
export function bustSeveral(table) {
  /** @type {Control} */
  const who = { name: "out", label: _("Who went out?"), kind: "choices", choices: asChoices(table.seats) };
  ask(_("Several out in one hand"), { controls: [who], submit: _("Next") }, ({ out }) => {
    const seats = table.seats.filter((seat) => out.includes(seat.entry));
    if (!seats.length) throw new Error(_("Tick the players who went out."));
    const text = `${rankingStacks(floor.data)} ${_("With all left blank, they tie.")}`;
    /** @type {Control[]} */
    const controls = seats.map((seat) => ({ name: `e${seat.entry}`, label: seat.name, kind: "int" }));
    if (asksWhoWon(floor.data)) controls.push(winners(table.seats.filter((seat) => !seats.includes(seat))));
    ask(_("Starting stacks"), { text, controls, submit: pgettext("verb", "Bust") }, (values) =>
      command("bust", {
        players: seats.map(({ entry }) => ({ entry, stack: values[`e${entry}`] })),
        by: values.by?.length ? values.by : null,
        table: table.number,
      }),
    );
  });
}

/**
 * Asks who wins a player's bounty. `number` is the player's table, which may have broken since.
 * @param {number} entry @param {string} name @param {number | null} number
 */
export function awardBounty(entry, name, number) {
  const others = [...floor.names.values()].filter((other) => other.id !== entry);
  others.sort((a, b) => alphabet.compare(a.words, b.words));
  /** @type {Control} */
  const anyone = { name: "other", label: _("Or someone no longer at the table"), kind: "choice" };
  anyone.choices = [[null, ""], ...others.map((other) => /** @type {[number, string]} */ ([other.id, other.name]))];
  const controls = [winners(floor.tables.get(number ?? 0)?.seats ?? []), anyone];
  ask(_("The bounty on %(name)s", { name }), { controls, submit: _("Award") }, ({ by, other }) => {
    if (!by.length && !other) throw new Error(_("Choose who won the hand."));
    return command("award-bounty", { entry, by: other ? [...by, other] : by });
  });
}
