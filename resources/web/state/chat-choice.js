/** @import {Queries} from '../net/queries.js' */
/** @import {Link, State, ViewTarget} from '../types.js' */

/**
 * Keeps the relay sending the chat that the page wants to show, across reconnections and restarts.
 * Nothing here moves anything in Cursor.
 */
export class ChatChoice {
  /** Whether the relay has said that it does not know the target. */
  isMissing = false;
  /** @type {ViewTarget | null} */
  #target = null;
  /** The target that the relay was last told. */
  #told = '';
  /** The last question, and what was open in Cursor then: it is worth repeating only when that changes. */
  #asked = '';
  #connection;
  #queries;
  #onChange;
  #onRenamed;

  /**
   * @param {object} dependencies
   * @param {{link: Link, state: State}} dependencies.connection
   * @param {Pick<Queries, 'ask'>} dependencies.queries
   * @param {() => void} dependencies.onChange
   * @param {(oldId: string, newId: string) => void} dependencies.onRenamed A new chat got its real id.
   */
  constructor({ connection, queries, onChange, onRenamed }) {
    this.#connection = connection;
    this.#queries = queries;
    this.#onChange = onChange;
    this.#onRenamed = onRenamed;
  }

  /** Whether the state is that of the target. Any window stands in for one that has closed. */
  get isShown() {
    return this.#isMet || (this.isMissing && 'windowId' in (this.#target ?? {}));
  }

  /** The chat that the user means, even before its messages have come. */
  get chatId() {
    if (this.#target && 'chatId' in this.#target) return this.#target.chatId;
    return this.isShown ? this.#connection.state.activeChatId : '';
  }

  get #isMet() {
    const target = this.#target;
    const { activeChatId, activeWindowId } = this.#connection.state;
    if (!target) return true;
    return 'chatId' in target ? target.chatId === activeChatId : target.windowId === activeWindowId;
  }

  /** @param {ViewTarget | null} target */
  want(target) {
    if (JSON.stringify(target) === JSON.stringify(this.#target)) return;
    this.#target = target;
    this.#asked = '';
    this.isMissing = false;
    this.sync();
  }

  targetForNewConnection() {
    this.#told = JSON.stringify(this.#target);
    this.#asked = '';
    return this.#target;
  }

  /** Call whenever the state has changed. */
  async sync() {
    const target = this.#target;
    const { link, state } = this.#connection;
    const key = JSON.stringify(target);
    if (!target || link !== 'online' || (this.#isMet && this.#told === key)) return;
    const open = [...state.windows, ...state.chats].map(({ id }) => id);
    const question = [key, state.activeChatId, ...open].join();
    if (question === this.#asked) return;
    this.#asked = question;
    this.#told = key;

    const { ok, code } = await this.#queries.ask('switch_window', target);
    if (target !== this.#target) return;
    this.isMissing = code === 'unknown_chat' || code === 'unknown_window';
    // The relay sends the new view ahead of its answer.
    if (ok && 'chatId' in target && !this.#isMet) {
      const { activeChatId } = this.#connection.state;
      this.want({ chatId: activeChatId });
      this.#onRenamed(target.chatId, activeChatId);
    }
    this.#onChange();
  }
}
