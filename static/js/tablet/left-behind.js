// The taps that this browser never sent under a pairing that has ended. The pairing page lists them too.

import { h, kept } from "../lib/ui/dom.js";

/**
 * Returns the storage keys of earlier pairings' queues. `own` is the key of the pairing in use.
 * @param {string} [own]
 */
const stores = (own) => kept.keys().filter((key) => key.startsWith("taps:") && key !== own);

/** @param {string} [own] @returns {string[]} */
export const leftBehind = (own) =>
  stores(own)
    .flatMap((store) => kept.get(store, { taps: /** @type {import("./taps.js").Tap[]} */ ([]) }).taps)
    .filter((tap) => !tap.version && !tap.withdrawn)
    .map(({ at, label }) =>
      at
        ? `${new Date(at).toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" })} · ${label}`
        : label,
    );

/** @param {string} [own] */
export function forget(own) {
  for (const store of stores(own)) localStorage.removeItem(store);
}

const onThePairingPage = document.getElementById("left-behind");
if (onThePairingPage && leftBehind().length) {
  onThePairingPage.hidden = false;
  onThePairingPage.querySelector("ol")?.append(...leftBehind().map((line) => h("li", line)));
  onThePairingPage.querySelector("button")?.addEventListener("click", () => {
    forget();
    onThePairingPage.hidden = true;
  });
}
