import assert from "node:assert/strict";
import { test } from "node:test";
import { facts } from "../../../static/js/lib/ui/dom.js";
import { folded } from "../../../static/js/lib/words.js";
import { cases } from "../cases.js";

for (const one of cases("folding")) {
  test(`folding: ${one.about}`, () => assert.equal(folded(one.name), one.folded));
}

for (const [locale, amounts] of Object.entries({
  "fr-CA": { "1 100,50": 110050, "1 100.50": 110050, 10.5: 1050, "1.250": 125000, "1,100.50": null, "1.2.50": null },
  "de-DE": { "1.100,50": 110050, 1.25: null },
  "en-US": { "1,100.50": 110050, "12,50": null },
})) {
  test(`amounts as typed in ${locale}`, async () => {
    facts.locale = locale;
    const { parse } = await import(`../../../static/js/lib/words.js?${locale}`);
    for (const [text, amount] of Object.entries(amounts)) assert.equal(parse(text, 2), amount, text);
  });
}
