// Makes this computer follow a server. It restarts for that, and the page waits until it is back.

import { get, pause, post } from "../../lib/net/api.js";
import { _ } from "../../lib/words.js";

const STOPS_WITHIN = 2000;
const BACK_WITHIN = 120_000; // it first saves the data that it had

/** @param {string} [url] @returns {Control[]} */
export const serverAndCode = (url) => [
  { name: "url", label: _("Server’s address"), value: url, required: true, hint: "http://192.168.1.20:8000" },
  { name: "code", label: _("Code"), required: true, hint: _("20 letters and digits, or a director’s token") },
];

/** Goes to a page once the computer has started again. @param {string} path */
export async function afterTheRestart(path) {
  await pause(STOPS_WITHIN);
  for (const began = Date.now(); Date.now() - began < BACK_WITHIN; await pause(500)) {
    if (await get("/public/standby").catch(() => null)) return location.assign(path);
  }
  throw new Error(_("This computer has not come back. Look at what it has printed."));
}

/** @param {Json} server */
export async function follow(server) {
  await post("/standby/follow", server);
  await afterTheRestart("/standby");
}
