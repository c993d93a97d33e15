// Looks chats up in the state.

/** @import {Ability, State} from '../types.js' */

/**
 * @param {State} state
 * @param {string} chatId
 */
export function findChat({ chats }, chatId) {
  return chats.find(({ id }) => id === chatId);
}

/**
 * @param {State} state
 * @param {string} chatId
 */
export function isBuiltIn(state, chatId) {
  return findChat(state, chatId)?.kind === 'built_in';
}

/**
 * @param {State} state
 * @param {string} chatId
 */
export function chatName(state, chatId) {
  const chat = findChat(state, chatId);
  return chat ? [chat.display.title, chat.project].filter(Boolean).join(' · ') : 'A closed chat';
}

/**
 * @param {State} state
 * @param {string} chatId
 * @param {Ability} ability
 */
export function can(state, chatId, ability) {
  return !findChat(state, chatId)?.cannot?.includes(ability);
}

/**
 * The windows in which something could be waiting unseen: they have chats, and none of those is live.
 * @param {State} state
 */
export function unreadWindows({ windows, chats }) {
  return windows.filter(({ id }) => {
    const own = chats.filter(({ windowId }) => windowId === id);
    return own.length > 0 && own.every(({ health }) => health.state !== 'ok');
  });
}
