// What a chat shows around its transcript: title, status, queue and controls.
import { once, phraseOf } from './dom.js';
import { readActivity } from './row.js';
import { css, findPreferred, fits, words } from './vocabulary.js';

/** @typedef {import('./chat.js').Chat} Chat */

const ROWS_THAT_SHOW_ACTIVITY = 2;

/** @param {Chat} chat */
function findTab(chat) {
  const tabs = [...document.querySelectorAll(css('tab.byId'))];
  const own = tabs.find((tab) => tab.getAttribute('data-resource-name') === chat.key);
  // The selected tab is this chat's only if the scope reaches it, which takes having no neighbour.
  return own ?? chat.controls('tab.active').at(0);
}

/** @param {Chat} chat */
function readStatus(chat) {
  const status = chat.root.getAttribute('data-composer-status');
  if (status === null) return 'missing';
  const kinds = /** @type {const} */ (['idle', 'working', 'thinking', 'waiting']);
  return kinds.find((kind) => words(`status.${kind}`).includes(status)) ?? 'unknown';
}

/** @param {Chat} chat */
function findActivity(chat) {
  const { transcript } = chat;
  const newest = transcript.elements.slice(-ROWS_THAT_SHOW_ACTIVITY).reverse();
  const inRow = newest.map((row) => transcript.read(row).activity).find(Boolean);
  return inRow ?? chat.controls('row.shimmer', 'row.loading').map(readActivity)[0] ?? null;
}

/** @param {Chat} chat */
export function readFacts(chat) {
  const tab = findTab(chat);
  const { transcript } = chat;
  return {
    title: tab ? once(phraseOf(findPreferred(tab, 'tab.title') ?? tab)) : '',
    status: readStatus(chat),
    canStop: chat.controls('chat.stop').length > 0,
    hasQuestion: chat.controls('chat.question').length > 0 || Boolean(tab?.querySelector(css('tab.waiting'))),
    hasSubagents: chat
      .controls('chat.toolbar')
      .some((bar) => fits('pattern.subagents', phraseOf(bar, css('chat.queueItem')))),
    hasInput: chat.controls('input.editor').length > 0,
    queue: chat.controls('chat.queueItem').map((item) => ({
      id: item.getAttribute('data-queue-item-id'),
      text: item.getAttribute('data-queue-item-query') ?? phraseOf(item),
    })),
    activity: findActivity(chat),
    isUnread: transcript.isUnread,
    isVirtual: transcript.elements.at(-1)?.matches(css('row.virtual')) ?? false,
    endIsMounted: transcript.endIsMounted,
    lastDraft: chat.lastDraft,
  };
}
