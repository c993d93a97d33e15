import { state, view } from './state.js';

export function addChat({
  id = crypto.randomUUID(),
  title = 'New Chat',
  project = state.options.project,
} = {}) {
  const chat = {
    key: crypto.randomUUID(), // A draft has no id yet.
    id,
    title,
    project,
    inEditor: false,
    touched: ++state.clock,
    rows: [],
    queue: [],
    busy: false,
    status: id ? 'completed' : 'idle',
    questionnaire: null,
    draft: null,
    images: [],
    jobs: [],
    jobsOpen: false,
    changedFiles: null,
    banners: [],
    unloaded: null,
    mode: 'agent',
    model: 'Auto',
    toggled: false,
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

const CALLS = ['tool', 'shell', 'mcp', 'approval', 'edit', 'plan', 'todos', 'subagent', 'card'];
const DEFAULTS = {
  human: { text: '', mentions: [], images: 0 },
  assistant: { text: '' },
  tool: { action: 'Read', details: 'cart.js', status: 'completed' },
  thought: { action: 'Thought', details: 'for 4s' },
  noise: { text: '5m ago' },
  unknown: { text: '' },
  shell: { command: '', description: 'Run the command', state: 'pending', delayMs: 0, runMs: 200 },
  mcp: { tool: 'create_issue', state: 'pending', delayMs: 0, runMs: 200 },
  approval: { ask: 'gate', state: 'pending', delayMs: 0, runMs: 200 },
  edit: { filename: 'cart.js', additions: 0, deletions: 0, diff: '', delayMs: 0, runMs: 200 },
  plan: { title: 'Plan', description: '', todos: [], filename: 'plan.plan.md', model: 'Auto' },
  todos: { todos: [] },
  subagent: { title: 'Explore the code', model: 'Model 5', running: true },
  banner: { text: '' },
  aside: { rowKind: 'timeBoundary', text: 'Today 9:41 AM' },
  workGroup: { action: 'Worked', details: 'for 2m 3s' },
  card: { title: 'Card', lines: [], delayMs: 0, runMs: 200 },
};

// Breaks any selector that is built without escaping.
function awkwardCallId() {
  return `toolu_${crypto.randomUUID().slice(0, 8)}:"a.b"]\\'#1`;
}

export function addRows(chat, descriptions) {
  const rows = descriptions.map(({ kind, id = crypto.randomUUID(), toolCallId, ...fields }) => {
    if (!DEFAULTS[kind]) throw new Error(`Unknown row kind: ${kind}`);
    const callId = CALLS.includes(kind) ? (toolCallId ?? awkwardCallId()) : undefined;
    return { ...DEFAULTS[kind], ...(fields.review && { state: 'pending' }), ...fields, kind, id, callId };
  });
  chat.rows.push(...rows);
  chat.touched = ++state.clock;
  view.rowsChanged(chat);
  return rows;
}

export function removeRow(id) {
  for (const each of state.chats) {
    if (each.questionnaire?.id === id) each.questionnaire = null;
    else if (each.banners.some((banner) => banner.id === id))
      each.banners = each.banners.filter((banner) => banner.id !== id);
    else continue;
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

export function wantsUser(chat) {
  return Boolean(chat.questionnaire) || pendingCards(chat).length > 0;
}

export function updateChat(chat, changes) {
  Object.assign(chat, changes);
  view.chatChanged();
}

/** How many of the oldest rows have not been loaded. */
export function unloadedRows(chat) {
  const { pageSize } = state.settings;
  return pageSize ? (chat.unloaded ?? Math.max(0, chat.rows.length - pageSize)) : 0;
}
