/** @import {Action, Edit, InboxItem, RunCommand, State, Tool} from './types.js' */

/**
 * What a card shows.
 * @typedef {Pick<InboxItem, 'description' | 'command' | 'warning' | 'actions'>} Asked
 * @typedef {Asked & Pick<Edit, 'diffBlock'> & {kind?: string}} Request
 */

const ONE_OFF_TYPES = ['run', 'skip', 'approve', 'reject'];

/** @param {Action} action Any type we do not know counts as lasting, to be safe. */
export function isLasting({ type }) {
  return !ONE_OFF_TYPES.includes(type);
}

/** @param {Action} action */
export function isRefusal({ type }) {
  return type === 'skip' || type === 'reject';
}

/**
 * A waiting command or tool is both an element and an inbox item, and must become one card.
 * @param {State} state
 * @returns {{inline: Map<string, Request>, loose: InboxItem[]}} The cards by element id, and this chat's
 *   items that have no place in the transcript or the outbox.
 */
export function placeRequests({ inbox, outbox, messages, activeChatId }) {
  const inOutbox = (/** @type {InboxItem} */ item) =>
    outbox.some(({ commandId }) => commandId === item.commandId);
  const loose = inbox.filter((item) => item.chatId === activeChatId && !inOutbox(item));
  /** @type {Map<string, Request>} */
  const inline = new Map();
  for (const message of messages) {
    if (message.type !== 'run_command' && message.type !== 'tool') continue;
    const index = loose.findIndex((item) => isSameRequest(message, item));
    if (index >= 0) inline.set(message.id, merge(message, loose.splice(index, 1)[0]));
    else if (message.type === 'run_command') inline.set(message.id, message);
  }
  return { inline, loose };
}

/**
 * @param {RunCommand | Tool} card
 * @param {InboxItem} item
 */
function isSameRequest(card, item) {
  if (card.actions?.length) return card.actions.some((action) => twinOf(action, item.actions));
  return card.type === 'run_command' && item.actions.length === 0 && item.command === card.command;
}

/**
 * The inbox decides what may be pressed; a button that either side calls lasting stays so.
 * @param {RunCommand | Tool} card
 * @param {InboxItem} item
 * @returns {Request}
 */
function merge(card, item) {
  const actions = item.actions.map((action) => {
    const twin = twinOf(action, card.actions ?? []);
    return twin && isLasting(twin) ? twin : action;
  });
  if (card.type === 'tool') return { ...item, diffBlock: card.diffBlock, actions };
  return { description: card.description, command: card.command, warning: item.warning, actions };
}

/**
 * @param {Action} action
 * @param {Action[]} others
 */
function twinOf(action, others) {
  return others.find(({ selectorPath }) => selectorPath === action.selectorPath);
}
