// state.vscdb as a running Cursor keeps it: one open connection, and changes that land late, in batches.
import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { configFolderIn } from '../../../e2e/support/system.js';
import { asText, DECOY_SECRET, decoyRows, put } from '../database.js';

const SETTINGS_KEY =
  'src.vs.platform.reactivestorage.browser.reactiveStorageServiceImpl.persistentStorage.applicationUser';
const OPENING = [
  '.timeout 5000',
  '.dbconfig no_ckpt_on_close on',
  'PRAGMA journal_mode = WAL;',
  'PRAGMA synchronous = OFF;',
  'CREATE TABLE IF NOT EXISTS ItemTable (key TEXT UNIQUE, value BLOB);',
  'CREATE TABLE IF NOT EXISTS cursorDiskKV (key TEXT UNIQUE, value BLOB);',
  `CREATE TABLE IF NOT EXISTS composerHeaders (composerId TEXT PRIMARY KEY, workspaceId TEXT, createdAt INTEGER,
    lastUpdatedAt INTEGER, isArchived INTEGER, isSubagent INTEGER, recency INTEGER, checkpointAt INTEGER, value TEXT);`,
];

export class Store {
  #delayMs;
  #changes = new Map();
  #timer = null;
  #sqlite = null;
  #closed = Promise.resolve();
  #lastCommit = Promise.resolve();
  #commits = [];
  #failure = null;

  constructor(home, delayMs) {
    this.path = join(configFolderIn(home), 'Cursor', 'User', 'globalStorage', 'state.vscdb');
    this.#delayMs = delayMs;
  }

  open() {
    mkdirSync(dirname(this.path), { recursive: true });
    const sqlite = spawn('sqlite3', ['-batch', '-bail', '-init', '/dev/null', this.path]);
    let complaint = '';
    sqlite.on('error', (error) => (complaint += error.message));
    sqlite.stderr.on('data', (text) => (complaint += text));
    createInterface({ input: sqlite.stdout }).on(
      'line',
      (line) => line === 'committed' && this.#commits.shift().resolve(),
    );
    this.#closed = new Promise((resolve) =>
      sqlite.on('close', () => {
        this.#failure = new Error(`sqlite3 ended: ${complaint}`);
        for (const { reject } of this.#commits.splice(0)) reject(this.#failure);
        resolve();
      }),
    );
    sqlite.stdin.on('error', () => {}).write(`${OPENING.join('\n')}\n`);
    this.#sqlite = sqlite;
    this.#failure = null;
    this.change('decoys', () => decoyRows().join('\n'));
    return this.flush();
  }

  /** `toSql` is called when the batch is written, so a row that changes often is built once. */
  change(key, toSql) {
    this.#changes.set(key, toSql);
    if (this.#sqlite) this.#timer ??= setTimeout(() => this.flush(), this.#delayMs);
  }

  setRunMode(mode, allowlist) {
    const flags = (one) => ({
      autoRun: true,
      fullAutoRun: one === 'everything',
      smartModeAutoRun: one === 'auto-review',
    });
    // Only the entry for `agent` counts; the first one says the opposite.
    const modes4 = [
      { id: 'chat', ...flags(mode === 'everything' ? 'allowlist' : 'everything') },
      { id: 'agent', ...flags(mode) },
    ];
    const composerState = { modes4, yoloCommandAllowlist: allowlist, mcpAllowedTools: [] };
    const settings = JSON.stringify({ privateSetting: DECOY_SECRET, composerState });
    this.change(SETTINGS_KEY, () => put('ItemTable', SETTINGS_KEY, asText(settings)));
  }

  /** Resolves when all changes so far can be read. While it is closed they keep waiting. */
  flush() {
    this.#cancelTimer();
    if (!this.#sqlite || this.#changes.size === 0) return this.#lastCommit;
    if (this.#failure) return Promise.reject(this.#failure);
    const rows = [...this.#changes.values()].map((toSql) => toSql());
    this.#changes.clear();
    this.#sqlite.stdin.write(`BEGIN IMMEDIATE;\n${rows.join('\n')}\nCOMMIT;\nSELECT 'committed';\n`);
    this.#lastCommit = new Promise((resolve, reject) => this.#commits.push({ resolve, reject }));
    return this.#lastCommit;
  }

  close() {
    this.#cancelTimer();
    this.#sqlite?.stdin.end();
    this.#sqlite = null;
    return this.#closed;
  }

  #cancelTimer() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }
}
