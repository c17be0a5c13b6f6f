// The oldest browsers that the pages are made for, and what MDN's data says that they lack.

import { createRequire } from "node:module";

export const BROWSERSLIST = ["chrome 87", "safari 15", "ios_saf 15.0-15.1"];
const VERSIONS = { chrome: 87, safari: 15, safari_ios: 15 };

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Reads a version such as "15.4" or "≤37". Anything else, such as "preview", is NaN. */
const versionOf = (text) => Number.parseFloat(String(text).replace("≤", ""));

const holdsAt = (version) => (support) =>
  versionOf(support.version_added) <= version &&
  !(versionOf(support.version_removed) <= version) &&
  !(support.partial_implementation && support.version_removed) && // it was put right in a later version
  !(support.flags || support.prefix || support.alternative_name);

/** Whether one of the oldest browsers lacks a feature, given as its entry in `mdn`. */
export const isLacking = (feature) =>
  Boolean(feature?.__compat) &&
  Object.keys(VERSIONS).some((name) => ![feature.__compat.support[name]].flat().some(holdsAt(VERSIONS[name])));
