import assert from "node:assert/strict";
import { test } from "node:test";
import { readClock } from "../../../static/js/lib/clock.js";
import { cases } from "../cases.js";

const ANCHORED_AT = "2027-01-15T20:00:00.000Z";
const shared = cases("clock");

for (const { about, structure, anchor, after_ms, expected } of shared.cases) {
  test(about, () => {
    const heading = { clock: { ...anchor, as_of: ANCHORED_AT }, levels: shared.structures[structure] };
    const { step, level, remaining, played } = readClock(heading, Date.parse(ANCHORED_AT) + after_ms);
    assert.deepEqual({ step, level, remaining_ms: remaining, played_ms: played }, expected);
  });
}
