import assert from "node:assert/strict";
import { test } from "node:test";
import { folded } from "../../../static/js/lib/words.js";
import { cases } from "../cases.js";

for (const one of cases("folding")) {
  test(`folding: ${one.about}`, () => assert.equal(folded(one.name), one.folded));
}
