/** @import {Store} from './store.js' */
/** @import {OutboxEntry, Result, Send} from './types.js' */

/** @typedef {{commandId: string, chatId: string, text: string, at: number}} Prompt */
/** @typedef {{commandId: string, promptId: string, text: string}} Recall `commandId` is the discard's. */

const MAX_AGE_MS = 10 * 60_000;
const MAX_LENGTH = 100_000;
// After these the relay's outbox has the words, or the user threw them away: a second copy would double them.
const TAKEN_CODES = ['not_confirmed', 'unknown', 'input_failed', 'discarded'];

/** Keeps the user's words, as a draft and then as a prompt, until the relay has stored them. */
export class Prompts {
  draft;
  /** Why the draft was not sent, or came back. */
  reason = '';
  #store;
  #send;
  #newId;
  #now;
  #onChange;

  /** @param {{store: Store, send: Send, newId: () => string, now: () => number, onChange: () => void}} dependencies */
  constructor({ store, send, newId, now, onChange }) {
    this.#store = store;
    this.#send = send;
    this.#newId = newId;
    this.#now = now;
    this.#onChange = onChange;
    this.draft = store.get('draft', '');
  }

  /** Read afresh each time, as other tabs share the list. */
  get unacknowledged() {
    return this.#store.get('prompts', /** @type {Prompt[]} */ ([]));
  }

  get #recalls() {
    return this.#store.get('recalls', /** @type {Recall[]} */ ([]));
  }

  /** @param {string} text */
  edit(text) {
    this.draft = text;
    if (!text) this.reason = '';
    this.#store.set('draft', text);
    this.#onChange();
  }

  /**
   * @param {string} text Goes ahead of whatever has been typed since.
   * @param {string} [reason]
   */
  putBack(text, reason = '') {
    this.reason = reason;
    this.edit(this.draft ? `${text}\n\n${this.draft}` : text);
  }

  /**
   * Until its discard has succeeded the prompt may still go, so only then do the words come back.
   * @param {Recall} recall
   */
  putBackOnceDiscarded(recall) {
    this.#store.set('recalls', [...this.#recalls, recall]);
  }

  /** @param {string} chatId */
  submit(chatId) {
    const text = this.draft;
    if (!text.trim()) return;
    this.reason = objection(chatId, text);
    if (this.reason) {
      this.#onChange();
      return;
    }
    const prompt = { commandId: this.#newId(), chatId, text, at: this.#now() };
    this.#store.set('prompts', [...this.unacknowledged, prompt]);
    this.edit('');
    this.#transmit(prompt);
  }

  /**
   * Call on each new connection. Repeating is safe, as the relay acts once per `commandId`.
   * @param {OutboxEntry[]} outbox
   */
  resume(outbox) {
    this.acknowledge(outbox);
    const isOld = (/** @type {Prompt} */ prompt) => this.#now() - prompt.at > MAX_AGE_MS;
    for (const prompt of this.unacknowledged.filter(isOld).reverse()) {
      this.putBack(prompt.text, 'Not confirmed for over 10 minutes. Check the chat before sending it again.');
      this.#forget(prompt.commandId);
    }
    for (const prompt of this.unacknowledged) this.#transmit(prompt);
    for (const { commandId, promptId } of this.#recalls) this.#send('discard', { commandId, promptId });
  }

  /** @param {OutboxEntry[]} outbox */
  acknowledge(outbox) {
    for (const entry of outbox) this.#forget(entry.commandId);
  }

  /** @param {Result} result */
  settle({ commandId, ok, code = '', error }) {
    this.#settleRecall(commandId, ok);
    const prompt = this.unacknowledged.find((candidate) => candidate.commandId === commandId);
    if (!prompt) return;
    if (!ok && !TAKEN_CODES.includes(code)) this.putBack(prompt.text, error || 'The prompt was not sent.');
    this.#forget(commandId);
    this.#onChange();
  }

  /**
   * @param {string} commandId
   * @param {boolean} discarded
   */
  #settleRecall(commandId, discarded) {
    const all = this.#recalls;
    const recall = all.find((candidate) => candidate.commandId === commandId);
    if (!recall) return;
    const rest = all.filter((other) => other !== recall);
    this.#store.set('recalls', rest);
    if (discarded) this.putBack(recall.text);
  }

  /** @param {Prompt} prompt */
  #transmit({ commandId, chatId, text }) {
    this.#send('send_message', { commandId, chatId, text });
  }

  /** @param {string} commandId */
  #forget(commandId) {
    const all = this.unacknowledged;
    const rest = all.filter((prompt) => prompt.commandId !== commandId);
    if (rest.length < all.length) this.#store.set('prompts', rest);
  }
}

/**
 * @param {string} chatId
 * @param {string} text
 */
function objection(chatId, text) {
  if (!chatId) return 'There is no chat to send this to yet.';
  // An oversized packet would get no refusal, only a closed connection, on every repeat.
  if (text.length > MAX_LENGTH) return 'A prompt can have at most 100,000 characters. Shorten it.';
  return '';
}
