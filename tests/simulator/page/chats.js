import { state, view } from './state.js';

export function addChat({ id = crypto.randomUUID(), title = 'New Chat' } = {}) {
  const chat = {
    key: crypto.randomUUID(), // A draft has no id yet.
    id,
    title,
    rows: [],
    queue: [],
    busy: false,
    status: id ? 'completed' : 'idle',
    questionnaire: null,
    draft: null,
    images: 0,
  };
  state.chats.push(chat);
  return chat;
}

export function chatByKey(key) {
  return state.chats.find((chat) => chat.key === key);
}

/** The chat with this composer id, or else the one on screen. */
export function findChat(id) {
  const found = id === undefined ? chatByKey(state.openKey) : state.chats.find((chat) => chat.id === id);
  if (!found) throw new Error(`No chat has the id ${id}`);
  return found;
}

/** Finds a row by message id or tool call id, preferring the chat on screen. */
export function locateRow(id) {
  for (const chat of [findChat(), ...state.chats]) {
    const row = chat.rows.findLast((each) => each.id === id || each.callId === id);
    if (row) return { chat, row };
  }
  return null;
}

export function findRow(id) {
  const found = locateRow(id);
  if (!found) throw new Error(`No row has the id ${id}`);
  return found;
}

const CALLS = ['tool', 'shell', 'mcp'];
const DEFAULTS = {
  human: { text: '', mentions: [] },
  assistant: { text: '' },
  tool: { action: 'Read', details: 'cart.js', status: 'completed' },
  thought: { action: 'Thought', details: 'for 4s' },
  noise: { text: '5m ago' },
  unknown: { text: '' },
  shell: { command: '', description: 'Run the command', state: 'pending', delayMs: 0, runMs: 200 },
  mcp: { tool: 'create_issue', state: 'pending', delayMs: 0, runMs: 200 },
};

// Breaks any selector that is built without escaping.
function awkwardCallId() {
  return `toolu_${crypto.randomUUID().slice(0, 8)}:"a.b"]\\'#1`;
}

export function addRows(chat, descriptions) {
  const rows = descriptions.map(({ kind, id = crypto.randomUUID(), toolCallId, ...fields }) => {
    if (!DEFAULTS[kind]) throw new Error(`Unknown row kind: ${kind}`);
    const callId = CALLS.includes(kind) ? (toolCallId ?? awkwardCallId()) : undefined;
    return { ...DEFAULTS[kind], ...fields, kind, id, callId };
  });
  chat.rows.push(...rows);
  view.rowsChanged(chat);
  return rows;
}

export function removeRow(id) {
  const asking = state.chats.find((chat) => chat.questionnaire === id);
  if (asking) {
    asking.questionnaire = null;
    return view.chatChanged();
  }
  const { chat, row } = findRow(id);
  chat.rows.splice(chat.rows.indexOf(row), 1);
  view.rowsChanged(chat);
}

export function updateRow(id, changes) {
  const { chat, row } = findRow(id);
  Object.assign(row, changes);
  view.rowReplaced(chat, row);
}

export function pendingCards(chat) {
  return chat.rows.filter((row) => row.state === 'pending');
}
