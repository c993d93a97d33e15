// What can be done with a chat.

import { findChat, isInTurn } from './status.js';

/** @import {Ability, State} from '../types.js' */

/**
 * @param {State} state
 * @param {string} chatId
 * @param {Ability} ability
 */
export function can(state, chatId, ability) {
  return !findChat(state, chatId)?.cannot?.includes(ability);
}

/** @param {State} state */
export function canStop(state) {
  return (state.agentActivityLive || isInTurn(state.agentStatus)) && can(state, state.activeChatId, 'stop');
}
