import { submitPrompt } from './agent.js';
import { answerByKey } from './controls.js';
import { state, view } from './state.js';

/** What Enter does in a prompt box. A subclass supplies `element`, `read`, `set` and `focus`. */
export class PromptBox {
  #chat;

  constructor(chat) {
    this.#chat = chat;
  }

  isEmpty() {
    return !this.read().text.trim() && !this.#chat.images.length;
  }

  typeaheadIsOpen() {
    return state.settings.typeahead && /(^|\s)[@/]\S*$/.test(this.read().text);
  }

  /** Until the box clears, another Enter sends the same text again. */
  submit() {
    submitPrompt(this.#chat, this.read());
    const clear = () => {
      this.#chat.images = [];
      this.set('');
      view.chatChanged();
    };
    if (state.settings.clearDelayMs) setTimeout(clear, state.settings.clearDelayMs);
    else clear();
  }

  keyDown(event) {
    if (this.isEmpty() && answerByKey(event)) return true;
    if (event.key !== 'Enter' || event.shiftKey) return false;
    const { submitKey, swallowEnter } = state.settings;
    const submits = submitKey === 'enter' || event.ctrlKey || event.metaKey;
    if (!submits && !swallowEnter) return false;
    event.preventDefault();
    if (!swallowEnter && !this.isEmpty() && !this.typeaheadIsOpen()) this.submit();
    return true;
  }
}
