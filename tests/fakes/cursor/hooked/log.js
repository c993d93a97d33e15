// Cursor's logs, the only prompt sign that a chat waits at the desk. Each start has its own folder.
import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configFolderIn } from '../../../e2e/support/system.js';

const WINDOWS = { editor: 'window1', agents: 'window2_wb0' };
const AGENT_HOST = 'exthost/anysphere.cursor-agent-host/Cursor Agent Host.log';

function localTime(ms) {
  const shifted = new Date(ms - new Date(ms).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, -1);
}

export class Log {
  #made = new Set();
  #wakelocks = new Map();
  #nextWakelock = 0;

  constructor(home) {
    // A restart within the second still gets a new folder, which sorts last.
    for (let ms = Date.now(); !this.folder || existsSync(this.folder); ms += 1000) {
      const name = localTime(ms).slice(0, 19).replace(/[-:]/g, '');
      this.folder = join(configFolderIn(home), 'Cursor', 'logs', name);
    }
    this.#write('editor', 'renderer.log', '[info] Started the local extension host.');
  }

  wakelock({ id, window }, reason) {
    const isAcquired = reason.startsWith('agent-loop');
    if (isAcquired) this.#wakelocks.set(id, this.#nextWakelock++);
    const what = `${isAcquired ? 'Acquired' : 'Released'} wakelock id=${this.#wakelocks.get(id)}`;
    this.#write(
      window,
      'renderer.log',
      `[info] [ComposerWakelockManager] ${what} reason="${reason}" composerId=${id}`,
    );
    // Noise with the same fields, and a second line that has no time.
    const noise = `[warning] [ComposerCache] Slow save reason="idle" composerId=${id}\n    at save (workbench.js:1:2)`;
    this.#write(window, 'renderer.log', noise);
  }

  agentHost({ window }, message, fields) {
    this.#write(window, AGENT_HOST, `[info] ${message} ${JSON.stringify(fields)}`);
  }

  #write(window, file, text) {
    const path = join(this.folder, WINDOWS[window], file);
    if (!this.#made.has(path)) mkdirSync(dirname(path), { recursive: true });
    this.#made.add(path);
    appendFileSync(path, `${localTime(Date.now()).replace('T', ' ')} ${text}\n`);
  }
}
