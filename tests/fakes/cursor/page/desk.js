// What both kinds of window share: the mounted chats, and fields where a prompt must never land.
import { Composer } from './composer.js';
import { h } from './dom.js';
import { closeMenus } from './menus.js';
import { record } from './record.js';
import { state, view } from './state.js';

const SOURCE = `export function total(items) {
  return items.reduce((sum, item) => sum + item.price * item.count, 0);
}`;

function strayField(selector, into) {
  const field = h(selector, { 'aria-label': into, spellcheck: false });
  field.addEventListener('beforeinput', (event) => {
    const text = event.data ?? (event.inputType.startsWith('delete') ? '\b' : '\n');
    record('stray', { into, text });
  });
  return field;
}

/** A subclass supplies `show(composer)` and `drawChrome()`. */
export class Desk {
  composers = new Map();
  editor = strayField('textarea.inputarea', 'editor');
  terminal = strayField('textarea.xterm-helper-textarea', 'terminal');
  #Box;

  constructor(Box) {
    this.#Box = Box;
    this.editor.value = SOURCE;
    this.terminal.value = `~/${state.options.project} $ `;

    view.chatChanged = () => {
      this.drawChrome();
      for (const composer of this.composers.values()) composer.update();
    };
    view.rowsChanged = (chat) => {
      view.chatChanged();
      this.composers.get(chat)?.transcript.sync();
    };
    view.rowReplaced = (chat, row) => {
      view.chatChanged();
      this.composers.get(chat)?.transcript.replace(row);
    };
    view.rowGrew = (row) => this.composers.forEach(({ transcript }) => transcript.grow(row));
    view.open = (chat) => this.open(chat);
    view.setDraft = (chat, text) => this.composers.get(chat)?.input.set(text);

    // A window without the system's focus gets no focus events, but its selection still moves.
    for (const type of ['focusin', 'selectionchange'])
      document.addEventListener(type, () => this.stealFocus());
  }

  composerOf(chat) {
    if (!this.composers.has(chat)) throw new Error(`The chat ${chat.id} is not mounted`);
    return this.composers.get(chat);
  }

  mount(chat, place) {
    const composer = new Composer(chat, this.#Box);
    this.composers.set(chat, composer);
    place(composer);
    view.rowsChanged(chat);
  }

  open(chat) {
    if (this.composers.has(chat)) return;
    closeMenus();
    const leaving = [...this.composers.values()].filter((other) => !other.chat.inEditor);
    for (const other of leaving) this.composers.delete(other.chat);
    state.openKey = chat.key;
    this.mount(chat, (composer) => this.show(composer));
    for (const { root, input } of leaving) if (!root.isConnected) input.release?.();
  }

  stealFocus() {
    const { stealFocus } = state.settings;
    const inInput = [...this.composers.values()].some(
      ({ input }) => input.element === document.activeElement,
    );
    if (stealFocus === false || !inInput) return;
    if (stealFocus === true) this.editor.focus();
    else setTimeout(() => this.editor.focus(), stealFocus);
  }
}
