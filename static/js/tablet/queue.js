// The dealer's taps, kept in order across lost Wi-Fi and a reload. Each has its own key, so it is done once.

import { newKey, pause, Refused, send } from "../lib/net/api.js";
import { kept } from "../lib/ui/dom.js";
import { reportFault } from "../lib/ui/faults.js";
import { bodyOf, remainderOf, undoing } from "./taps.js";

/** @typedef {import("./taps.js").Tap} Tap */

export class Queue {
  /** @type {Tap[]} */
  taps = [];
  /** @type {import("./taps.js").Undoable | null} The last tap that the server did, if it can be undone. */
  undoable = null;
  /** @type {number | null} A hand that was recorded with other blinds than the dealer saw. */
  doubt = null;
  inCharge = false;
  #store;
  #changed;
  #sending = false;

  /** @param {string} store @param {() => void} changed */
  constructor(store, changed) {
    this.#store = store;
    this.#changed = changed;
    this.takeOver();
    addEventListener("storage", ({ key }) => {
      if (key !== `tab:${store}`) return;
      this.inCharge = false;
      changed();
    });
  }

  /** Puts this tab in charge of the saved queue. Two tabs in charge would save over each other's taps. */
  takeOver() {
    kept.set(`tab:${this.#store}`, newKey());
    Object.assign(this, kept.get(this.#store, {}), { inCharge: true });
  }

  get unsent() {
    return this.taps.filter((tap) => !tap.version);
  }

  /** The waiting tap that Undo would take back. */
  get lastUnsent() {
    return this.unsent.filter((tap) => !tap.withdrawn && !/call$|^undo$/.test(tap.command)).pop();
  }

  /** @param {Omit<Tap, "key">} tap */
  add(tap) {
    this.taps.push({ ...tap, key: newKey() });
    this.#save();
    this.send();
  }

  /** Takes back the last tap, sent or not. @param {number} at */
  undo(at) {
    const waiting = this.lastUnsent;
    const done = this.undoable;
    if (waiting && (!waiting.tried || waiting.refusal)) return this.drop([waiting]);
    if (waiting) waiting.withdrawn = true;
    else if (done) {
      this.undoable = null;
      this.taps.push({ ...undoing(done), at });
    }
    this.#save();
    this.send();
  }

  /** @param {Tap[]} taps */
  drop(taps) {
    this.taps = this.taps.filter((tap) => !taps.includes(tap));
    this.#save();
    this.send();
  }

  /** Drops the finished taps that the view now shows. @param {number} tournament @param {number} version */
  seen(tournament, version) {
    const done = this.taps.filter((tap) => tap.version && (tap.tournament !== tournament || tap.version <= version));
    if (done.length) this.drop(done);
  }

  /** Drops the finished taps after a restore, when their versions may name other events. */
  forgetVersions() {
    this.undoable = null;
    this.drop(this.taps.filter((tap) => tap.version));
  }

  noDoubt() {
    this.doubt = null;
    this.#save();
  }

  /** Sends the waiting taps one at a time, until none is left or one is refused. */
  async send() {
    if (this.#sending) return;
    this.#sending = true;
    for (let [tap] = this.unsent; tap && !tap.refusal && this.inCharge; [tap] = this.unsent) {
      try {
        await this.#settle(tap);
      } catch (error) {
        if (error instanceof Refused && error.status === 401) return location.assign("/pair");
        // A fault of the page's own says nothing of whether the tap was done, so the tap waits, as in an outage.
        reportFault(error);
        await pause(1000);
      }
    }
    this.#sending = false;
  }

  /** Sends a tap, and notes the server's last word on it. It throws if there is none yet. @param {Tap} tap */
  async #settle(tap) {
    const { key, withdrawn } = tap;
    if (!tap.tried) this.#become(key, { ...tap, tried: true });
    const outcome = await this.#ask(tap).catch((error) => {
      if (isFinal(error)) return error;
      throw error;
    });
    // Undo may have changed it meanwhile.
    const now = this.unsent.find((other) => other.key === key);
    if (now) this.#become(key, withdrawn || now.withdrawn ? takenBack(now, outcome) : this.#after(now, outcome));
  }

  /**
   * Sends a tap, or cancels a withdrawn one. It returns what the server has done under the tap's key.
   * @param {Tap} tap @returns {Promise<api.DoneView | null>}
   */
  async #ask(tap) {
    if (tap.withdrawn) {
      const { done } = await send("/keys/cancel", { key: tap.key }, newKey());
      return /** @type {api.DoneView | null} */ (done);
    }
    const behind = this.taps.slice(this.taps.findIndex(({ key }) => key === tap.key) + 1);
    return send(`/tournaments/${tap.tournament}/${tap.command}`, bodyOf(tap, behind), tap.key);
  }

  /**
   * Notes the server's answer, and returns the tap as it stays in the queue, or null to drop it.
   * @param {Tap} tap @param {api.DealtView | Refused} outcome @returns {Tap | null}
   */
  #after(tap, outcome) {
    const undoes = !tap.command.endsWith("call");
    if (outcome instanceof Refused) {
      const rest = remainderOf(tap, outcome.body);
      if (undoes && !rest) this.undoable = null; // otherwise Undo would take back the tap before this one
      return rest === tap ? { ...tap, refusal: outcome.message } : rest;
    }
    const { version, summary, undoable } = outcome;
    if (undoes) this.undoable = undoable ? { ...tap, version, summary } : null;
    if (outcome.as_shown === false) this.doubt = tap.body.hand ?? null;
    return { ...tap, version };
  }

  /** Replaces the tap that has this key, or removes it. @param {string} key @param {Tap | null} changed */
  #become(key, changed) {
    this.taps = this.taps.flatMap((tap) => (tap.key === key ? (changed ?? []) : tap));
    this.#save();
  }

  #save() {
    if (this.inCharge) kept.set(this.#store, { taps: this.taps, undoable: this.undoable, doubt: this.doubt });
    try {
      this.#changed();
    } catch (error) {
      reportFault(error); // a screen that cannot be drawn must not stop the taps
    }
  }
}

/** Whether an error is a refusal that asking again would not change. @param {unknown} error */
const isFinal = (error) =>
  error instanceof Refused && !error.passing && error.status !== 401 && error.body.code !== "clash";

/**
 * Returns the undo of a withdrawn tap that the server had done after all, or null if it had not.
 * @param {Tap} tap @param {api.DoneView | Error | null} outcome
 */
function takenBack(tap, outcome) {
  if (!outcome || outcome instanceof Error) return null;
  return undoing({ ...tap, version: outcome.version, summary: outcome.summary });
}
