import { chatName } from '../status.js';
import { button, byId, el, keyedList, show, showText } from './dom.js';

/** @import {InboxItem} from '../types.js' */

/**
 * One line for each thing that waits in another chat. They only lead there: answering needs the whole card.
 * @param {import('./chat-screen.js').App} app
 */
export function elsewhere({ connection, choice }) {
  const node = byId('elsewhere', HTMLElement);
  const list = keyedList(node, (item) => `${item.chatId} ${item.id}`, line);

  /** @param {InboxItem} first */
  function line({ chatId }) {
    const name = el('strong');
    const what = el('span');
    const link = button('', () => choice.choose({ chatId }));
    link.append(name, ' ', what);
    return {
      node: link,
      update(/** @type {InboxItem} */ item) {
        showText(name, chatName(connection.state, chatId));
        showText(what, item.command || item.description);
      },
    };
  }

  return () => {
    const { inbox, activeChatId } = connection.state;
    const items = inbox.filter((item) => item.chatId !== activeChatId);
    show(node, items.length > 0);
    list(items);
  };
}
