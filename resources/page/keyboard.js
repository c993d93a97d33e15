// The relay's keystrokes go wherever the focus is when they arrive. Outside the input, or in an empty one,
// Enter runs the pending command. So each is announced first, and checked again as it is dispatched.

const TYPING_PAUSE_MS = 3000;

/**
 * @typedef {object} Expected
 * @property {string} [key] A key press, or else
 * @property {string} [text] inserted text.
 * @property {(target: EventTarget | null) => boolean} isSafe
 * @property {() => void} onPassed
 */

export class Keyboard {
  /** What became of the keystroke announced last. @type {'waiting' | 'passed' | 'blocked'} */
  verdict = 'waiting';
  /** @type {Expected | null} */
  #expected = null;
  #lastRealKeyAt = -Infinity;
  #listening = new AbortController();
  /** @type {HTMLTextAreaElement | null} */
  #sink = null;

  /** @param {() => boolean} isRelayThere */
  constructor(isRelayThere) {
    const options = { capture: true, signal: this.#listening.signal };
    addEventListener('keydown', (event) => event.isTrusted && isRelayThere() && this.#onKey(event), options);
    addEventListener('beforeinput', (event) => isRelayThere() && this.#onInput(event), options);
    addEventListener('focusout', () => isRelayThere() && this.#divert(), options);
  }

  get isUserTyping() {
    return performance.now() - this.#lastRealKeyAt < TYPING_PAUSE_MS;
  }

  /** @param {Expected | null} expected */
  expect(expected) {
    this.#expected = expected;
    this.verdict = 'waiting';
    this.#sink?.remove();
    this.#sink = null;
  }

  /** Call when the page has changed: an input that is removed loses the focus without an event. */
  recheck() {
    if (this.#expected && !this.#expected.isSafe(document.activeElement)) this.#divert();
  }

  get hasDiverted() {
    return this.#sink !== null && document.activeElement === this.#sink;
  }

  dispose() {
    this.expect(null);
    this.#listening.abort();
  }

  /**
   * A listener that Cursor added before ours sees a key before we can block it. So a keystroke that would
   * now miss the input is caught in a text field of our own, where Enter means nothing.
   */
  #divert() {
    if (!this.#expected || this.#sink) return;
    this.#sink = document.createElement('textarea');
    Object.assign(this.#sink.style, { position: 'fixed', opacity: '0', pointerEvents: 'none' });
    document.body.append(this.#sink);
    this.#sink.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === this.#expected?.key) this.#judge(event, this.#expected);
    else this.#lastRealKeyAt = performance.now();
  }

  /** @param {InputEvent} event */
  #onInput(event) {
    if (this.#expected?.text === undefined) return;
    if (event.data === this.#expected.text || !this.isUserTyping) this.#judge(event, this.#expected);
  }

  /**
   * @param {Event} event
   * @param {Expected} expected
   */
  #judge(event, expected) {
    this.#expected = null;
    this.verdict = expected.isSafe(event.target) ? 'passed' : 'blocked';
    if (this.verdict === 'passed') return expected.onPassed();
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
