/** @import {Result, Send} from './types.js' */

const ANSWER_TIMEOUT_MS = 20_000;

/**
 * Commands that mean "now": answers, Stop, discarding. Each is sent once or not at all, since the same
 * tap may be unwanted a moment later.
 */
export class Taps {
  /** @type {{commandId: string, reason: string} | undefined} */
  failure;
  /** @type {Map<string, {subject: string, timer: number, onSuccess?: (result: Result) => void}>} */
  #pending = new Map();
  #send;
  #newId;
  #onChange;

  /** @param {{send: Send, newId: () => string, onChange: () => void}} dependencies */
  constructor({ send, newId, onChange }) {
    this.#send = send;
    this.#newId = newId;
    this.#onChange = onChange;
  }

  /** @param {string} subject */
  isPending(subject) {
    return [...this.#pending.values()].some((tap) => tap.subject === subject);
  }

  /**
   * @param {string} subject What was tapped, for `isPending`.
   * @param {string} name
   * @param {Record<string, unknown>} payload
   * @param {(result: Result) => void} [onSuccess] Only called while the tap is pending.
   * @returns {string | false} Its `commandId`, if it went out.
   */
  send(subject, name, payload, onSuccess) {
    if (this.isPending(subject)) return false;
    const commandId = this.#newId();
    const sent = this.#send(name, { ...payload, commandId });
    if (sent) {
      const timer = setTimeout(() => this.#giveUp(commandId), ANSWER_TIMEOUT_MS);
      this.#pending.set(commandId, { subject, timer, onSuccess });
      this.failure = undefined;
    } else {
      this.failure = { commandId, reason: 'Not sent: you are offline. Tap again once you are connected.' };
    }
    this.#onChange();
    return sent && commandId;
  }

  /** @param {Result} result */
  settle(result) {
    const { commandId, ok, error } = result;
    const tap = this.#pending.get(commandId);
    const correctsFailure = this.failure?.commandId === commandId;
    if (!tap && !correctsFailure) return;
    clearTimeout(tap?.timer);
    this.#pending.delete(commandId);
    if (!ok) this.failure = { commandId, reason: error || 'That did not work.' };
    else if (correctsFailure) this.failure = undefined;
    if (ok) tap?.onSuccess?.(result);
    this.#onChange();
  }

  connectionLost() {
    for (const commandId of this.#pending.keys()) this.#giveUp(commandId);
  }

  dismissFailure() {
    this.failure = undefined;
    this.#onChange();
  }

  /** @param {string} commandId */
  #giveUp(commandId) {
    const error = 'Your computer did not answer, so that may or may not have worked. Check the chat.';
    this.settle({ commandId, ok: false, error });
  }
}
