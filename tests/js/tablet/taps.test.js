import assert from "node:assert/strict";
import { test } from "node:test";
import { bodyOf, remainderOf, undoing, withTaps } from "../../../static/js/tablet/taps.js";

const seat = (number) => ({ seat: number, entry: 100 + number });
const VIEW = { tournament: { id: 7 }, hand: 3, seats: [seat(1), seat(2), seat(3)] };
const NO_GAME = { last: null, stated: null };

const tap = (command, more) => ({ key: "k", tournament: 7, command, body: {}, ...more });
const bust = (number, more) => tap("bust", { was: { seats: [seat(number)] }, now: { seats: [] }, ...more });
const deal = (hand, more) => tap("deal", { was: { hand: hand - 1 }, now: { hand }, ...more });

test("the table is shown as it will be when the waiting taps are done", () => {
  assert.deepEqual(withTaps(VIEW, [bust(2), deal(4)]), { seats: [seat(1), seat(3)], hand: 4, turns: NO_GAME });
});

test("taps for another tournament change nothing", () => {
  assert.deepEqual(withTaps(VIEW, [bust(2, { tournament: 8 })]), { seats: VIEW.seats, hand: 3, turns: NO_GAME });
});

test("a waiting hand that the view has passed does not turn the count back", () => {
  assert.equal(withTaps(VIEW, [deal(2)]).hand, 3);
});

test("the game follows the waiting taps, but not a hand that the view has passed", () => {
  const turns = { last: { game: "razz", hand: 2 }, stated: null };
  const razz = (hand, more) => tap("deal", { was: { hand: hand - 1, turns: NO_GAME }, now: { hand, turns }, ...more });
  assert.deepEqual(withTaps(VIEW, [razz(4)]).turns, turns);
  assert.deepEqual(withTaps(VIEW, [razz(2)]).turns, NO_GAME);
  assert.deepEqual(withTaps({ ...VIEW, rotation: turns }, [razz(3, { withdrawn: true })]).turns, NO_GAME);
});

test("a withdrawn or undone tap is shown reversed", () => {
  const after = { ...VIEW, seats: [seat(1), seat(3)] };
  const taps = [bust(2, { withdrawn: true }), undoing(deal(3, { version: 11 }))];
  assert.deepEqual(withTaps(after, taps), { seats: VIEW.seats, hand: 2, turns: NO_GAME });
});

test("a hand names the players whom later taps take from the table", () => {
  const hand = tap("deal", { body: { tapped: { seated: [101, 102, 103, 104] } } });
  const behind = [
    bust(1),
    bust(2, { withdrawn: true }),
    tap("move", { was: { seats: [seat(3)] } }),
    tap("absent", { was: { seats: [seat(4)] } }),
    bust(5),
  ];
  assert.deepEqual(bodyOf(hand, behind).tapped.still_in, [101, 103]);
});

test("a refusal that one command can ignore stops another", () => {
  const refusal = { code: "table_closed" };
  const busted = bust(1);
  assert.equal(remainderOf(deal(4), refusal), null);
  assert.equal(remainderOf(busted, refusal), busted);
});

test("nothing remains of a tap when the server says that it is true already", () => {
  assert.equal(remainderOf(tap("move"), { code: "stale", already: true }), null);
});

test("nothing remains of a bust whose only player is out", () => {
  const busted = bust(1, { body: { players: [{ entry: 101 }] } });
  assert.equal(remainderOf(busted, { code: "already_out", entry: 101 }), null);
});

test("a bust whose winner is out since is sent again without a winner", () => {
  const busted = bust(1, { tried: true, body: { players: [{ entry: 101 }], by: [102] } });
  const { key, tried, body } = remainderOf(busted, { code: "already_out", entry: 102 });
  assert.deepEqual({ key, tried, body }, { key: "k+", tried: false, body: { players: [{ entry: 101 }], by: null } });
});

test("a player who has bagged is left out of a bagging, but stops a count", () => {
  const body = { stacks: [{ entry: 101 }, { entry: 102 }] };
  const refusal = { code: "bagged", entry: 101 };
  const count = tap("count", { body });
  assert.deepEqual(remainderOf(tap("bag", { body }), refusal).body.stacks, [{ entry: 102 }]);
  assert.equal(remainderOf(count, refusal), count);
});
