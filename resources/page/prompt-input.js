// The page's half of sending a prompt: it holds the chat's input while the relay types into it.
import { isRendered, linesOf, withPlainSpaces } from './dom.js';
import { css } from './vocabulary.js';

/** @typedef {import('./chat.js').Chat} Chat */

/**
 * Null unless there is exactly one.
 * @param {Chat | undefined} chat
 */
function inputOf(chat) {
  const inputs = chat?.controls('input.editor').filter(isRendered) ?? [];
  return inputs.length === 1 ? /** @type {HTMLElement} */ (inputs[0]) : null;
}

/** @param {Element} input */
const textOf = (input) => withPlainSpaces(linesOf(input));

/**
 * Mentions and images cannot be typed back in, and images would leave with our prompt.
 * @param {Element} input
 */
const hasAttachments = (input) =>
  (input.closest(css('input.box')) ?? input).querySelector(css('input.attachment')) !== null;

/** @param {Element} input */
function placeCaretAtEnd(input) {
  getSelection()?.selectAllChildren(input.lastElementChild ?? input);
  getSelection()?.collapseToEnd();
}

export class PromptInput {
  /** @type {{chat: Chat, input: HTMLElement, focusedBefore: Element | null, hasSubmitted: boolean} | null} */
  #held = null;
  #watcher;
  #keyboard;

  /**
   * @param {import('./watcher.js').Watcher} watcher
   * @param {import('./keyboard.js').Keyboard} keyboard
   */
  constructor(watcher, keyboard) {
    this.#watcher = watcher;
    this.#keyboard = keyboard;
  }

  /** @param {string} key */
  hold(key) {
    const chat = this.#watcher.current(key);
    const input = inputOf(chat);
    this.#held =
      chat && input ? { chat, input, focusedBefore: document.activeElement, hasSubmitted: false } : null;
    return this.look();
  }

  /** The state of the input that is held. */
  look() {
    return this.#describe(this.#heldInput());
  }

  /**
   * Focuses the input and announces one keystroke, which passes only if the input still reads `reads`.
   * @param {{reads: string, key?: string, text?: string, selectAll?: boolean}} stroke
   * @returns Whether the keystroke may be sent.
   */
  announce({ reads, key, text, selectAll }) {
    const input = this.#heldInput();
    if (!this.#held || !input || this.#keyboard.isUserTyping || textOf(input) !== reads) return false;
    this.#keyboard.expect(null);
    const hadFocus = document.activeElement === input;
    if (!hadFocus) input.focus({ preventScroll: true });
    if (document.activeElement !== input) return false;
    // Focusing puts the caret at the start of what is there.
    if (selectAll) getSelection()?.selectAllChildren(input);
    else if (!hadFocus && reads !== '') placeCaretAtEnd(input);

    const held = this.#held;
    this.#keyboard.expect({
      key,
      text,
      isSafe: (target) => target === input && this.#heldInput() === input && textOf(input) === reads,
      onPassed: () => void (held.hasSubmitted ||= key === 'Enter'),
    });
    return true;
  }

  /** Gives the focus back. */
  release() {
    const focusedBefore = this.#held?.focusedBefore;
    const stillFocused = this.#keyboard.hasDiverted || document.activeElement === this.#heldInput();
    if (
      stillFocused &&
      focusedBefore !== document.activeElement &&
      focusedBefore instanceof HTMLElement &&
      !this.#keyboard.isUserTyping
    ) {
      focusedBefore.focus({ preventScroll: true });
    }
    this.#held = null;
    this.#keyboard.expect(null);
  }

  #heldInput() {
    if (!this.#held) return null;
    const { chat, input, hasSubmitted } = this.#held;
    if (chat.isStillMounted) return input.isConnected ? input : inputOf(chat);
    // Its first prompt gives a new chat its id.
    return hasSubmitted && !chat.composerId && input.isConnected ? input : null;
  }

  /** @param {HTMLElement | null} input */
  #describe(input) {
    if (!input) return { isThere: false, verdict: this.#keyboard.verdict };
    return {
      isThere: true,
      text: textOf(input),
      hasAttachments: hasAttachments(input),
      hasPopup: [...document.querySelectorAll(css('input.popup'))].some(isRendered),
      isUserTyping: this.#keyboard.isUserTyping,
      verdict: this.#keyboard.verdict,
    };
  }
}
