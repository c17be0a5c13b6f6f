// A deal: ICM, chips and agreed amounts side by side, before one is recorded.

import { get, post, sentenceOf } from "../../lib/net/api.js";
import { command, here } from "../../lib/net/commands.js";
import { ask, confirm } from "../../lib/ui/dialogs.js";
import { button, facts, h, input, write } from "../../lib/ui/dom.js";
import { figureIn } from "../../lib/ui/forms.js";
import { _, money, number, parse, pgettext, typed } from "../../lib/words.js";
import { askBeforeEscape, folding } from "../shared/parts.js";
import { byPlace, paidSoFar } from "./ladder.js";

const MOST_PLAYERS = 100;

/** @param {api.MoneyView} accounts @param {Floor} floor */
export async function deal(accounts, floor) {
  if (floor.players_left > MOST_PLAYERS)
    throw new Error(_("A deal takes up to %(most)s players.", { most: MOST_PLAYERS }));
  const left = (await get(`${here}/entries`)).entries.filter((entry) => entry.status !== "out");
  const prizes = byPlace(accounts.ladder).slice(0, left.length);
  const atStake = prizes.reduce((sum, prize) => sum + prize, 0);
  const stacks = left.map((entry) =>
    input({ value: entry.stack, inputmode: "numeric", "aria-label": _("Stack of %(name)s", entry) }),
  );
  const agreed = left.map((entry) => input({ inputmode: "decimal", "aria-label": _("Agreed for %(name)s", entry) }));
  const toPlayFor = input({ value: "0", inputmode: "decimal" });
  const ways = /** @type {const} */ (["icm", "chip-chop"]).map((tool) => ({
    tool,
    cells: left.map(() => h("span")),
    amounts: /** @type {number[]} */ ([]),
  }));
  const [remark, sum, chips] = [h("p.quiet"), h("p", { role: "status" }), h("p", { role: "status" })];
  const kept = () => parse(toPlayFor.value || "0", facts.digits) ?? 0;
  let asked = 0;

  function addUp() {
    const total = agreed.reduce((all, box) => all + (parse(box.value, facts.digits) ?? 0), kept());
    write(sum, _("Agreed so far: %(total)s of %(all)s.", { total: money(total), all: money(atStake) }));
  }

  /**
   * Says whether the stacks add up to the chips in play. They come from the last count, which may be hours old.
   * @param {(number | null)[]} counts
   */
  function checkChips(counts) {
    const total = counts.reduce((/** @type {number} */ all, count) => all + (count ?? 0), 0);
    const sums = { total: number(total), all: number(floor.chips_in_play) };
    const wrong = counts.every(Boolean) && total !== floor.chips_in_play;
    chips.className = wrong ? "problem" : "quiet";
    write(
      chips,
      wrong
        ? _("The stacks add up to %(total)s, but %(all)s chips are in play. Count them again before you compare.", sums)
        : _("The stacks add up to %(total)s of the %(all)s chips in play.", sums),
    );
  }

  async function compare() {
    const [turn, counts] = [++asked, stacks.map((box) => parse(box.value, 0))];
    checkChips(counts);
    const body = { stacks: counts, prizes, to_play_for: kept(), payout_unit: floor.settings.payout_unit };
    const replies = counts.every(Boolean)
      ? await Promise.allSettled(ways.map(({ tool }) => post(`/tools/${tool}`, body)))
      : [];
    if (turn !== asked) return;
    ways.forEach((way, i) => {
      const reply = replies[i];
      way.amounts = reply?.status === "fulfilled" ? reply.value.amounts : [];
      for (const [player, cell] of way.cells.entries())
        write(cell, way.amounts.length ? money(way.amounts[player]) : "–");
    });
    const refused = replies.find((reply) => reply.status === "rejected");
    const tooMuch = ways[1].amounts.some((amount) => amount > prizes[0])
      ? _("By chips, the leader gets more than first prize.")
      : "";
    write(remark, !replies.length ? _("Give every stack to compare.") : refused ? sentenceOf(refused.reason) : tooMuch);
    addUp();
  }

  /** @param {(typeof ways)[0]} way */
  const use = (way) => () => {
    for (const [player, amount] of way.amounts.entries()) agreed[player].value = typed(amount, facts.digits);
    agreed[0].dispatchEvent(new Event("input", { bubbles: true }));
  };
  for (const box of [...stacks, toPlayFor]) box.addEventListener("input", compare);
  for (const box of agreed) box.addEventListener("input", addUp);
  const rows = left.map((entry, i) => [entry.name, stacks[i], ways[0].cells[i], ways[1].cells[i], agreed[i]]);
  const layout = [
    h(".fields.narrow", h("label.field", _("Left to play for"), toPlayFor)),
    folding([_("Player"), _("Stack"), `#${_("ICM")}`, `#${_("By chips")}`, _("Agreed")], rows),
    chips,
    remark,
    h(
      ".row",
      button(_("Take the ICM amounts"), use(ways[0])),
      button(_("Take the amounts by chips"), use(ways[1])),
      sum,
    ),
  ];
  compare();
  const asking = ask(
    pgettext("sharing the prizes", "Deal"),
    { layout, submit: _("Record the deal"), look: "wide" },
    () => {
      const amounts = left.map((entry, i) => ({
        entry: entry.id,
        amount: figureIn(agreed[i], facts.digits, _("Agreed for %(name)s", entry)),
      }));
      const to_play_for = toPlayFor.value.trim() ? figureIn(toPlayFor, facts.digits, _("Left to play for")) : 0;
      return command("prize-deal", { amounts, to_play_for }, () => [
        !to_play_for && [_("End the tournament"), endAfterTheDeal],
      ]);
    },
  );
  askBeforeEscape(asking);
}

export const endAfterTheDeal = () =>
  confirm(
    _("End the tournament"),
    _("Play stops. The players left are placed by what they agreed, the largest amount first, and can then be paid."),
    _("End the tournament"),
    () => command("end"),
  );

/** @param {api.MoneyView} accounts @param {Floor} floor */
export function cancelDeal(accounts, floor) {
  const joint = floor.status === "finished" && floor.players_left > 1;
  const effect = joint
    ? _("The tournament stays ended. Its last %(count)s players become joint first, and share their prizes equally.", {
        count: number(floor.players_left),
      })
    : _("The agreed amounts are dropped, and the prizes go by the ladder again.");
  confirm(_("Cancel the deal"), [effect, " ", h("b", paidSoFar(accounts))], _("Go back to the ladder"), () =>
    command("cancel-deal"),
  );
}
