/** @import {Result, Send} from '../types.js' */

/** @import {Operations} from './operations.js' */

/**
 * @typedef {Omit<Result, 'commandId'>} Reply
 * @typedef {keyof {[Name in keyof Operations as Name extends `command:${infer C}` ? C : never]: 0}} Command
 */

const TIMEOUT_MS = 70_000;
/** @type {Reply} */
const UNANSWERED = { ok: false, code: 'offline', error: 'Cannot reach your computer.' };

/** Commands that only fetch something. Whoever asks shows the outcome. */
export class Queries {
  /** @type {Map<string, {resolve: (reply: Reply) => void, timer: number}>} */
  #pending = new Map();
  #send;
  #newId;

  /** @param {{send: Send, newId: () => string}} dependencies */
  constructor({ send, newId }) {
    this.#send = send;
    this.#newId = newId;
  }

  get isBusy() {
    return this.#pending.size > 0;
  }

  /**
   * @template {Command} C
   * @param {C} name
   * @param {Operations[`command:${C}`]} payload
   * @returns {Promise<Reply>} Never rejects.
   */
  async ask(name, payload) {
    const commandId = this.#newId();
    if (!this.#send(name, { ...payload, commandId })) return UNANSWERED;
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.settle({ ...UNANSWERED, commandId }), TIMEOUT_MS);
      this.#pending.set(commandId, { resolve, timer });
    });
  }

  /** @param {Result} result */
  settle(result) {
    const query = this.#pending.get(result.commandId);
    if (!query) return;
    this.#pending.delete(result.commandId);
    clearTimeout(query.timer);
    query.resolve(result);
  }

  connectionLost() {
    for (const commandId of this.#pending.keys()) this.settle({ ...UNANSWERED, commandId });
  }
}
