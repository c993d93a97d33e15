import { countWaiting } from './requests.js';
import { chatName } from './status.js';

/** @import {InboxItem, Link, State} from './types.js' */

const TITLE = 'CursorRemote';
const BUZZ_MS = [120, 80, 120];

/** Draws attention to what newly waits, for as long as the page is open. */
export class Alerts {
  /** @type {Map<string, Notification | undefined> | undefined} By inbox item. Unset before the first state. */
  #known;
  #onOpen;

  /** @param {(chatId: string) => void} onOpen A notification was clicked. */
  constructor(onOpen) {
    this.#onOpen = onOpen;
  }

  /** @returns {NotificationPermission | 'insecure' | 'unsupported'} */
  get permission() {
    if (!isSecureContext) return 'insecure';
    return 'Notification' in window ? Notification.permission : 'unsupported';
  }

  /** Call from a tap, while `permission` is `default`. */
  async askPermission() {
    await Notification.requestPermission();
  }

  /**
   * @param {Link} link
   * @param {State} state
   */
  update(link, state) {
    const count = countWaiting(state);
    const title = count > 0 ? `(${count}) ${TITLE}` : TITLE;
    if (document.title !== title) document.title = title;
    if (link !== 'online') return;

    const before = this.#known;
    const known = (this.#known = new Map());
    let hasNews = false;
    for (const item of state.inbox) {
      // What waits when the page opens is in front of the user already.
      const isNew = before !== undefined && !before.has(item.id);
      known.set(item.id, isNew ? this.#notify(item, state) : before?.get(item.id));
      hasNews ||= isNew;
    }
    for (const [id, notification] of before ?? []) if (!known.has(id)) notification?.close();
    if (hasNews && 'vibrate' in navigator) navigator.vibrate(BUZZ_MS);
  }

  /**
   * @param {InboxItem} item
   * @param {State} state
   */
  #notify({ id, chatId, command, description }, state) {
    if (this.permission !== 'granted' || (!document.hidden && document.hasFocus())) return undefined;
    try {
      const options = { body: command || description, tag: id, icon: '/icon.svg' };
      const notification = new Notification(chatName(state, chatId), options);
      notification.addEventListener('click', () => {
        window.focus();
        this.#onOpen(chatId);
      });
      return notification;
    } catch {
      // Chrome on Android has the constructor, but lets only a service worker notify.
      return undefined;
    }
  }
}
