import assert from "node:assert/strict";
import { test } from "node:test";
import { nextTurn } from "../../../static/js/lib/rotation.js";
import { cases } from "../cases.js";

const turn = (row) => (row ? { game: row[0], hand: row[1], players: row[2], chooser: row[3] } : null);

for (const { about, games = ["limit_holdem", "razz", "stud"], seats = [2, 3, 5, 6, 7, 8], ...one } of cases(
  "rotation",
)) {
  test(about, () => {
    const [by, hands] = one.rotation;
    const found = nextTurn({ games, by, hands }, { last: turn(one.last), stated: turn(one.stated) }, seats);
    assert.deepEqual(found, one.next && { ...turn(one.next), of: one.of });
  });
}
