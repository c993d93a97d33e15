// Finds the chats on screen and reports their changes. Only their part of the page is observed, so typing
// in the editor or a busy terminal costs us nothing.
import { Chat, composerIdOf } from './chat.js';
import { isRendered } from './dom.js';
import { css } from './vocabulary.js';

/**
 * The widest ancestor that holds this chat alone: newer cards sit beside the root, not inside it.
 * @param {Element} root
 * @param {Element[]} roots
 */
function scopeOf(root, roots) {
  const boundary = root.closest(css('chat.boundary'));
  let scope = root;
  while (scope !== boundary) {
    const parent = scope.parentElement;
    if (
      !parent ||
      parent === document.body ||
      roots.some((other) => other !== root && parent.contains(other))
    )
      break;
    scope = parent;
  }
  return scope;
}

const isAgentsWindow = () => document.querySelector(css('window.agents')) !== null;

const provisionalKey = () => `new:${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;

export class Watcher {
  /** @type {Map<string, Chat>} */
  chats = new Map();
  #send;
  #onChange;
  #reportedWindow = '';
  #isAgentsWindow = false;

  /**
   * @param {(body: string) => void} send Takes the members of a JSON object.
   * @param {() => void} onChange
   */
  constructor(send, onChange) {
    this.#send = send;
    this.#onChange = onChange;
  }

  /** The pass that finds new chats and heals what the observers missed. */
  reconcile() {
    this.#findChats();
    for (const chat of this.chats.values()) chat.markForRecheck();
    this.report();
  }

  /** Brings every chat up to date, and tells the relay. */
  report() {
    if ([...this.chats.values()].some((chat) => !chat.isStillMounted)) this.#findChats();
    const changes = [...this.chats.values()].flatMap((chat) => chat.takeChanges() ?? []);
    const overview = JSON.stringify({
      chats: [...this.chats.keys()],
      isHidden: document.hidden,
      isAgentsWindow: this.#isAgentsWindow,
    });
    if (changes.length === 0 && overview === this.#reportedWindow) return;
    this.#reportedWindow = overview;
    this.#send(`"window":${overview},"changes":[${changes.join()}]`);
  }

  /**
   * The chat as it is at this instant, for an action to check against.
   * @param {string} key
   */
  current(key) {
    this.#findChats();
    this.report();
    return this.chats.get(key);
  }

  dispose() {
    for (const chat of this.chats.values()) chat.dispose();
  }

  #findChats() {
    this.#isAgentsWindow = isAgentsWindow();
    const found = this.#isAgentsWindow ? [] : [...document.querySelectorAll(css('chat.root'))];
    const roots = found.filter((root) => !root.parentElement?.closest(css('chat.root', 'assistant.prose')));

    const before = [...this.chats.values()];
    this.chats = new Map();
    for (const root of roots.filter(isRendered)) {
      const scope = scopeOf(root, roots);
      const same = before.find((chat) => chat.root === root && chat.isStillMounted);
      const key = same?.key ?? (composerIdOf(root) || provisionalKey());
      if (this.chats.has(key)) continue;
      this.chats.set(key, same?.scope === scope ? same : new Chat(key, root, scope, this.#onChange));
    }
    for (const chat of before) {
      if (this.chats.get(chat.key) !== chat) chat.dispose();
    }
  }
}
