// The relay's keystrokes go wherever the focus is when they arrive. Outside the input, or in an empty one,
// Enter runs the pending command. So each is announced first, and checked again as it is dispatched.

// After this the keystroke is not coming, and the focus is the user's to move.
const ARRIVES_WITHIN_MS = 3000;

/**
 * @typedef {object} Expected
 * @property {string} [key] A key press, or else
 * @property {string} [text] inserted text.
 * @property {(target: EventTarget | null) => boolean} isSafe
 * @property {(target: EventTarget | null) => boolean} [isFilledInput] There, blocking it is enough.
 * @property {() => void} [onPassed]
 */

export class Keyboard {
  /** What became of the keystroke announced last. @type {'waiting' | 'passed' | 'blocked'} */
  verdict = 'waiting';
  /** @type {Expected | null} */
  #expected = null;
  #announcedAt = 0;
  #presence;
  /** @type {HTMLTextAreaElement | null} */
  #sink = null;
  /** @type {HTMLElement | null} Where the focus was going. */
  #focusedBeforeSink = null;

  /**
   * @param {import('./presence.js').Presence} presence
   * @param {(type: string, handle: (event: any) => void) => void} listen
   */
  constructor(presence, listen) {
    this.#presence = presence;
    listen('keydown', (event) => this.#onKey(event));
    listen('beforeinput', (event) => this.#onInput(event));
    listen(
      'focusout',
      (event) => this.#expected?.isSafe(event.relatedTarget) || this.#divert(event.relatedTarget),
    );
  }

  /** @param {Expected | null} expected */
  expect(expected) {
    this.#expected = expected;
    this.#announcedAt = performance.now();
    this.verdict = 'waiting';
    this.#sink?.remove();
    this.#sink = null;
  }

  /** Call when the page has changed: an input that is removed loses the focus without an event. */
  recheck() {
    const focused = document.activeElement;
    // Taking the focus from someone who is typing in the input would lose their keys.
    if (this.#presence.isTyping && this.#expected?.isFilledInput?.(focused)) return;
    if (this.#expected && !this.#expected.isSafe(focused)) this.#divert(null);
  }

  get hasDiverted() {
    return this.#sink !== null && document.activeElement === this.#sink;
  }

  /**
   * A listener that Cursor added before ours sees a key before we can block it. So a keystroke that would
   * now miss the input is caught in a text field of our own, where Enter means nothing.
   * @param {HTMLElement | null} headedFor
   */
  #divert(headedFor) {
    if (!this.#expected || this.#sink || performance.now() - this.#announcedAt > ARRIVES_WITHIN_MS) return;
    this.#focusedBeforeSink = headedFor;
    this.#sink = document.createElement('textarea');
    Object.assign(this.#sink.style, { position: 'fixed', opacity: '0', pointerEvents: 'none' });
    document.body.append(this.#sink);
    this.#sink.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === this.#expected?.key) return this.#judge(event, this.#expected);
    this.#presence.noteKey();
    // A relay that has died cannot give the focus back.
    if (this.hasDiverted) this.#focusedBeforeSink?.focus();
  }

  /** @param {InputEvent} event */
  #onInput(event) {
    if (this.#expected?.text === undefined) return;
    if (event.data === this.#expected.text || !this.#presence.isTyping) this.#judge(event, this.#expected);
  }

  /**
   * @param {Event} event
   * @param {Expected} expected
   */
  #judge(event, expected) {
    this.#expected = null;
    this.verdict = expected.isSafe(event.target) ? 'passed' : 'blocked';
    if (this.verdict === 'passed') return expected.onPassed?.();
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
