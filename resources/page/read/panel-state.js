// What a chat shows around its transcript: status, toolbar and controls.
import { captionOf } from '../dom.js';
import { css, match, words } from '../vocabulary.js';
import { readPickers } from './pickers.js';
import { readActivity, strayTextOf } from './row.js';
import { readToolbar } from './toolbar.js';

/** @typedef {import('../watch/chat.js').Chat} Chat */

const ROWS_THAT_SHOW_ACTIVITY = 2;

/** @param {Chat} chat */
function readStatus(chat) {
  const status = chat.identity.getAttribute('data-composer-status');
  if (status === null) return 'missing';
  const kinds = /** @type {const} */ (['idle', 'cancelled', 'working', 'thinking', 'waiting']);
  return kinds.find((kind) => words(`status.${kind}`).includes(status)) ?? 'unknown';
}

/** @param {Chat} chat */
function findActivity(chat) {
  const { transcript } = chat;
  const newest = transcript.elements.slice(-ROWS_THAT_SHOW_ACTIVITY).reverse();
  const inRow = newest.map((row) => transcript.read(row).activity).find(Boolean);
  return inRow ?? chat.controls('row.shimmer', 'row.loading').map(readActivity)[0] ?? null;
}

/**
 * Sent messages and a questionnaire's text box have editors of the same kind.
 * @param {Chat} chat
 */
export const inputsOf = (chat) =>
  chat.controls('input.editor').filter((input) => !input.closest(css('question.panel')));

/** @param {Chat} chat */
export function readPanelState(chat) {
  const { transcript } = chat;
  const toolbar = readToolbar(chat);
  const alerts = chat.controls('chat.banner').filter((alert) => !alert.closest(css('chat.toolbar')));
  const title = captionOf(chat.controls('chat.title')[0]);
  return {
    ...toolbar,
    ...readPickers(chat),
    title: title.slice(match('pattern.titlePrefix', title)?.[0].length),
    status: readStatus(chat),
    canStop: chat.controls('chat.stop').length > 0,
    stopClicks: chat.stopClicks,
    hasSendButton: chat.controls('chat.sendButton').length > 0,
    isAtRest: chat.controls('chat.atRest').length > 0,
    inputs: inputsOf(chat).length,
    banner: toolbar.banner || alerts.map(strayTextOf).join('\n').trim() || transcript.textAfterRows,
    looseText: transcript.looseText,
    activity: findActivity(chat),
    isVirtual: transcript.elements.at(-1)?.matches(css('row.virtual')) ?? false,
    endIsMounted: transcript.endIsMounted,
    lastDraft: chat.lastDraft,
  };
}
