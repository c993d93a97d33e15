import { LONG_TIMEOUT_MS } from '../net/api.js';
import { sendOrder } from '../net/drive.js';

/** @import {Reply} from '../net/queries.js' */

/**
 * What the relay makes of a draft, and which draft that was. With an `action`, the draft is an order to Drive.
 * @typedef {{action: string, name: string, target: string, text: string, mode: string}} Reading
 * @typedef {Reading & {tier: string, isModeNamed: boolean, chatId: string, original: string}} Preview
 */

/** Nobody dictates more, and it fits in one request of the API. */
const MAX_LENGTH = 4000;

/** Decides whether Send sends the draft or previews it. Tidied words replace the draft, and go with the next Send. */
export class Dictation {
  /** @type {Preview | undefined} */
  preview;
  /** What to tell the user: the proposal, or how the last step went. */
  message = '';
  /** @type {'' | 'read' | 'order' | 'rewrite' | 'mode'} */
  busyWith = '';
  #chatId = '';
  #app;
  #send;

  /**
   * @param {import('../types.js').App} app
   * @param {(chatId: string) => void} send Sends that chat's draft as it is.
   */
  constructor(app, send) {
    this.#app = app;
    this.#send = send;
  }

  /** @param {string} chatId The chat that is shown. Drops a preview that no longer fits its draft. */
  sync(chatId) {
    const { preview } = this;
    const draft = this.#app.drafts.text(chatId);
    // An order is about the words as they were.
    const isOutdated = preview && (preview.action ? draft !== preview.original : draft === '');
    if (!isOutdated && chatId === this.#chatId) return;
    this.preview = undefined;
    this.message = '';
    this.#chatId = chatId;
  }

  /** @param {string} chatId */
  async submit(chatId) {
    const { api, connection, drafts, notices } = this.#app;
    const { preview } = this;
    const text = drafts.text(chatId);
    if (!this.#needsPreview(chatId)) return this.#send(chatId);
    if (connection.link === 'offline') return notices.failOffline();
    if (this.busyWith || preview?.action) return;
    if (preview?.isModeNamed && preview.mode && text !== preview.original) return this.applyMode(preview);
    if (preview) return this.#send(chatId);

    const data = await this.#attempt('read', api.call('POST', '/api/dictation', { chatId, text }));
    if (!data || this.#chatId !== chatId || drafts.text(chatId) !== text) return;
    this.message = data.isWorthShowing ? data.proposal : '';
    if (!data.isWorthShowing) return this.#send(chatId);
    this.preview = { ...data, chatId, original: text };
    if (!data.action) drafts.setText(chatId, data.text);
  }

  /** @param {Preview} order */
  async carryOut({ action, name, target, text, chatId, original }) {
    const { api, drafts } = this.#app;
    const isSwitch = action === 'wake' || action === 'sleep';
    const replying = isSwitch
      ? api.call('POST', '/api/drive', { isOn: action === 'wake' })
      : sendOrder(this.#app, { action, name, target, task: text, chatId });
    const data = await this.#attempt('order', replying);
    if (!data) return;
    if (drafts.text(chatId) === original) drafts.setText(chatId, '');
    this.preview = undefined;
    this.message = data.message ?? `Drive is ${action === 'wake' ? 'on' : 'off'}.`;
  }

  /** @param {Preview} preview */
  sendAsPrompt({ chatId }) {
    this.#send(chatId);
  }

  /** @param {Preview} preview Called again while the model works, this stops it. */
  async rewrite({ chatId }) {
    const { api, drafts } = this.#app;
    if (this.busyWith) return api.call('DELETE', '/api/dictation/rewrite');
    const text = drafts.text(chatId);
    const replying = api.call('POST', '/api/dictation/rewrite', { text }, LONG_TIMEOUT_MS);
    const data = await this.#attempt('rewrite', replying);
    if (!data || !this.preview || drafts.text(chatId) !== text) return;
    drafts.setText(chatId, data.text);
    this.message = 'Rewritten by the model.';
  }

  /** @param {Preview} preview */
  async applyMode(preview) {
    const { chatId, mode } = preview;
    const replying = this.#app.api.call('POST', '/api/dictation/mode', { chatId, mode }, LONG_TIMEOUT_MS);
    const data = await this.#attempt('mode', replying);
    if (!data) return;
    preview.mode = '';
    this.message = data.message;
  }

  /** @param {Preview} preview */
  undo({ chatId, original }) {
    this.#app.drafts.setText(chatId, original);
    this.message = 'These are your own words.';
  }

  /** @param {string} chatId */
  #needsPreview(chatId) {
    const { connection, drafts } = this.#app;
    const { drive, link } = connection;
    const text = drafts.text(chatId);
    if (!drive || text.length > MAX_LENGTH || !text.trim() || drafts.images(chatId).length > 0) return false;
    // While the computer is away a prompt can wait for it, as it is; an order cannot.
    return new RegExp(drive.controlPattern, 'i').test(text) || (drive.isOn && link === 'online');
  }

  /**
   * @param {Dictation['busyWith']} step
   * @param {Promise<Reply>} replying
   */
  async #attempt(step, replying) {
    this.busyWith = step;
    this.#app.render();
    const reply = await replying;
    this.busyWith = '';
    if (!reply.ok) this.message = reply.error ?? 'That did not work.';
    this.#app.render();
    return reply.ok ? reply.data : undefined;
  }
}
