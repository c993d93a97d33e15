// Whether someone is at this window. Our own real input is announced, and does not count.

const TYPING_PAUSE_MS = 3000;

export class Presence {
  #lastKeyAt = -Infinity;
  #lastTouchAt = performance.now();

  noteKey() {
    this.#lastKeyAt = this.#lastTouchAt = performance.now();
  }

  notePointer() {
    this.#lastTouchAt = performance.now();
  }

  get isTyping() {
    return performance.now() - this.#lastKeyAt < TYPING_PAUSE_MS;
  }

  /** Counted from our installation at the earliest. */
  get untouchedMs() {
    return performance.now() - this.#lastTouchAt;
  }
}
