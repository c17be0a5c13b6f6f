// Checks a folder's scripts and styles against the oldest browsers. Usage: node check.mjs FOLDER

import { relative, resolve } from "node:path";
import { checkScripts } from "./scripts.mjs";
import { checkStyles } from "./styles.mjs";

const folder = resolve(process.argv[2]);
const findings = [...(await checkScripts(folder)), ...(await checkStyles(folder))];
for (const { file, line, text } of findings) console.log(`${relative(folder, file)}:${line}: ${text}`);
process.exitCode = findings.length ? 1 : 0;
