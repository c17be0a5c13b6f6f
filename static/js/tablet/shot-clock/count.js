// The count for one player's decision. It is given the time, in milliseconds, and keeps none of its own.

export class Count {
  /** What was left when it last started, stopped or was added to. */
  #left = 0;
  /** @type {number | null} When that was, if it is running. */
  #since = null;
  /** The whole of this decision's time, with any banks. Zero until it is started. */
  length = 0;

  get paused() {
    return this.length > 0 && this.#since === null;
  }

  /** @param {number} now */
  left(now) {
    return Math.max(0, this.#left - (now - (this.#since ?? now)));
  }

  /** @param {number} length @param {number} now */
  start(length, now) {
    this.length = this.#left = length;
    this.#since = now;
  }

  clear() {
    this.length = this.#left = 0;
    this.#since = null;
  }

  /** @param {number} now */
  pauseOrResume(now) {
    this.#left = this.left(now);
    this.#since = this.paused ? now : null;
  }

  /** Adds time and runs on. Time that has run out is not owed. @param {number} more @param {number} now */
  add(more, now) {
    this.start(this.left(now) + more, now);
  }

  /** @param {number} less */
  takeBack(less) {
    this.#left -= less;
  }
}
