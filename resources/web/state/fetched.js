/** @import {Reply} from '../net/queries.js' */

/**
 * Something that a view asks the relay for. What it has stays on show while it asks again.
 * @template T
 */
export class Fetched {
  /** @type {T | undefined} */
  data;
  /** @type {Reply | undefined} */
  failure;
  isLoading = false;
  /** When `data` came. */
  at = 0;
  #attempt = 0;
  #ask;
  #onChange;

  /**
   * @param {() => Promise<Reply>} ask
   * @param {() => void} onChange
   */
  constructor(ask, onChange) {
    this.#ask = ask;
    this.#onChange = onChange;
  }

  load = async () => {
    const attempt = ++this.#attempt;
    this.isLoading = true;
    this.#onChange();
    const reply = await this.#ask();
    if (attempt !== this.#attempt) return;
    this.isLoading = false;
    this.failure = reply.ok ? undefined : reply;
    if (reply.ok) this.at = Date.now();
    if (reply.ok || reply.code !== 'offline') this.data = reply.data;
    this.#onChange();
  };

  /**
   * @param {string} failureTitle
   * @returns {import('../types.js').Blank | undefined} What to show while there is no data.
   */
  blank(failureTitle) {
    if (this.data !== undefined) return undefined;
    if (this.isLoading || !this.failure) return { title: 'Loading…', isLoading: true };
    return { title: failureTitle, detail: this.failure.error, retry: this.load };
  }
}
