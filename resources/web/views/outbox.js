import { isRefusal } from '../requests.js';
import { chatName } from '../status.js';
import { actionBar } from './action-bar.js';
import { button, byId, el, keyedList, show, showText } from './dom.js';

/** @import {OutboxEntry} from '../types.js' */
/** @import {App} from './chat-screen.js' */

/** @type {Record<string, string | undefined>} */
const STATES = {
  unsent: 'Waiting for a connection',
  queued: 'Queued',
  held: 'On hold',
  sending: 'Sending…',
  failed: 'Not sent',
  unknown: 'May not have been sent',
};
const DISCARDABLE = ['queued', 'held', 'failed', 'unknown'];

/**
 * Prompts on their way, for every chat, so that none is out of sight when it fails.
 * @param {App} app
 */
export function outbox(app) {
  const list = keyedList(
    byId('outbox', HTMLElement),
    (/** @type {OutboxEntry} */ entry) => entry.commandId,
    (entry) => entryView(app, entry),
  );
  return () => {
    const { link, state } = app.connection;
    const local = app.prompts.unacknowledged.map((prompt) => ({
      ...prompt,
      state: link === 'online' ? 'sending' : 'unsent',
    }));
    list([...state.outbox, ...local]);
  };
}

/**
 * @param {App} app
 * @param {OutboxEntry} entry
 * @returns {import('./dom.js').View<OutboxEntry>}
 */
function entryView({ connection, taps, prompts }, { commandId, text }) {
  const discard = () => taps.send(commandId, 'discard', { promptId: commandId });
  const putBack = button('Put back', () => {
    const discardId = discard();
    if (discardId) prompts.putBackOnceDiscarded({ commandId: discardId, promptId: commandId, text });
  });
  const dismiss = button('Dismiss', discard);
  const handedBack = el('div', 'buttons', dismiss, putBack);
  const heading = el('p', 'card-heading');
  const why = el('p', 'note');
  const draftText = el('p', 'quote');
  const draftBox = el('div', '', el('p', 'note', 'The draft in Cursor:'), draftText);
  const bar = actionBar(taps);
  const node = el('div', 'card entry', heading, el('p', 'quote', text), why, draftBox, bar.node, handedBack);

  return {
    node,
    update(entry) {
      const { state } = connection;
      const item = state.inbox.find((candidate) => candidate.commandId === commandId);
      const draft = entry.draft ?? item?.draft ?? '';
      const isElsewhere = state.activeChatId !== '' && entry.chatId !== state.activeChatId;
      const to = isElsewhere ? ` · to ${chatName(state, entry.chatId)}` : '';

      node.dataset.state = entry.state;
      showText(heading, (STATES[entry.state] ?? entry.state) + to);
      showText(why, entry.reason);
      showText(draftText, draft);
      show(draftBox, draft !== '');
      // Dismiss stands in for the item's own Discard.
      bar.update(item?.actions.filter((action) => !isRefusal(action)) ?? []);
      show(handedBack, DISCARDABLE.includes(entry.state));
      putBack.disabled = dismiss.disabled = taps.isPending(commandId);
    },
  };
}
