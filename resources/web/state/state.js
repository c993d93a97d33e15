// Tests and the benchmark run this under Node, so it uses no browser globals.

/** @import {Assistant, Delta, Message, Op, SpliceOp, State} from '../types.js' */

/** @type {Record<string, string>} */
const ENTITIES = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&amp;': '&' };

/** @returns {State} */
export function emptyState() {
  return {
    connected: false,
    paused: false,
    windows: [],
    activeWindowId: '',
    chats: [],
    activeChatId: '',
    agentStatus: 'unknown',
    health: { state: 'disconnected', detail: '' },
    agentActivityText: null,
    agentActivityLive: false,
    messages: [],
    olderMessages: 0,
    inbox: [],
    outbox: [],
    composerQueue: { items: [] },
    questionnaire: null,
    capabilities: [],
    chatTabs: [],
    mode: { current: '', available: [] },
    model: { current: '', currentId: '', available: [], toggles: [] },
    background: { subagents: 0, tasks: 0, jobs: [] },
    changedFiles: { count: 0, actions: [] },
  };
}

/**
 * Returns the new state and changes neither argument. Untouched elements keep their identity, which is
 * how views know to skip them.
 * @param {State} state
 * @param {Delta} delta
 * @returns {State}
 */
export function applyDelta(state, { set, ops = [] }) {
  const next = { ...state, ...set };
  const messages = [...next.messages];
  for (const op of ops) applyOp(messages, op);
  next.messages = messages.map((message, position) => {
    const flatIndex = next.olderMessages + position;
    return message.flatIndex === flatIndex ? message : { ...message, flatIndex };
  });
  return next;
}

/**
 * A new connection brings only the newest page. What was shown before that page stays, so that the reader
 * keeps their place.
 * @param {Message[]} shown Of the same chat.
 * @param {State} state
 */
export function keepEarlier(shown, { messages, olderMessages }) {
  const count = shown.findIndex(({ id }) => id === messages[0]?.id);
  return count > 0 && count <= olderMessages ? [...shown.slice(0, count), ...messages] : messages;
}

/**
 * Whether so much has come since `shown` that the newest page does not reach back to it.
 * @param {Message[]} shown Of the same chat.
 * @param {State} state
 */
export function leavesGap(shown, { messages, olderMessages }) {
  if (shown.length === 0 || olderMessages === 0) return false;
  const lastId = shown[shown.length - 1].id;
  return !messages.some(({ id }) => id === lastId) && !shown.some(({ id }) => id === messages[0]?.id);
}

/**
 * @param {Message[]} messages
 * @param {Op} op
 */
function applyOp(messages, op) {
  const indexOf = (/** @type {string} */ id) => messages.findIndex((message) => message.id === id);
  const remove = (/** @type {string} */ id) => {
    const index = indexOf(id);
    if (index >= 0) messages.splice(index, 1);
  };

  if (op[0] === 'remove') {
    remove(op[1]);
  } else if (op[0] === 'put') {
    const [, afterId, element] = op;
    remove(element.id);
    messages.splice(afterId === null ? 0 : indexOf(afterId) + 1, 0, element);
  } else if (op[0] === 'splice') {
    const index = indexOf(op[1]);
    const message = messages[index];
    if (message?.type === 'assistant') messages[index] = spliced(message, op);
  }
}

/**
 * @param {Assistant} message
 * @param {SpliceOp} op
 * @returns {Assistant}
 */
function spliced(message, [, , field, at, count, text]) {
  const edit = (/** @type {string} */ old) => old.slice(0, at) + text + old.slice(at + count);
  if (field === 'html') {
    const html = edit(message.html);
    return { ...message, html, text: textOf(html) };
  }
  const codeBlocks = message.codeBlocks.map((block, index) =>
    index === field ? { ...block, code: edit(block.code) } : block,
  );
  return { ...message, codeBlocks };
}

/** @param {string} html */
function textOf(html) {
  return html.replace(/<[^>]*>/g, '').replace(/&(?:lt|gt|quot|amp);/g, (entity) => ENTITIES[entity]);
}
