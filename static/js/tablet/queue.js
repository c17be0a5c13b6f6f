// The dealer's taps, kept in order across lost Wi-Fi and a reload. Each has its own key, so it is done once.
// Finished taps are kept too, and sent again if a standby takes over without them.

import { newKey, pause, Refused, send } from "../lib/net/api.js";
import { kept } from "../lib/ui/dom.js";
import { reportFault } from "../lib/ui/faults.js";
import { carriedOver, isReversed, withFinished, withLost } from "./lost.js";
import { bodyOf, remainderOf, undoing } from "./taps.js";

/** @typedef {import("./taps.js").Tap} Tap */

const FINISHED = "finished-taps"; // one for the browser, so that those of earlier pairings do not pile up
const NO_SUCH_VERSION = 2 ** 31 - 1;
const ENDED = ["wrong_epoch", "no_such_tournament", "not_your_table"];
const WAIT_FOR_OTHERS = 15_000; // by then, every tablet that is in touch has followed a take-over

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
  /** @type {Tap[]} */
  #finished = [];
  /** Whether the server has shown an epoch that these taps are not of. */
  #behind = false;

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
    const finished = kept.get(FINISHED, { store: "", taps: [] });
    this.#finished = finished.store === this.#store ? finished.taps : [];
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

  /** Drops the finished taps that the view now shows. @param {number} tournament @param {string} epoch @param {number} version */
  seen(tournament, epoch, version) {
    const done = this.taps.filter((tap) => tap.version && (tap.tournament !== tournament || isIn(tap, epoch, version)));
    if (done.length) this.drop(done);
  }

  /** Holds the finished taps against a view from the server. @param {api.TabletView} view @param {string} epoch @param {number} version */
  compare(view, epoch, version) {
    const tournament = view.tournament.id;
    const reversed = (/** @type {Tap} */ tap) =>
      tap.tournament === tournament && isIn(tap, epoch, version) && isReversed(tap, view);
    if (this.#finished.some(reversed)) this.#keep(this.#finished.filter((tap) => !reversed(tap)));
    if (!this.#predates(tournament, epoch)) return;
    this.#behind = true;
    this.send();
  }

  /** Every tap that a server has done, and that still matters here. */
  get #done() {
    return [...this.#finished, ...this.taps.filter((tap) => tap.version), ...(this.undoable ? [this.undoable] : [])];
  }

  /** Whether any tap was done in another epoch than this. @param {number} tournament @param {string | null} [epoch] */
  #predates(tournament, epoch) {
    return this.#done.some((tap) => tap.tournament === tournament && tap.body.epoch !== epoch);
  }

  /** The tap to send next, unless it has been refused. */
  get #next() {
    const [tap] = this.unsent;
    return tap?.refusal || !this.inCharge ? undefined : tap;
  }

  noDoubt() {
    this.doubt = null;
    this.#save();
  }

  /** Sends the waiting taps one at a time, until none is left or one is refused. */
  async send() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.#next || (this.#behind && this.inCharge)) {
      try {
        const tap = this.#next;
        if (this.#behind || (tap && this.#predates(tap.tournament, tap.body.epoch))) await this.#catchUp();
        if (this.#next) await this.#settle(this.#next);
      } catch (error) {
        if (error instanceof Refused && error.status === 401) return location.assign("/pair");
        // A fault of the page's own says nothing of whether the tap was done, so the tap waits, as in an outage.
        reportFault(error);
        await pause(1000);
      }
    }
    this.#sending = false;
  }

  /** Puts back what a take-over has lost, in front of the waiting taps. What a restore has lost is forgotten. */
  async #catchUp() {
    /** @type {Map<string, api.TakenOverView | null | undefined>} */
    const ends = new Map();
    for (const tap of [...this.#done, ...this.unsent]) {
      if (!ends.has(epochOf(tap))) ends.set(epochOf(tap), await endOfTheEpoch(tap));
    }
    const cutOf = (/** @type {Tap} */ tap) => ends.get(epochOf(tap));
    const patientUntil = Date.now() + WAIT_FOR_OTHERS;
    const queued = this.taps.filter((tap) => !tap.version || cutOf(tap) !== null);
    const carried = withLost(this.#finished, queued, cutOf);
    this.taps = carried.map((tap) => (queued.includes(tap) ? tap : { ...tap, patientUntil }));
    const last = this.undoable;
    const cut = last && cutOf(last);
    if (last && cut !== undefined) {
      this.undoable = cut && last.version <= cut.version ? { ...last, ...carriedOver(last, cut) } : null;
    }
    this.#behind = false;
    const current = this.#finished.filter((tap) => cutOf(tap) === undefined);
    this.#save(); // first, so that a page which dies here has lost nothing
    this.#keep(current);
  }

  /** Sends a tap, and notes the server's last word on it. It throws if there is none yet. @param {Tap} tap */
  async #settle(tap) {
    const { key, withdrawn } = tap;
    if (!tap.tried) this.#become(key, { ...tap, tried: true });
    const outcome = await this.#ask(tap).catch((error) => {
      const early = error.body?.code === "stale" && Date.now() < (tap.patientUntil ?? 0);
      if (isFinal(error) && !early) return error;
      throw error;
    });
    if (outcome instanceof Refused && outcome.body.taken_over) {
      this.#behind = true;
      return;
    }
    // Undo may have changed it meanwhile.
    const now = this.unsent.find((other) => other.key === key);
    if (now) this.#become(key, withdrawn || now.withdrawn ? takenBack(now, outcome) : this.#after(now, outcome));
  }

  /**
   * Sends a tap, or cancels a withdrawn one. It returns what the server has done under the tap's key.
   * @param {Tap} tap @returns {Promise<api.DoneView | null>}
   */
  async #ask(tap) {
    if (tap.withdrawn) return doneUnder(tap.key);
    const behind = this.taps.slice(this.taps.findIndex(({ key }) => key === tap.key) + 1);
    return send(`/tournaments/${tap.tournament}/${tap.command}`, bodyOf(tap, behind), tap.key).catch((error) => {
      if (error.body?.code === "key_reused") return doneUnder(tap.key); // by this same tap, in an earlier epoch
      throw error;
    });
  }

  /**
   * Notes the server's answer, and returns the tap as it stays in the queue, or null to drop it.
   * @param {Tap} tap @param {api.DealtView | Refused | null} outcome @returns {Tap | null}
   */
  #after(tap, outcome) {
    if (!outcome) return null;
    const undoes = !tap.command.endsWith("call");
    if (outcome instanceof Refused) {
      const rest = remainderOf(tap, outcome.body);
      if (undoes && !rest) this.undoable = null; // otherwise Undo would take back the tap before this one
      return rest === tap ? { ...tap, refusal: outcome.message } : rest;
    }
    const { version, summary, undoable } = outcome;
    if (undoes) this.undoable = undoable ? { ...tap, version, summary } : null;
    if (outcome.as_shown === false) this.doubt = tap.body.hand ?? null;
    this.#keep(withFinished(this.#finished, { ...tap, version }));
    return { ...tap, version };
  }

  /** Replaces the tap that has this key, or removes it. @param {string} key @param {Tap | null} changed */
  #become(key, changed) {
    this.taps = this.taps.flatMap((tap) => (tap.key === key ? (changed ?? []) : tap));
    this.#save();
  }

  /** The finished taps are saved apart, since they are many and change only once for each tap. @param {Tap[]} finished */
  #keep(finished) {
    this.#finished = finished;
    if (this.inCharge) kept.set(FINISHED, { store: this.#store, taps: finished });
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

/** Whether a tap had been done by this version. @param {Tap} tap @param {string} epoch @param {number} version */
const isIn = (tap, epoch, version) => tap.body.epoch === epoch && (tap.version ?? Infinity) <= version;

/** @param {Tap} tap */
const epochOf = ({ tournament, body }) => `${tournament} ${body.epoch}`;

/**
 * Returns where a standby's copy of a tap's epoch ended: undefined if the epoch goes on, and null if it has ended in
 * another way. It asks with a command that every server refuses.
 * @param {Tap} tap
 */
function endOfTheEpoch({ tournament, body: { epoch } }) {
  return send(`/tournaments/${tournament}/undo`, { version: NO_SUCH_VERSION, epoch }, newKey()).then(
    () => undefined,
    (/** @type {Refused} */ error) => {
      if (!isFinal(error)) throw error;
      return ENDED.includes(error.body.code ?? "") ? (error.body.taken_over ?? null) : undefined;
    },
  );
}

/** Returns what the server has done under a key, and makes sure that it does no more. @param {string} key */
async function doneUnder(key) {
  const { done } = await send("/keys/cancel", { key }, newKey());
  return /** @type {api.DoneView | null} */ (done);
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
