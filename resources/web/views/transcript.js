import { placeRequests } from '../requests.js';
import { byId, el, keyedList, show, showText } from './dom.js';
import { isPlainMessage, plainMessage } from './messages.js';
import { requestCard } from './request-card.js';

/** @import {Request} from '../requests.js' */
/** @import {InboxItem, Message} from '../types.js' */
/** @import {View} from './dom.js' */

/** @param {import('./chat-screen.js').App} app */
export function transcript({ connection, taps }) {
  const older = byId('older', HTMLElement);
  const empty = byId('empty', HTMLElement);
  const queue = byId('queue', HTMLElement);
  /** @type {Map<string, Request>} */
  let inline = new Map();

  const messageList = keyedList(
    byId('messages', HTMLElement),
    (message) => `${connection.state.activeChatId} ${message.type} ${message.id}`,
    messageView,
  );
  const requestList = keyedList(
    byId('requests', HTMLElement),
    (/** @type {InboxItem} */ item) => item.id,
    () => requestCard(taps),
  );
  const queueList = keyedList(byId('queue-items', HTMLElement), ({ id }) => id, queueItem);

  /**
   * @param {Message} message
   * @returns {View<Message>}
   */
  function messageView({ id, type }) {
    const view = type === 'run_command' ? inlineCard(id) : plainMessage();
    Object.assign(view.node.dataset, { id, type });
    return view;
  }

  /** @param {string} id */
  function inlineCard(id) {
    const card = requestCard(taps);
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
    messageList(messages.filter((message) => inline.has(message.id) || isPlainMessage(message)));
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
