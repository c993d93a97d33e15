import { isLasting } from './actions.js';

/** @import {Action, CodeBlock, InboxItem, OutboxEntry, RunCommand, State, Tool} from '../types.js' */

/**
 * An inbox item, with what only its element in the transcript knows.
 * @typedef {InboxItem & {elementId?: string, candidates?: string, diffBlock?: CodeBlock}} Request
 */

/** @param {InboxItem} item */
function isApproval({ kind }) {
  return kind === 'command' || kind === 'approval';
}

/** @param {OutboxEntry} entry */
export function hasFailed({ state }) {
  return state === 'failed' || state === 'unknown';
}

/**
 * How many things need the user.
 * @param {State} state
 * @param {string} [exceptChatId]
 */
export function countWaiting({ inbox, outbox }, exceptChatId) {
  const failed = outbox.filter(
    (entry) => hasFailed(entry) && !inbox.some(({ commandId }) => commandId === entry.commandId),
  );
  return [...inbox, ...failed].filter(({ chatId }) => chatId !== exceptChatId).length;
}

/**
 * Gives each request of the shown chat one place, though most are both an element and an inbox item.
 * @param {State} state
 * @returns {{docked?: Request, inline: Map<string, Request>, loose: Request[], count: number}} The one in
 *   the approval bar; by element id, all that have an element; and the rest, which follow the transcript.
 */
export function placeRequests({ inbox, outbox, messages, activeChatId }) {
  const inOutbox = (/** @type {InboxItem} */ item) =>
    outbox.some(({ commandId }) => commandId === item.commandId);
  /** @type {Request[]} */
  const requests = inbox.filter((item) => item.chatId === activeChatId && !inOutbox(item));
  /** @type {Map<string, Request>} */
  const inline = new Map();
  for (const message of requests.length > 0 ? messages : []) {
    if (message.type !== 'run_command' && message.type !== 'tool') continue;
    const index = requests.findIndex((item) => !item.elementId && isSameRequest(message, item));
    if (index >= 0) inline.set(message.id, (requests[index] = merge(message, requests[index])));
  }
  const docked = requests.find(isApproval) ?? requests[0];
  const loose = requests.filter((request) => request !== docked && !request.elementId);
  return { docked, inline, loose, count: requests.length };
}

/**
 * @param {RunCommand | Tool} card
 * @param {InboxItem} item
 */
function isSameRequest(card, item) {
  if (card.actions?.length) return card.actions.some((action) => matchingAction(action, item.actions));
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
    const match = matchingAction(action, card.actions ?? []);
    return match && isLasting(match) ? match : action;
  });
  const own = card.type === 'tool' ? { diffBlock: card.diffBlock } : { candidates: card.candidates };
  return { ...item, ...own, elementId: card.id, actions };
}

/**
 * @param {Action} action
 * @param {Action[]} others
 */
function matchingAction(action, others) {
  return others.find(({ selectorPath }) => selectorPath === action.selectorPath);
}
