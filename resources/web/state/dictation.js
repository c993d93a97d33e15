// Joins the dictation preview, which the mirror has too, to the page.
import { DictationPreview } from '../../common/dictation-preview.mjs';
import { LONG_TIMEOUT_MS } from '../net/api.js';
import { sendOrder } from '../net/drive.js';

/** @import {App} from '../types.js' */

/** Nobody dictates more, and it fits in one request of the API. */
const MAX_LENGTH = 4000;
const SLOW_ROUTES = ['POST /api/dictation/rewrite', 'POST /api/dictation/mode'];

/**
 * @param {App} app
 * @param {(chatId: string) => void} send Sends that chat's draft as it is.
 */
export function createDictation(app, send) {
  return new DictationPreview({
    /** @type {(route: any, args: any, succeeded: (data: any) => void, failed: (reason: string) => void) => Promise<void>} */
    call: async (route, args, succeeded, failed) => {
      const reply = await (route === 'POST /api/operators'
        ? sendOrder(app, args)
        : app.api.call(route, args, SLOW_ROUTES.includes(route) ? LONG_TIMEOUT_MS : undefined));
      if (reply.ok) succeeded(reply.data);
      else failed(reply.error ?? 'That did not work.');
    },
    draft: (chatId) => app.drafts.text(chatId),
    setDraft: (chatId, text) => app.drafts.setText(chatId, text),
    send,
    show: () => {}, // sendOrder has followed the switch.
    changed: () => app.render(),
  });
}

/**
 * Sends the draft without asking the computer, unless it may need a preview.
 * @param {App} app
 * @param {DictationPreview} dictation
 */
export function submitDraft({ connection, drafts, notices }, dictation) {
  const { drive, link } = connection;
  const { chatId } = dictation;
  const text = drafts.text(chatId);
  const mayBeDictated =
    drive && text.length <= MAX_LENGTH && text.trim() && drafts.images(chatId).length === 0;
  // While the computer is away a prompt can wait for it, as it is; an order cannot.
  if (
    !mayBeDictated ||
    !(new RegExp(drive.controlPattern, 'i').test(text) || (drive.isOn && link === 'online'))
  )
    dictation.host.send(chatId);
  else if (link === 'offline') notices.failOffline();
  else dictation.submit();
}
