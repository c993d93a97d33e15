/** @import {Store} from './store.js' */
/** @import {Taps} from './taps.js' */
/** @import {State, ViewTarget} from './types.js' */

/** The chat or window that the user picked. Each new connection names it to the relay. */
export class ChatChoice {
  #store;
  #restore;
  #taps;
  #lost = false;

  /** @param {{store: Store, taps: Taps, restore: (target: ViewTarget) => void}} dependencies */
  constructor({ store, taps, restore }) {
    this.#store = store;
    this.#taps = taps;
    this.#restore = restore;
  }

  get target() {
    return this.#store.get('view', /** @type {ViewTarget | null} */ (null));
  }

  /** Whether the view stays on one chat, rather than following its window. */
  get pinned() {
    return 'chatId' in (this.target ?? {});
  }

  /** @param {ViewTarget} target */
  choose(target) {
    if (!this.#taps.send(JSON.stringify(target), 'switch_window', target)) return;
    this.#store.set('view', target);
    this.#lost = false;
  }

  /** @param {State} state The first of a connection, which shows the target already if it lists it. */
  connectionRenewed(state) {
    this.#lost = !this.#isListed(state);
  }

  /** @param {State} state A relay that has just started may list the target only later. */
  restoreIfListed(state) {
    const { target } = this;
    if (!this.#lost || !target || !this.#isListed(state)) return;
    this.#lost = false;
    this.#restore(target);
  }

  /** @param {State} state */
  #isListed({ chats, windows }) {
    const { target } = this;
    if (!target) return false;
    return 'chatId' in target
      ? chats.some(({ id }) => id === target.chatId)
      : windows.some(({ id }) => id === target.windowId);
  }
}
