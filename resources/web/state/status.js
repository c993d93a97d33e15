// What the page adds to the relay's words for a chat: the state of its own link.
import { findChat } from './chats.js';

/** @import {Link, State, Status} from '../types.js' */

/**
 * The first broken link between the phone and Cursor, if there is one.
 * @param {Link} link
 * @param {State} state
 * @param {string} [chatId] A chat with a `kind` needs no Cursor.
 * @returns {Status | undefined}
 */
export function describeOutage(link, state, chatId = '') {
  if (link === 'unpaired') return { label: 'Not paired', tone: 'bad' };
  if (link === 'connecting') return { label: 'Connecting…', tone: 'warn' };
  if (link === 'offline')
    return {
      label: 'Cannot reach your computer',
      tone: 'bad',
      detail: 'It may be asleep, or on another network.',
    };
  if (state.connected || findChat(state, chatId)?.kind) return undefined;
  return { label: 'Cursor is closed', tone: 'bad', detail: state.health.detail || 'Cursor is closed.' };
}

/**
 * The chat that is shown: what is broken, or else what its agent does.
 * @param {Link} link
 * @param {State} state
 * @returns {Status}
 */
export function describeStatus(link, state) {
  const { activeChatId, agentActivityText } = state;
  const outage = describeOutage(link, state, activeChatId);
  const display = findChat(state, activeChatId)?.display;
  if (outage) return outage;
  if (!display) return { label: 'No chat is open', tone: 'warn' };
  if (display.health) return display.health;
  return { tone: display.tone, label: (display.tone === 'busy' && agentActivityText) || display.label };
}
