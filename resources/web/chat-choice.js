/** @import {Store} from './store.js' */
/** @import {Taps} from './taps.js' */
/** @import {State, ViewTarget} from './types.js' */

/** The chat or window that the user picked. The relay forgets it with each connection. */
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

  /** Whether the view stays on one chat, rather than following its window. */
  get pinned() {
    return 'chatId' in (this.#target ?? {});
  }

  /** @param {ViewTarget} target */
  choose(target) {
    if (!this.#taps.send(JSON.stringify(target), 'switch_window', target)) return;
    this.#store.set('view', target);
    this.#lost = false;
  }

  connectionRenewed() {
    this.#lost = true;
  }

  /** @param {State} state A relay that has just started may list the target only later. */
  restoreIfListed({ chats, windows }) {
    const target = this.#target;
    if (!this.#lost || !target) return;
    const listed =
      'chatId' in target
        ? chats.some(({ id }) => id === target.chatId)
        : windows.some(({ id }) => id === target.windowId);
    if (!listed) return;
    this.#lost = false;
    this.#restore(target);
  }

  get #target() {
    return this.#store.get('view', /** @type {ViewTarget | null} */ (null));
  }
}
