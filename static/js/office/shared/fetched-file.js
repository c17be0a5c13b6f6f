// Downloads that the server takes a while to make.

import { h } from "../../lib/ui/dom.js";

/**
 * Fetches a file and saves it, so that a button can show that it is working, and a failure is shown in this page.
 * @param {string} address @param {string} name @param {string} failure
 */
export async function saveFile(address, name, failure) {
  const response = await fetch(address).catch(() => null);
  const body = await response?.blob().catch(() => null);
  if (!response?.ok || !body) throw new Error(failure);
  const href = URL.createObjectURL(body);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
