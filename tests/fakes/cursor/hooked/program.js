// Cursor's program as others see it: a file with a version beside it, and a process. It does nothing else.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { spawnProgram, writeProgram } from '../../../e2e/support/system.js';
import { until } from '../../../e2e/support/until.js';

export const VERSION = '3.32.10';
const SCRIPT = fileURLToPath(import.meta.url);
const REFUSED = /^--(remote-debugging-port|remote-debugging-pipe|inspect)(?==|$)/;

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function readOrEmpty(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** Writes the program into `folder`, and returns its path. */
export function install(folder) {
  mkdirSync(join(folder, 'resources', 'app'), { recursive: true });
  writeFileSync(
    join(folder, 'resources', 'app', 'package.json'),
    JSON.stringify({ name: 'Cursor', version: VERSION }),
  );
  const command = [process.execPath, SCRIPT, folder, String(process.pid)].map(quoted).join(' ');
  return writeProgram(join(folder, 'cursor'), `#!/bin/bash\nexec -a "$0" ${command} "$@"\n`);
}

/** Every launch, by anyone: `{event: 'started' | 'refused' | 'joined', pid, flags}`. */
export function launchesIn(folder) {
  const lines = readOrEmpty(join(folder, 'launches')).split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

export const runningIn = (folder) =>
  launchesIn(folder)
    .filter(
      ({ event, pid }) =>
        event === 'started' && readOrEmpty(`/proc/${pid}/cmdline`).includes(`\0${folder}\0`),
    )
    .map(({ pid }) => pid);

export class Program {
  #child = null;

  constructor(folder) {
    this.folder = folder;
    this.path = install(folder);
  }

  /** `onQuit` is called if someone else ends it. */
  async start(onQuit) {
    if (runningIn(this.folder).length > 0) return;
    const child = spawnProgram(this.path, [], { env: { PATH: process.env.PATH }, stdio: 'ignore' });
    this.#child = child;
    child.on('exit', (code) => code !== 0 && this.#child === child && onQuit());
    await until(() => runningIn(this.folder).length > 0);
  }

  async stop() {
    const child = this.#child;
    this.#child = null;
    child?.kill('SIGKILL');
    // The product may have started one too.
    for (const pid of runningIn(this.folder)) if (pid !== child?.pid) process.kill(pid, 'SIGKILL');
    await until(() => runningIn(this.folder).length === 0);
  }
}

function main([folder, testPid, ...flags]) {
  const note = (event) =>
    appendFileSync(join(folder, 'launches'), `${JSON.stringify({ event, pid: process.pid, flags })}\n`);
  const refused = flags.map((flag) => REFUSED.exec(flag)?.[0]).find(Boolean);
  if (refused) {
    note('refused');
    console.error(`${refused} is not supported in this build`);
    process.exit(1);
  }
  if (runningIn(folder).length > 0) return note('joined');
  writeFileSync('/proc/self/comm', 'cursor');
  setInterval(() => (existsSync(folder) && existsSync(`/proc/${testPid}`)) || process.exit(0), 500);
  note('started');
}

if (process.argv[1] === SCRIPT) main(process.argv.slice(2));
