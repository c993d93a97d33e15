import { countWaiting } from './requests.js';

/** @import {Alert, App, State} from '../types.js' */

const TITLE = 'CursorRemote';
const BUZZ_MS = [120, 80, 120];

/** Presents the relay's alerts while the page is open, and tells it of those that the user is looking at. */
export class Alerts {
  /** @type {Map<string, Notification>} By alert. */
  #shown = new Map();
  #app;

  /** @param {() => Pick<App, 'choice' | 'connection' | 'notices' | 'router' | 'store'>} app */
  constructor(app) {
    this.#app = app;
  }

  /** Whether the user has turned on Web Push in this browser, which then does the alerting. */
  get isPushed() {
    return this.#app().store.get('pushed', false);
  }

  set isPushed(isOn) {
    this.#app().store.set('pushed', isOn);
  }

  /** @param {State} state */
  showCount(state) {
    const count = countWaiting(state);
    const title = count > 0 ? `(${count}) ${TITLE}` : TITLE;
    if (document.title !== title) document.title = title;
  }

  /** @param {Alert} alert */
  raise(alert) {
    const { connection, notices } = this.#app();
    const isPhone = matchMedia('(pointer: coarse)').matches;
    const isInFront = !document.hidden && (isPhone || document.hasFocus());
    if (alert.kind === 'message') notices.message(alert);
    if (isInFront && !alert.isReminder && this.#shows(alert))
      return connection.tell('alert:seen', { id: alert.id, isPhone });
    if (this.isPushed) return;
    if ('vibrate' in navigator) navigator.vibrate(BUZZ_MS);
    if (!isInFront || alert.kind === 'test') this.#notify(alert);
    if (alert.kind === 'test') notices.confirm('Test alert received');
  }

  /** @param {string} id */
  withdraw(id) {
    this.#shown.get(id)?.close();
    this.#shown.delete(id);
  }

  /** @param {Alert} alert */
  #shows({ kind, chatId, requestId }) {
    const { choice, router } = this.#app();
    const { screen } = router.route;
    if (kind === 'message') return true;
    if (screen === 'inbox') return requestId !== '';
    return kind !== 'test' && screen === 'chat' && choice.isShown && choice.chatId === chatId;
  }

  /** @param {Alert} alert */
  #notify({ id, requestId, title, body, link }) {
    if (!('Notification' in window) || Notification.permission !== 'granted') return;
    const { connection, router } = this.#app();
    const command = connection.state.inbox.find((item) => item.id === requestId)?.command;
    try {
      this.withdraw(id);
      const notification = new Notification(title, {
        body: command ? `${body}: ${command}` : body,
        tag: id,
        icon: '/icon.svg',
      });
      notification.addEventListener('click', () => {
        window.focus();
        router.go(link);
      });
      notification.addEventListener(
        'close',
        () => this.#shown.get(id) === notification && this.#shown.delete(id),
      );
      this.#shown.set(id, notification);
    } catch {
      // Chrome on Android has the constructor, but lets only a service worker notify.
    }
  }
}
