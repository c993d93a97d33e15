// A chat's file under ~/.cursor/projects: words and tool calls, but no results, ids or times.
import { appendFileSync, mkdirSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fsPath } from '../paths.js';

const STAMP = new Intl.DateTimeFormat('en-US', {
  weekday: 'long',
  month: 'short',
  day: 'numeric',
  year: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZone: 'UTC',
});

export class Transcript {
  /** What hooks are told. It stays null through a chat's first turn. */
  announcedPath = null;
  #kind;
  #hasFolder = false;
  #endingBytes = 0;

  static of({ home, transcripts }, folder, chatId) {
    const slug = fsPath(folder)
      .replace(/[^a-zA-Z0-9]+/g, '-')
      .replace(/^-|-$/g, '');
    const path = join(home, '.cursor', 'projects', slug, 'agent-transcripts', chatId, `${chatId}.jsonl`);
    return new Transcript(path, transcripts);
  }

  constructor(path, kind) {
    this.path = path;
    this.#kind = kind;
  }

  ofSubagent(id) {
    return new Transcript(join(dirname(this.path), 'subagents', `${id}.jsonl`), this.#kind);
  }

  prompt(text) {
    // The last turn's ending is taken away, which puts a reader's saved offset in the middle of a line.
    if (this.#endingBytes) truncateSync(this.path, statSync(this.path).size - this.#endingBytes);
    this.#endingBytes = 0;
    const stamp = `<timestamp>${STAMP.format(new Date())} (UTC)</timestamp>`;
    this.#message('user', { type: 'text', text: `${stamp}\n<user_query>\n${text}\n</user_query>` });
  }

  say(text) {
    this.#message('assistant', { type: 'text', text });
  }

  toolUse(name, input) {
    if (this.#kind === 'full') this.#message('assistant', { type: 'tool_use', name, input });
  }

  end(status) {
    const ending = {
      completed: { status: 'success' },
      error: { status, error: 'The model did not answer.' },
    };
    this.#endingBytes = this.#append({ type: 'turn_ended', ...(ending[status] ?? { status }) });
    if (this.#kind !== 'none') this.announcedPath = fsPath(this.path);
  }

  backdate(ms) {
    if (this.#hasFolder) utimesSync(this.path, ms / 1000, ms / 1000);
  }

  #message(role, block) {
    this.#append({ role, message: { content: [block] } });
  }

  #append(value) {
    if (this.#kind === 'none') return 0;
    if (!this.#hasFolder) mkdirSync(dirname(this.path), { recursive: true });
    this.#hasFolder = true;
    const line = `${JSON.stringify(value)}\n`;
    appendFileSync(this.path, line);
    return Buffer.byteLength(line);
  }
}
