// The phone page and the mirror both run this, so it keeps to what Qt 6.4's JavaScript engine has: no class
// fields, no async functions and no object spread.
import { mergeTexts } from './text-merge.mjs';

/**
 * What the relay makes of a draft, and which draft that was. With an `action`, the draft is an order to Drive.
 * @typedef {{action: string, name: string, target: string, text: string, mode: string}} Reading
 * @typedef {Reading & {tier: string, isModeNamed: boolean, chatId: string, original: string, tidied: string}} Preview
 *   `tidied` is what we last put in the place of `original`.
 *
 * @typedef {object} Host What a front end supplies.
 * @property {(operation: string, args: object, succeeded: (data: any) => void,
 *   failed: (reason: string) => void) => void} call
 * @property {(chatId: string) => string} draft
 * @property {(chatId: string, text: string) => void} setDraft
 * @property {(chatId: string) => void} send Sends that chat's draft as it is.
 * @property {(chatId: string) => void} show
 * @property {() => void} changed
 */

/** Decides whether Send sends the draft or previews it. Tidied words replace the draft, and go with the next Send. */
export class DictationPreview {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    /** @type {Preview | undefined} */
    this.preview = undefined;
    /** What to tell the user: the proposal, or how the last step went. */
    this.message = '';
    /** @type {'' | 'read' | 'order' | 'rewrite' | 'mode'} */
    this.busyWith = '';
    this.chatId = '';
    /** The draft that the model is rewriting. */
    this.rewriting = '';
    this.attempts = 0;
  }

  /** @param {string} chatId The chat that is shown. Drops whatever no longer fits its draft. */
  sync(chatId) {
    const { preview } = this;
    const draft = this.host.draft(chatId);
    // An order is about the words as they were.
    const isOutdated = preview && (preview.action ? draft !== preview.original : draft === '');
    if (this.rewriting && (draft !== this.rewriting || chatId !== this.chatId)) this.stopRewriting();
    if (!isOutdated && chatId === this.chatId) return;
    this.preview = undefined;
    this.message = '';
    this.busyWith = '';
    this.chatId = chatId;
  }

  submit() {
    const { host, preview, chatId } = this;
    const text = host.draft(chatId);
    if (this.busyWith || preview?.action) return;
    if (preview?.isModeNamed && preview.mode && text !== preview.original) return this.applyMode();
    if (preview) return host.send(chatId);
    this.attempt('read', 'POST /api/dictation', { chatId, text }, (data) => {
      if (this.chatId !== chatId || host.draft(chatId) !== text) return;
      if (data.isWorthShowing && !data.action) host.setDraft(chatId, data.text);
      this.message = data.isWorthShowing ? data.proposal : '';
      if (!data.isWorthShowing) return host.send(chatId);
      this.preview = Object.assign(data, { chatId, original: text, tidied: data.text });
    });
  }

  carryOut() {
    if (!this.preview) return;
    const { action, name, target, text, chatId, original } = this.preview;
    const isOn = action === 'wake';
    const isAboutDrive = isOn || action === 'sleep';
    const args = isAboutDrive ? { isOn } : { action, name, target, task: text, chatId };
    this.attempt('order', isAboutDrive ? 'POST /api/drive' : 'POST /api/operators', args, (data) => {
      if (this.host.draft(chatId) === original) this.host.setDraft(chatId, '');
      if (action === 'switch') this.host.show(data.operator.chatId);
      if (this.preview?.original === original) this.preview = undefined;
      this.message = isAboutDrive ? `Drive is ${isOn ? 'on' : 'off'}.` : data.message;
    });
  }

  rewrite() {
    const { host, chatId } = this;
    const text = host.draft(chatId);
    this.rewriting = text;
    this.attempt('rewrite', 'POST /api/dictation/rewrite', { text }, (data) => {
      if (!this.preview || host.draft(chatId) !== text) return;
      this.preview.original = mergeTexts(this.preview.tidied, text, this.preview.original);
      this.preview.tidied = data.text;
      host.setDraft(chatId, data.text);
      this.message = 'Rewritten by the model.';
    });
  }

  stopRewriting() {
    const ignore = () => {};
    this.rewriting = '';
    this.host.call('DELETE /api/dictation/rewrite', {}, ignore, ignore);
  }

  applyMode() {
    const { preview } = this;
    if (!preview) return;
    this.attempt(
      'mode',
      'POST /api/dictation/mode',
      { chatId: preview.chatId, mode: preview.mode },
      (data) => {
        preview.mode = '';
        this.message = data.message;
      },
    );
  }

  /** Takes back our changes, and keeps those that the user has made since. */
  undo() {
    const { host, preview } = this;
    if (!preview) return;
    preview.original = mergeTexts(preview.tidied, host.draft(preview.chatId), preview.original);
    preview.tidied = preview.original;
    host.setDraft(preview.chatId, preview.original);
    this.message = 'These are your own words.';
    this.host.changed();
  }

  /**
   * @private
   * @param {DictationPreview['busyWith']} step
   * @param {string} operation
   * @param {object} args
   * @param {(data: any) => void} succeeded
   */
  attempt(step, operation, args, succeeded) {
    const number = ++this.attempts;
    /** @param {(result: any) => void} handle */
    const ending = (handle) => (/** @type {any} */ result) => {
      if (number === this.attempts) this.busyWith = this.rewriting = '';
      handle(result);
      this.host.changed();
    };
    const failed = (/** @type {string} */ reason) => {
      // A rewrite is cancelled when its preview goes, which needs no words.
      if (step !== 'rewrite' || this.preview) this.message = reason;
    };
    this.busyWith = step;
    this.host.changed();
    this.host.call(operation, args, ending(succeeded), ending(failed));
  }
}
