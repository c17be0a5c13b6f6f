// Finds CSS that is too new. doiuse knows units and syntax, and MDN's data every property, keyword and function.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import doiuse from "doiuse";
import postcss from "postcss";
import { BROWSERSLIST, isLacking, mdn } from "./oldest.mjs";

/** What a browser can ignore and lose nothing that matters. doiuse's names start with "css-". */
const HARMLESS = [
  "accent-color", // a tick has the browser's own colour
  "content-visibility", // only saves time
  "css-content-visibility",
  ":focus-visible", // the browser draws its own ring
  "css-focus-visible",
  "overscroll-behavior", // the page bounces when it is dragged
  "css-overscroll-behavior",
  "@page", // paper has the browser's own margins
  "css-paged-media",
  "break-after: avoid", // a heading may end a page
  "cursor: default", // an iPad has no cursor
  "cursor: pointer",
  "outline", // it does not follow round corners
  "text-wrap", // lines break less evenly
  "::backdrop", // lib/ui/modal.js draws one
  "css-touch-action", // lacking only on a Mac, which has no touch screen
];

const { properties, selectors, types, "at-rules": atRules } = mdn.css;

/** Returns every feature under an entry of MDN's, with its name. */
const under = (entry) =>
  Object.entries(entry ?? {}).flatMap((pair) => (pair[0] === "__compat" ? [] : [pair, ...under(pair[1])]));

const functions = new Map(under(types).filter(([, { __compat }]) => /\(\)<\/code>$/.test(__compat?.description)));
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function lackingIn({ prop, value, parent }) {
  const prefixed = prop.startsWith("-") || parent.some((other) => other.prop === `-webkit-${prop}`);
  if (!prefixed && parent.name !== "font-face" && isLacking(properties[prop])) return [prop];
  const words = all(value, /(?:^|\s)([a-z-]+)(?=\s|$)/g);
  const keywords = under(properties[prop]).filter(
    ([name, feature]) =>
      isLacking(feature) && (name === "start_end" ? /^(start|end)$/.test(value) : words.includes(name)),
  );
  const called = all(value, /([a-z-]+)\(/g).filter((name) => isLacking(functions.get(name)));
  const altText = prop === "content" && / \/ /.test(value);
  return [...keywords.map(([name]) => `${prop}: ${name}`), ...called, ...(altText ? ["content: alt text"] : [])];
}

function lacking(node) {
  if (node.type === "decl") return lackingIn(node);
  if (node.type === "atrule") return isLacking(atRules[node.name]) ? [`@${node.name}`] : [];
  if (node.type !== "rule") return [];
  const pseudos = all(node.selector, /(::?[a-z-]+)/g).filter((name) => isLacking(selectors[name.replace(/:/g, "")]));
  return node.parent.type === "rule" ? ["nesting", ...pseudos] : pseudos;
}

async function checkSheet(file) {
  const found = [];
  const note = (node, what) => found.push({ file, line: node.source.start.line, text: `${what} is too new.` });
  const onFeatureUsage = ({ feature, featureData, usage }) => featureData.missing && note(usage, feature);
  const plugin = doiuse({ browsers: BROWSERSLIST, ignore: HARMLESS, onFeatureUsage });
  const { root } = await postcss([plugin]).process(readFileSync(file, "utf8"), { from: file });
  root.walk((node) => {
    for (const what of lacking(node)) if (!HARMLESS.includes(what)) note(node, what);
  });
  return found;
}

/** Returns a `{file, line, text}` for each finding in a folder's style sheets. */
export async function checkStyles(folder) {
  const sheets = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".css"));
  return (await Promise.all(sheets.map((name) => checkSheet(join(folder, name))))).flat();
}
