// Writes a stand-in for Cursor's state.vscdb, with the sqlite3 program.
import { execFile } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import { fsPath } from './paths.js';

/** In every sign-in and bulk value. It must never reach a client or a log. */
export const DECOY_SECRET = 'decoy-secret-never-to-be-read';

export const asBytes = (value) => `X'${Buffer.from(value).toString('hex')}'`;
export const asText = (value) => `CAST(${asBytes(value)} AS TEXT)`;
export const put = (table, key, literal) =>
  `INSERT OR REPLACE INTO ${table} VALUES (${asText(key)}, ${literal});`;

/** The sign-in keys and bulk values that lie among the chats. */
export const decoyRows = () => [
  put('ItemTable', 'cursorAuth/accessToken', asText(DECOY_SECRET)),
  put('ItemTable', 'cursorAuth/refreshToken', asText(DECOY_SECRET)),
  put('cursorDiskKV', 'agentKv:blob:1', asBytes(DECOY_SECRET.repeat(1000))),
  put('cursorDiskKV', 'composer.content.1', asText(DECOY_SECRET.repeat(1000))),
];

function bubbleOf({ id, kind, text = '', command = '' }) {
  const bubble = { bubbleId: id, type: kind === 'human' ? 1 : 2, text, createdAt: new Date().toISOString() };
  if (kind !== 'tool') return bubble;
  const toolFormerData = {
    tool: 15,
    name: 'run_terminal_command_v2',
    status: 'completed',
    toolCallId: `call-${id}`,
    params: JSON.stringify({ command }),
    result: JSON.stringify({ output: text }),
  };
  return { ...bubble, text: '', toolFormerData };
}

function chatRows({ id, title, messages }) {
  const bubbles = messages.map(bubbleOf);
  const chat = {
    _v: 16,
    composerId: id,
    name: title,
    status: 'completed',
    fullConversationHeadersOnly: bubbles.map(({ bubbleId, type }) => ({ bubbleId, type })),
  };
  return [
    put('cursorDiskKV', `composerData:${id}`, asText(JSON.stringify(chat))),
    // Cursor stores some values as text and some as bytes.
    ...bubbles.map((bubble, index) =>
      put(
        'cursorDiskKV',
        `bubbleId:${id}:${bubble.bubbleId}`,
        (index % 2 ? asBytes : asText)(JSON.stringify(bubble)),
      ),
    ),
    put('cursorDiskKV', `checkpointId:${id}:1`, asText(DECOY_SECRET)),
  ];
}

function headerRows(headers, inTable) {
  const dropTable = 'DROP TABLE IF EXISTS composerHeaders;';
  if (!inTable)
    return [
      dropTable,
      put('ItemTable', 'composer.composerHeaders', asText(JSON.stringify({ allComposers: headers }))),
    ];
  return [
    dropTable,
    'CREATE TABLE composerHeaders (composerId TEXT PRIMARY KEY, value TEXT);',
    ...headers.map((header) => put('composerHeaders', header.composerId, asText(JSON.stringify(header)))),
  ];
}

/**
 * Creates the file, or replaces its contents in one commit. A tool message is a shell call with the id
 * `call-ID`, and its `text` is the output. `headerTable` lists the chats as newer versions do.
 * @param {string} path
 * @param {{ id: string, title: string, folder?: string, worktree?: string, messages: {
 *   id: string, kind: 'human' | 'assistant' | 'tool', text?: string, command?: string }[] }[]} chats
 */
export async function writeCursorDatabase(path, chats, { headerTable = false } = {}) {
  const headers = chats.map(({ id, title, folder, worktree }) => ({
    composerId: id,
    name: title,
    unifiedMode: 'agent',
    workspaceIdentifier: folder && { id: 'workspace', uri: { fsPath: fsPath(folder) } },
    agentLocation: worktree && { type: 'worktree', worktreePath: fsPath(worktree) },
  }));
  const script = [
    '.timeout 5000',
    // Keeps the log beside the file with the commit still in it, as while Cursor runs.
    '.dbconfig no_ckpt_on_close on',
    'PRAGMA journal_mode = WAL;',
    'BEGIN IMMEDIATE;',
    ...['ItemTable', 'cursorDiskKV'].map(
      (table) => `CREATE TABLE IF NOT EXISTS ${table} (key TEXT UNIQUE, value BLOB); DELETE FROM ${table};`,
    ),
    ...decoyRows(),
    ...headerRows(headers, headerTable),
    ...chats.flatMap(chatRows),
    'COMMIT;',
  ];
  await mkdir(dirname(path), { recursive: true });
  const running = promisify(execFile)('sqlite3', ['-batch', '-bail', resolve(path)]);
  // If sqlite3 stops early, its exit tells why; the broken pipe does not.
  running.child.stdin.on('error', () => {}).end(`${script.join('\n')}\n`);
  await running;
}
