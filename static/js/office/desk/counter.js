// What the desk's parts share: the search box, the space below it, and the queue of scans.

import { get } from "../../lib/net/api.js";
import { attempt } from "../../lib/net/commands.js";
import { buttons } from "../../lib/ui/dialogs.js";
import { facts, fill, h, input } from "../../lib/ui/dom.js";

export const box = input({ type: "search", autocomplete: "off", maxlength: 100, class: "large" });
export const results = h(".results");
export const desk = {
  /** The tournament. It is there before the first scan is handled. */
  floor: /** @type {Floor} */ (/** @type {unknown} */ (null)),
  takesReservations: () => false,
};

let hasLoaded = () => {};
/** Each scan waits for the one before, so that none is lost, and the first waits for the prices. */
let turn = /** @type {Promise<void>} */ (
  new Promise((resolve) => {
    hasLoaded = resolve;
  })
);

/** @param {Floor} data */
export function loaded(data) {
  desk.floor = data;
  hasLoaded();
}

let underWay = 0;

/** Keeps the page from reloading itself until the work is done. @template T @param {Promise<T>} work */
function holdThePage(work) {
  box.toggleAttribute("data-unsaved", ++underWay > 0);
  return work.finally(() => box.toggleAttribute("data-unsaved", --underWay > 0));
}

/** @param {() => Promise<void>} work */
export function inTurn(work) {
  turn = holdThePage(turn.then(work));
}

/** Puts the text back in the empty box, selected so that the next scan replaces it. @param {string} q */
export function putBack(q) {
  if (box.value) return;
  box.value = q;
  box.select();
}

/** @param {() => Promise<unknown>} work */
export const thenClear = (work) => async () => {
  const q = box.value;
  box.value = "";
  box.focus();
  if ((await holdThePage(attempt(work))) === null) putBack(q);
};

/**
 * Shows a question in the page. In a dialog, the Enter that ends the next scan would answer it.
 * @param {string} text @param {import("../../lib/ui/dialogs.js").Choice[]} choices
 */
export const offer = (text, choices) =>
  fill(
    results,
    h(".offer.stack", { "data-about": text, "data-unsaved": "" }, h("p", text), h(".row", buttons(choices))),
  );

/** @param {string} q @returns {Promise<api.PlayersView>} */
export const find = async (q) =>
  q ? get("/players", { q, tournament: facts.id }) : { players: [], ticket: null, reservations: [] };
