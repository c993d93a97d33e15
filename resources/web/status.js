/** @import {Link, State} from './types.js' */

/**
 * @typedef {object} Status
 * @property {string} label
 * @property {'ok' | 'busy' | 'warn' | 'bad'} tone
 * @property {string} detail
 * @property {boolean} old Whether the chat on the page may be out of date.
 */

const WORKING = ['thinking', 'generating', 'running_tool'];

/** @type {Record<string, Pick<Status, 'label' | 'tone'> | undefined>} */
const AGENT = {
  idle: { label: 'Idle', tone: 'ok' },
  thinking: { label: 'Thinking', tone: 'busy' },
  generating: { label: 'Writing', tone: 'busy' },
  running_tool: { label: 'Running a tool', tone: 'busy' },
  waiting_approval: { label: 'Needs approval', tone: 'warn' },
  error: { label: 'Error', tone: 'bad' },
};

/** @type {Record<string, string | undefined>} */
const UNHEALTHY = {
  disconnected: 'This chat is not connected',
  unreadable: 'Cannot read this chat',
  stale: 'Not up to date',
};

/**
 * Names the first broken link between the phone and the agent; only when there is none, what the agent does.
 * @param {Link} link
 * @param {State} state
 * @returns {Status}
 */
export function describeStatus(link, state) {
  const { health } = state;
  const broken = (/** @type {string} */ label, /** @type {Status['tone']} */ tone, detail = '') => ({
    label,
    tone,
    detail,
    old: state.messages.length > 0,
  });

  if (link === 'unpaired') return broken('Not paired', 'bad');
  if (link === 'connecting') return broken('Connecting…', 'warn');
  if (link === 'offline')
    return broken('Cannot reach your computer', 'bad', 'Check that it is awake and on this network.');
  if (!state.connected) return broken('Cursor is not connected', 'bad', health.detail);
  if (!state.activeChatId) return broken('No chat is open', 'warn', health.detail);
  if (health.state !== 'ok') {
    const status = broken(UNHEALTHY[health.state] ?? 'Status unknown', 'warn', health.detail);
    return health.state === 'unreadable' ? { ...status, old: false } : status;
  }

  if (state.agentStatus === 'waiting_approval' && state.questionnaire)
    return { label: 'Needs an answer', tone: 'warn', detail: '', old: false };

  const { label, tone } = AGENT[state.agentStatus] ?? { label: 'Status unknown', tone: 'warn' };
  return { label: (tone === 'busy' && state.agentActivityText) || label, tone, detail: '', old: false };
}

/** @param {State} state */
export function canStop({ agentActivityLive, agentStatus }) {
  return agentActivityLive || WORKING.includes(agentStatus) || agentStatus === 'waiting_approval';
}

/**
 * @param {State} state
 * @param {string} chatId
 */
export function chatName({ chats }, chatId) {
  const chat = chats.find(({ id }) => id === chatId);
  return chat ? [chat.title || 'New chat', chat.project].filter(Boolean).join(' · ') : 'a closed chat';
}
