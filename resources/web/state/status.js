// What a chat's status is called, and what follows from it.

import { can, findChat } from './chats.js';

/** @import {Chat, Link, State} from '../types.js' */

/**
 * @typedef {object} Status
 * @property {string} label
 * @property {'ok' | 'busy' | 'warn' | 'bad' | 'quiet'} tone
 * @property {string} [detail]
 */

const WORKING = ['thinking', 'generating', 'running_tool'];

/** @type {Map<string, Status>} */
const AGENT = new Map([
  ['idle', { label: 'Idle', tone: 'ok' }],
  ['thinking', { label: 'Thinking', tone: 'busy' }],
  ['generating', { label: 'Writing', tone: 'busy' }],
  ['running_tool', { label: 'Running a tool', tone: 'busy' }],
  ['waiting_approval', { label: 'Needs approval', tone: 'warn' }],
  ['error', { label: 'Error', tone: 'bad' }],
]);

/** @type {Map<string, Status>} */
const UNHEALTHY = new Map([
  ['disconnected', { label: 'Not connected', tone: 'bad' }],
  ['unreadable', { label: 'Cannot read this chat', tone: 'warn' }],
  ['stale', { label: 'Not live', tone: 'quiet' }],
]);

/** @type {Status} */
const UNKNOWN = { label: 'Status unknown', tone: 'quiet' };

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
 * A chat in a list. Its tab in Cursor can tell that it works or waits even when its messages are old.
 * @param {Pick<Chat, 'id' | 'status' | 'health'>} chat
 * @param {State} state
 * @returns {Status}
 */
export function describeChat({ id, status, health }, { inbox }) {
  const isKnown = health.state === 'ok' || (status !== 'idle' && AGENT.has(status));
  if (!isKnown) return UNHEALTHY.get(health.state) ?? UNKNOWN;
  const asks = status === 'waiting_approval' && inbox.find(({ chatId }) => chatId === id)?.kind;
  if (asks === 'question') return { label: 'Needs an answer', tone: 'warn' };
  if (asks === 'attention') return { label: 'Needs you', tone: 'warn' };
  return AGENT.get(status) ?? UNKNOWN;
}

/**
 * The chat that is shown: what is broken, or else what its agent does.
 * @param {Link} link
 * @param {State} state
 * @returns {Status}
 */
export function describeStatus(link, state) {
  const { activeChatId: id, agentStatus, agentActivityText, health } = state;
  const outage = describeOutage(link, state, id);
  if (outage) return outage;
  if (!id) return { label: 'No chat is open', tone: 'warn' };
  if (health.state !== 'ok') return UNHEALTHY.get(health.state) ?? UNKNOWN;
  const status = describeChat({ id, status: agentStatus, health }, state);
  return status.tone === 'busy' && agentActivityText ? { ...status, label: agentActivityText } : status;
}

/** @param {string} status */
function isInTurn(status) {
  return WORKING.includes(status) || status === 'waiting_approval';
}

/**
 * Whether it is listed only for being recent.
 * @param {Chat} chat
 */
export function isDormant({ windowId, kind, status }) {
  return windowId === '' && !kind && !isInTurn(status);
}

/** @param {State} state Of the chat that is shown. */
export function canStop(state) {
  return (state.agentActivityLive || isInTurn(state.agentStatus)) && can(state, state.activeChatId, 'stop');
}
