/** @import {Notices} from '../state/notices.js' */
/** @import {Result, Send} from '../types.js' */

/**
 * @typedef {object} Tap
 * @property {string} subject What was tapped, for `isPending`.
 * @property {string} name The command.
 * @property {Record<string, unknown>} payload
 * @property {string} [done] What to say when it has worked, if the page does not show that anyway.
 */

const PROBE_MS = 4000;
// The relay waits up to a minute for someone who is typing in Cursor.
const ANSWER_TIMEOUT_MS = 70_000;
const NOT_SENT = 'Not sent: your computer cannot be reached. Tap again once you are connected.';
const UNANSWERED = 'Your computer did not answer, so that may or may not have worked. Check the chat.';

/**
 * Commands that mean "now": answers, Stop, discarding. Each is sent once or not at all, since the same
 * tap may be unwanted a moment later.
 */
export class Taps {
  /** @type {Set<string>} */
  #subjects = new Set();
  /** @type {Map<string, (result: Result) => void>} */
  #awaited = new Map();
  /** @type {{commandId: string, done?: string} | undefined} The relay may yet correct it. */
  #lastFailure;
  #send;
  #isAnswering;
  #newId;
  #notices;
  #onChange;

  /**
   * @param {object} dependencies
   * @param {Send} dependencies.send
   * @param {(timeoutMs: number) => Promise<boolean>} dependencies.isAnswering
   * @param {() => string} dependencies.newId
   * @param {Pick<Notices, 'confirm' | 'fail' | 'clearFailure'>} dependencies.notices
   * @param {() => void} dependencies.onChange
   */
  constructor({ send, isAnswering, newId, notices, onChange }) {
    this.#send = send;
    this.#isAnswering = isAnswering;
    this.#newId = newId;
    this.#notices = notices;
    this.#onChange = onChange;
  }

  /** @param {string} subject */
  isPending(subject) {
    return this.#subjects.has(subject);
  }

  /**
   * @param {Tap} tap
   * @returns {Promise<boolean>} Whether it worked. The user has been told either way.
   */
  async send({ subject, name, payload, done }) {
    if (this.isPending(subject)) return false;
    const commandId = this.#newId();
    this.#subjects.add(subject);
    this.#notices.clearFailure();
    this.#onChange();

    // What is written to a stalled socket arrives whenever the network returns, so we first see that it is live.
    // The clock is asked too: a phone that was locked meanwhile may get the answer before its timers run.
    const deadline = Date.now() + PROBE_MS;
    const isLive = (await this.#isAnswering(PROBE_MS)) && Date.now() <= deadline;
    const isSent = isLive && this.#send(name, { ...payload, commandId });
    const { ok, error } = isSent ? await this.#resultOf(commandId) : { ok: false, error: NOT_SENT };

    this.#subjects.delete(subject);
    if (!ok) {
      this.#lastFailure = { commandId, done };
      this.#notices.fail(error || 'That did not work.');
    } else if (done) {
      this.#notices.confirm(done);
    }
    this.#onChange();
    return ok;
  }

  /**
   * @param {{selectorPath: string}} action
   * @param {string} [done]
   */
  press({ selectorPath }, done) {
    return this.send({ subject: selectorPath, name: 'click_action', payload: { selectorPath }, done });
  }

  /** @param {Result} result */
  settle(result) {
    this.#awaited.get(result.commandId)?.(result);
    if (!result.ok || result.commandId !== this.#lastFailure?.commandId) return;
    this.#notices.clearFailure();
    this.#notices.confirm(this.#lastFailure.done ?? 'Done');
    this.#lastFailure = undefined;
  }

  connectionLost() {
    for (const commandId of this.#awaited.keys()) this.settle({ commandId, ok: false, error: UNANSWERED });
  }

  /**
   * @param {string} commandId
   * @returns {Promise<Result>}
   */
  #resultOf(commandId) {
    return new Promise((resolve) => {
      const timer = setTimeout(
        () => this.settle({ commandId, ok: false, error: UNANSWERED }),
        ANSWER_TIMEOUT_MS,
      );
      this.#awaited.set(commandId, (result) => {
        clearTimeout(timer);
        this.#awaited.delete(commandId);
        resolve(result);
      });
    });
  }
}
