/** @import {Drafts} from './drafts.js' */
/** @import {Store} from './store.js' */
/** @import {Attachment, OutboxEntry, Result, Send} from '../types.js' */

/**
 * @typedef {object} Prompt
 * @property {string} commandId
 * @property {string} chatId
 * @property {string} text
 * @property {number} at
 * @property {number} images How many. They are stored apart.
 * @property {string} [selectorPath] The Edit of the queued prompt that this replaces.
 * @property {boolean} [hasLeft] Whether the relay may have it.
 */
/** @typedef {{commandId: string, promptId: string, chatId: string, text: string}} Recall `commandId` is the discard's. */

const REPEAT_AFTER_MS = 1000;
const MAX_AGE_MS = 10 * 60_000;
const MAX_LENGTH = 100_000;
// The relay takes 1,000,000 in one message, which also holds ids and field names.
const MAX_BYTES = 995_000;
// After these the relay's outbox has the words, or the user threw them away: a second copy would double them.
const TAKEN_CODES = ['not_confirmed', 'unknown', 'input_failed', 'discarded'];

/** Keeps a prompt from the tap on Send until the relay has stored it, or hands it back as a draft. */
export class Prompts {
  /** @type {Prompt | undefined} The last one from this page that reached Cursor. */
  delivered;
  /** @type {Map<string, Prompt>} Sent from this page, with no final result yet. */
  #followed = new Map();
  #store;
  #drafts;
  #send;
  #newId;
  #now;
  #onChange;

  /**
   * @param {object} dependencies
   * @param {Store} dependencies.store
   * @param {Drafts} dependencies.drafts
   * @param {Send} dependencies.send
   * @param {() => string} dependencies.newId
   * @param {() => number} dependencies.now
   * @param {() => void} dependencies.onChange
   */
  constructor({ store, drafts, send, newId, now, onChange }) {
    this.#store = store;
    this.#drafts = drafts;
    this.#send = send;
    this.#newId = newId;
    this.#now = now;
    this.#onChange = onChange;
  }

  /** Read afresh each time, as other tabs share the list. */
  get unacknowledged() {
    return this.#store.get('prompts', /** @type {Prompt[]} */ ([]));
  }

  get isUploading() {
    return this.unacknowledged.some(({ images }) => images > 0);
  }

