// The page's half of typing: it holds a chat's input, or a question's text box, while the relay types.
import { isRendered, linesOf, withPlainSpaces } from '../dom.js';
import { inputsOf } from '../read/panel-state.js';
import { css } from '../vocabulary.js';

/** @typedef {import('../watch/chat.js').Chat} Chat */

/**
 * Null unless there is exactly one.
 * @param {Chat} chat
 */
export function promptInputOf(chat) {
  const inputs = inputsOf(chat).filter(isRendered);
  return inputs.length === 1 ? /** @type {HTMLElement} */ (inputs[0]) : null;
}

/** @param {Element} input */
const textOf = (input) =>
  withPlainSpaces(input instanceof HTMLTextAreaElement ? input.value : linesOf(input));

/** @param {Element} input */
const boxOf = (input) =>
  input.closest(css('question.panel')) ? input : (input.closest(css('input.box')) ?? input);

/** @param {Chat} chat */
export function hasDraft(chat) {
  const input = promptInputOf(chat);
  return (
    !input ||
    textOf(input).trim() !== '' ||
    boxOf(input).querySelector(css('input.image', 'input.chip')) !== null
  );
}

/** @param {HTMLElement} input */
function selectAllOf(input) {
  if (input instanceof HTMLTextAreaElement) input.select();
  else getSelection()?.selectAllChildren(input);
}

/** @param {Element} input */
function placeCaretAtEnd(input) {
  getSelection()?.selectAllChildren(input.lastElementChild ?? input);
  getSelection()?.collapseToEnd();
}

export class PromptInput {
  /** @type {{chat: Chat, find: () => HTMLElement | null, input: HTMLElement, focusedBefore: Element | null, hasSubmitted: boolean} | null} */
  #held = null;
  #keyboard;
  #presence;

  /**
   * @param {import('./keyboard.js').Keyboard} keyboard
   * @param {import('./presence.js').Presence} presence
   */
  constructor(keyboard, presence) {
    this.#keyboard = keyboard;
    this.#presence = presence;
  }

  /**
   * @param {Chat | undefined} chat
   * @param {(chat: Chat) => HTMLElement | null} find Finds the input, also after a redraw.
   */
  hold(chat, find) {
    const input = chat && find(chat);
    this.#held = input
      ? { chat, find: () => find(chat), input, focusedBefore: document.activeElement, hasSubmitted: false }
      : null;
    return this.look();
  }

  /** The state of the input that is held. */
  look() {
    const input = this.#heldInput();
    if (!input) return { isThere: false, verdict: this.#keyboard.verdict };
    return {
      isThere: true,
      text: textOf(input),
      images: boxOf(input).querySelectorAll(css('input.image')).length,
      hasChips: input.querySelector(css('input.chip')) !== null,
      hasPopup: [...document.querySelectorAll(css('input.popup'))].some(isRendered),
      isUserTyping: this.#presence.isTyping,
      verdict: this.#keyboard.verdict,
    };
  }

  /**
   * Focuses the input and announces one keystroke, which passes only if the input still reads `reads`.
   * @param {{reads: string, key?: string, text?: string, selectAll?: boolean}} stroke
   * @returns Whether the keystroke may be sent.
   */
  announce({ reads, key, text, selectAll }) {
    const input = this.#heldInput();
    if (!this.#held || !input || this.#presence.isTyping || textOf(input) !== reads) return false;
    this.#keyboard.expect(null);
    const hadFocus = document.activeElement === input;
    if (!hadFocus) input.focus({ preventScroll: true });
    if (document.activeElement !== input) return false;
    // Focusing puts the caret at the start of what is there.
    if (selectAll) selectAllOf(input);
    else if (!hadFocus && reads !== '') placeCaretAtEnd(input);

    const held = this.#held;
    /** @param {EventTarget | null} target */
    const isInput = (target) => target === input && this.#heldInput() === input;
    this.#keyboard.expect({
      key,
      text,
      isSafe: (target) => isInput(target) && textOf(input) === reads,
      isFilledInput: (target) => isInput(target) && textOf(input).trim() !== '',
      onPassed: () => void (held.hasSubmitted ||= key === 'Enter'),
    });
    return true;
  }

  /**
   * Through the hidden file input if there is one, and else as a paste. No file is written anywhere.
   * @param {{name: string, mimeType: string, data: string}} image
   */
  attach({ name, mimeType, data }) {
    const input = this.#heldInput();
    if (!input) return;
    const transfer = new DataTransfer();
    transfer.items.add(
      new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name, { type: mimeType }),
    );
    const picker = boxOf(input).querySelector(css('input.file'));
    if (picker instanceof HTMLInputElement) {
      picker.files = transfer.files;
      picker.dispatchEvent(new Event('change', { bubbles: true }));
    } else {
      input.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData: transfer, bubbles: true, cancelable: true }),
      );
    }
  }

  /** Gives the focus back. */
  release() {
    const focusedBefore = this.#held?.focusedBefore;
    const stillFocused = this.#keyboard.hasDiverted || document.activeElement === this.#heldInput();
    if (stillFocused && focusedBefore instanceof HTMLElement && !this.#presence.isTyping) {
      focusedBefore.focus({ preventScroll: true });
    }
    this.#held = null;
    this.#keyboard.expect(null);
  }

  #heldInput() {
    if (!this.#held) return null;
    const { chat, find, input, hasSubmitted } = this.#held;
    if (chat.isStillMounted) return input.isConnected ? input : find();
    // Its first prompt gives a new chat its id.
    return hasSubmitted && !chat.composerId && input.isConnected ? input : null;
  }
}
