import { placeRequests } from '../requests.js';
import { byId, el, keyedList, show, showText } from './dom.js';
import { isPlainMessage, plainMessage } from './messages.js';
import { planCard } from './plan-card.js';
import { questionCard } from './question-card.js';
import { requestCard } from './request-card.js';

/** @import {Request} from '../requests.js' */
/** @import {InboxItem, Message} from '../types.js' */
/** @import {View} from './dom.js' */

/** @param {import('./chat-screen.js').App} app */
export function transcript(app) {
  const { connection, taps } = app;
  const older = byId('older', HTMLElement);
  const empty = byId('empty', HTMLElement);
  const queue = byId('queue', HTMLElement);
  /** @type {Map<string, Request>} */
  let inline = new Map();

  const messageList = keyedList(
    byId('messages', HTMLElement),
    (message) => `${connection.state.activeChatId} ${message.type} ${inline.has(message.id)} ${message.id}`,
    messageView,
  );
  const requestList = keyedList(
    byId('requests', HTMLElement),
    (/** @type {InboxItem} */ item) => `${item.id} ${isQuestionnaire(item)}`,
    (item) => (isQuestionnaire(item) ? questionCard(app) : requestCard(app)),
  );
  const queueList = keyedList(byId('queue-items', HTMLElement), ({ id }) => id, queueItem);

  /** @param {InboxItem} item */
  function isQuestionnaire({ kind }) {
    return kind === 'question' && connection.state.questionnaire !== null;
  }

  /**
   * @param {Message} message
   * @returns {View<Message>}
   */
  function messageView({ id, type }) {
    const view = inline.has(id) ? inlineCard(id) : type === 'plan' ? planCard(taps) : plainMessage();
    Object.assign(view.node.dataset, { id, type });
    return {
      node: view.node,
      update(message) {
        const { origin = '' } = message;
        if (view.node.dataset.origin !== origin) view.node.dataset.origin = origin;
        view.update(message);
      },
    };
  }

  /** @param {string} id */
  function inlineCard(id) {
    const card = requestCard(app);
    return { node: card.node, update: () => card.update(/** @type {Request} */ (inline.get(id))) };
  }

  return () => {
    const { state } = connection;
    const { messages, olderMessages, composerQueue } = state;
    const placed = placeRequests(state);
    inline = placed.inline;

    const count = olderMessages === 1 ? '1 earlier message is' : `${olderMessages} earlier messages are`;
    showText(older, olderMessages > 0 ? `${count} not shown.` : '');
    show(empty, state.activeChatId !== '' && state.health.state === 'ok' && messages.length === 0);
    messageList(
      messages.filter(
        (message) => inline.has(message.id) || message.type === 'plan' || isPlainMessage(message),
      ),
    );
    requestList(placed.loose);
    show(queue, composerQueue.items.length > 0);
    queueList(composerQueue.items);
  };
}

/** @returns {View<{id: string, text: string}>} */
function queueItem() {
  const node = el('li');
  return { node, update: ({ text }) => showText(node, text) };
}
