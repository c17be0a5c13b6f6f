// Finds syntax and APIs that are too new: es-x knows the language, and eslint-plugin-compat the browser's globals.

import { ESLint } from "eslint";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";
import { BROWSERSLIST, isLacking, mdn } from "./oldest.mjs";

const TOO_NEW = ["es2022", "es2023", "es2024", "esnext"].flatMap((edition) => [edition, `${edition}-intl-api`]);
const PAGE_OBJECTS = /^(Node|Element|HTML\w*Element|Document|Navigator|\w*Event|Abort\w+|Response|Blob|Crypto|URL\w*)$/;
const VALUES = /^(Array|String|Set|Map|Iterator)$/;
const OURS = ["drop"]; // methods of the pages' own that share a name with a new one

const members = Object.entries({ ...mdn.api, ...mdn.javascript.builtins }).flatMap(([owner, all]) =>
  Object.entries(all).map(([name, feature]) => ({ owner, name, lacking: isLacking(feature) })),
);
const old = new Set(members.filter(({ lacking }) => !lacking).map(({ name }) => name));

/** Returns the names of these owners' members that are too new, and that nothing else has had for longer. */
const newOn = (owners) => members.filter(({ owner, name }) => owners.test(owner) && !old.has(name)).map((m) => m.name);
const named = (names) =>
  `MemberExpression[computed=false][property.type=Identifier][property.name=/^(${[...new Set(names)].join("|")})$/]`;

const newStatics = Object.entries(mdn.api).flatMap(([object, all]) =>
  Object.keys(all)
    .filter((name) => name.endsWith("_static") && isLacking(all[name]))
    .map((name) => ({ object, property: name.replace("_static", "") })),
);
const newGlobals = Object.keys(globals.browser).filter((name) => isLacking(mdn.api[name] ?? mdn.api.Window[name]));

// The plugins cannot tell what `thing.member` is a member of, so these go by name. A plain word such as `at` may be a
// field of the API's, and counts only when it is called. `thing.member?.` shows that the code can do without.
const newProperty = named(newOn(PAGE_OBJECTS).filter((name) => /[A-Z]|^(inert|submitter)$/.test(name)));
const newMethod = `${named([...newOn(PAGE_OBJECTS), ...newOn(VALUES)].filter((name) => !OURS.includes(name)))}.callee`;
const unguarded = `:matches(${newProperty}, ${newMethod}):not([optional=true] > .object, [optional=true] > .callee)`;

const config = [
  ...TOO_NEW.map((edition) => esx.configs[`flat/no-new-in-${edition}`]),
  {
    plugins: { compat },
    languageOptions: { globals: globals.browser },
    settings: { browsers: BROWSERSLIST, polyfills: ["navigator.wakeLock"] }, // `unguarded` sees to that one
    rules: {
      "compat/compat": "error",
      "es-x/no-regexp-lookbehind-assertions": "error", // of 2018, but Safari 16.4
      "no-restricted-globals": ["error", ...newGlobals],
      "no-restricted-properties": ["error", ...newStatics],
      "no-restricted-syntax": [
        "error",
        { selector: unguarded, message: "This member is too new." },
        {
          selector: "Literal[value=/:(has|is|where)\\(|:(modal|focus-visible)/]",
          message: "This selector is too new.",
        },
      ],
      // Of 2022, but in Chromium 84 and Safari 15.
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      "es-x/no-class-static-fields": "off",
    },
  },
  // It tells still older browsers that they are too old, so they must be able to read it.
  { files: ["**/loading.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];

/** Returns a `{file, line, text}` for each finding in a folder's scripts. */
export async function checkScripts(folder) {
  const eslint = new ESLint({ cwd: folder, overrideConfigFile: true, overrideConfig: config });
  const results = await eslint.lintFiles("**/*.js");
  return results.flatMap(({ filePath, messages, source }) =>
    messages.map(({ line, message }) => ({
      file: filePath,
      line,
      text: `${message} (${source.split("\n")[line - 1].trim()})`,
    })),
  );
}