  get #recalls() {
    return this.#store.get('recalls', /** @type {Recall[]} */ ([]));
  }

  /** @param {string} chatId Sends that chat's draft. */
  submit(chatId) {
    const text = this.#drafts.text(chatId);
    const images = this.#drafts.images(chatId);
    if (!text.trim()) return;
    const reason = whyUnsendable(chatId, text, images);
    this.#drafts.setReason(chatId, reason);
    if (reason) return;
    // First, since storage may have no room for both.
    this.#drafts.clear(chatId);
    this.#transmit(this.#keep({ chatId, text }, images));
  }

  /**
   * Replaces a prompt in Cursor's queue.
   * @param {{chatId: string, text: string, selectorPath: string}} edit
   * @returns {string} Why not, if it cannot be sent.
   */
  replaceQueued(edit) {
    const reason = whyUnsendable(edit.chatId, edit.text, []);
    if (!reason) this.#transmit(this.#keep(edit, []));
    return reason;
  }

  /**
   * Makes a prompt a draft again. One that has left may still go, so its words come back only once the
   * relay has discarded it.
   * @param {Pick<OutboxEntry, 'commandId' | 'chatId' | 'text'>} entry
   */
  recall({ commandId: promptId, chatId, text }) {
    const local = this.unacknowledged.find(({ commandId }) => commandId === promptId);
    if (local && !local.hasLeft) {
      this.#handBack(local, '');
    } else if (!this.isRecalling(promptId)) {
      const commandId = this.#newId();
      this.#store.set('recalls', [...this.#recalls, { commandId, promptId, chatId, text }]);
      this.#send('discard', { commandId, promptId });
    }
    this.#onChange();
  }

  /** @param {string} promptId */
  isRecalling(promptId) {
    return this.#recalls.some((recall) => recall.promptId === promptId);
  }

  /**
   * Call on each new connection. Repeating is safe, as the relay acts once per `commandId`.
   * @param {OutboxEntry[]} outbox
   */
  resume(outbox) {
    this.acknowledge(outbox);
    for (const prompt of [...this.unacknowledged].reverse()) {
      const advice = prompt.hasLeft ? 'Check the chat before sending it again.' : 'It was not sent.';
      if (this.#now() - prompt.at > MAX_AGE_MS)
        this.#handBack(prompt, `This waited for over 10 minutes. ${advice}`);
      else if (this.#imagesOf(prompt).length < prompt.images)
        this.#handBack(prompt, `This browser had no room to keep the images. ${advice}`);
    }
    for (const prompt of this.unacknowledged) this.#transmit(prompt);
    for (const { commandId, promptId } of this.#recalls) this.#send('discard', { commandId, promptId });
  }

  /** @param {OutboxEntry[]} outbox */
  acknowledge(outbox) {
    for (const entry of outbox) this.#forget(entry.commandId);
  }

  /** @param {Result} result */
  settle(result) {
    const { commandId, ok, code = '', error } = result;
    // That says nothing of an earlier try with this id, which may have gone.
    if (code === 'too_many_commands') {
      setTimeout(() => this.#repeat(commandId), REPEAT_AFTER_MS);
      return;
    }
    this.#settleRecall(result);
    if (ok && !code && this.#followed.has(commandId)) {
      this.delivered = this.#followed.get(commandId);
      this.#followed.delete(commandId);
    }
    const prompt = this.unacknowledged.find((candidate) => candidate.commandId === commandId);
    if (prompt && !ok && !TAKEN_CODES.includes(code))
      this.#handBack(prompt, `Not sent. ${error ?? ''}`.trim());
    this.#forget(commandId);
    this.#onChange();
  }

  /** @param {string} id */
  #repeat(id) {
    const prompt = this.unacknowledged.find(({ commandId }) => commandId === id);
    const recall = this.#recalls.find(({ commandId }) => commandId === id);
    if (prompt) this.#transmit(prompt);
    if (recall) this.#send('discard', { commandId: id, promptId: recall.promptId });
  }

  /** @param {Result} result */
  #settleRecall({ commandId, ok, error = '' }) {
    const all = this.#recalls;
    const recall = all.find((candidate) => candidate.commandId === commandId);
    if (!recall) return;
    const rest = all.filter((other) => other !== recall);
    this.#store.set('recalls', rest);
    if (ok) this.#drafts.putBack(recall.chatId, recall.text);
    else this.#drafts.setReason(recall.chatId, error);
  }

  /**
   * @param {Pick<Prompt, 'chatId' | 'text' | 'selectorPath'>} words
   * @param {Attachment[]} images
   */
  #keep(words, images) {
    const prompt = { ...words, commandId: this.#newId(), at: this.#now(), images: images.length };
    this.#store.set('prompts', [...this.unacknowledged, prompt]);
    if (images.length > 0) this.#store.set(`images.${prompt.commandId}`, images);
    return prompt;
  }

  /** @param {Prompt} prompt */
  #imagesOf({ commandId }) {
    return this.#store.get(`images.${commandId}`, /** @type {Attachment[]} */ ([]));
  }

  /** @param {Prompt} prompt */
  #transmit(prompt) {
    const { commandId, chatId, text, selectorPath } = prompt;
    const payload = { commandId, chatId, text };
    const hasLeft = selectorPath
      ? this.#send('edit_queued', { ...payload, selectorPath })
      : this.#send('send_message', prompt.images ? { ...payload, images: this.#imagesOf(prompt) } : payload);
    if (hasLeft) {
      this.#followed.set(commandId, prompt);
      const marked = this.unacknowledged.map((one) =>
        one.commandId === commandId ? { ...one, hasLeft } : one,
      );
      this.#store.set('prompts', marked);
    }
    this.#onChange();
  }

  /**
   * @param {Prompt} prompt
   * @param {string} reason
   */
  #handBack(prompt, reason) {
    this.#drafts.putBack(prompt.chatId, prompt.text, this.#imagesOf(prompt));
    this.#drafts.setReason(prompt.chatId, reason);
    this.#forget(prompt.commandId);
  }

  /** @param {string} commandId */
  #forget(commandId) {
    const all = this.unacknowledged;
    const rest = all.filter((prompt) => prompt.commandId !== commandId);
    if (rest.length === all.length) return;
    this.#store.set('prompts', rest);
    this.#store.set(`images.${commandId}`, null);
  }
}

/**
 * An oversized packet would get no refusal, only a closed connection, on every repeat.
 * @param {string} chatId
 * @param {string} text
 * @param {Attachment[]} images
 */
function whyUnsendable(chatId, text, images) {
  if (!chatId) return 'There is no chat to send this to yet.';
  if (text.length > MAX_LENGTH) return 'A prompt can have at most 100,000 characters. Shorten it.';
  if (new TextEncoder().encode(JSON.stringify({ text, images })).length > MAX_BYTES)
    return 'The text and images do not fit in one message of 1 MB. Remove an image, or shorten the text.';
  return '';
}
