// Cases for the rules that exist in both Python and JavaScript. The Python tests read the same files.

import { readFileSync } from "node:fs";

export const cases = (name) =>
  JSON.parse(readFileSync(new URL(`../support/cases/${name}.json`, import.meta.url), "utf8"));
