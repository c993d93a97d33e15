import { LONG_TIMEOUT_MS } from '../../net/api.js';
import { sendOrder } from '../../net/drive.js';
import { capitalised } from '../words.js';
import { armedButton } from '../common/arming.js';
import { button, el, setText, show, showPending, showText } from '../common/dom.js';

/** @import {Reply} from '../../net/queries.js' */

/**
 * What the relay makes of a draft, and which draft that was.
 * @typedef {{action: string, name: string, target: string, text: string, mode: string}} Reading
 * @typedef {Reading & {tier: string, isModeNamed: boolean, chatId: string, original: string}} Preview
 */

/**
 * Shows what the pipeline proposes. Tidied words take the draft's place, and go with the next Send.
 * @param {import('../../types.js').App} app
 * @param {() => void} send
 */
export function previewBar(app, send) {
  const { connection, drafts, api, render } = app;
  /** @type {Preview | undefined} */
  let preview;
  let words = '';
  /** The chat that `words` are about. */
  let aboutChatId = '';
  let busyWith = '';

  /**
   * @param {string} name
   * @param {Promise<Reply>} replying
   */
  async function attempt(name, replying) {
    busyWith = name;
    render();
    const reply = await replying;
    busyWith = '';
    if (!reply.ok) words = reply.error ?? 'That did not work.';
    render();
    return reply.ok ? reply.data : undefined;
  }

  /** @param {string} chatId */
  async function submit(chatId) {
    if (busyWith || preview?.action) return;
    if (preview?.isModeNamed && preview.mode && drafts.text(chatId) !== preview.original)
      return applyMode(preview);
    if (preview) return send();
    const original = drafts.text(chatId);
    aboutChatId = chatId;
    const data = await attempt('read', api.call('POST', '/api/dictation', { chatId, text: original }));
    if (!data || aboutChatId !== chatId || drafts.text(chatId) !== original) return;
    words = data.isWorthShowing ? data.proposal : '';
    if (!data.isWorthShowing) return send();
    preview = { ...data, chatId, original };
    if (!data.action) drafts.setText(chatId, data.text);
  }

  /** @param {Preview} order */
  async function carryOut({ action, name, target, text, chatId, original }) {
    const isSwitch = action === 'wake' || action === 'sleep';
    const replying = isSwitch
      ? api.call('POST', '/api/drive', { isOn: action === 'wake' })
      : sendOrder(app, { action, name, target, task: text, chatId });
    const data = await attempt('order', replying);
    if (!data) return;
    if (drafts.text(chatId) === original) drafts.setText(chatId, '');
    preview = undefined;
    words = data.message ?? `Drive is ${action === 'wake' ? 'on' : 'off'}.`;
  }

  /** @param {Preview} about */
  async function rewriteDraft({ chatId }) {
    if (busyWith) return api.call('DELETE', '/api/dictation/rewrite');
    const text = drafts.text(chatId);
    const data = await attempt(
      'rewrite',
      app.api.call('POST', '/api/dictation/rewrite', { text }, LONG_TIMEOUT_MS),
    );
    if (!data || !preview || drafts.text(chatId) !== text) return;
    drafts.setText(chatId, data.text);
    words = 'Rewritten by the model.';
  }

  /** @param {Preview} about */
  async function applyMode(about) {
    const { chatId, mode } = about;
    const data = await attempt(
      'mode',
      app.api.call('POST', '/api/dictation/mode', { chatId, mode }, LONG_TIMEOUT_MS),
    );
    if (!data) return;
    about.mode = '';
    words = data.message;
  }

  /** @param {Preview} about */
  function restore({ chatId, original }) {
    drafts.setText(chatId, original);
    words = 'These are your own words.';
    render();
  }

  const withPreview = (/** @type {(preview: Preview) => unknown} */ act) => () => preview && act(preview);
  const doIt = armedButton('small primary', withPreview(carryOut), 'Do it');
  const asPrompt = button('small', send, 'Send as a prompt');
  const undo = button('small', withPreview(restore), 'Undo');
  const rewrite = button('small', withPreview(rewriteDraft));
  const mode = button('small', withPreview(applyMode));
  const line = el('p', { role: 'status' });
  const node = el('div', 'preview', line, el('div', 'chips', doIt.node, asPrompt, undo, rewrite, mode));

  return {
    node,
    submit,
    /** @param {string} chatId */
    update(chatId) {
      const draft = drafts.text(chatId);
      // An order is about the words as they were.
      const isOutdated = preview && (preview.action ? draft !== preview.original : draft === '');
      if (isOutdated || chatId !== aboutChatId) {
        preview = undefined;
        words = '';
        aboutChatId = chatId;
      }
      const isOrder = Boolean(preview?.action);
      show(node, words !== '');
      showText(line, words);
      show(doIt.node, isOrder);
      doIt.update({ isPending: busyWith === 'order', target: preview?.original });
      show(asPrompt, isOrder);
      showPending(asPrompt, false, busyWith !== '');
      show(undo, preview !== undefined && !isOrder && draft !== preview.original);
      show(rewrite, preview !== undefined && !isOrder && connection.drive?.hasModel === true);
      setText(rewrite, busyWith === 'rewrite' ? 'Stop rewriting' : 'Rewrite');
      showText(mode, preview?.mode ? `Use ${capitalised(preview.mode)} mode, ${preview.tier} model` : '');
      showPending(mode, busyWith === 'mode', busyWith !== '');
    },
  };
}
