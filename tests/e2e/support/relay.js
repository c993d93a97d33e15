// The real binary, on loopback, with a data folder of its own.
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CLI, isWindows, nativePath, runProgram, spawnProgram, withPlainLines } from './system.js';
import { until } from './until.js';

// Only these are passed on, so that the developer's own settings never reach a test.
const INHERITED = ['PATH', 'LD_LIBRARY_PATH', 'ASAN_OPTIONS', 'UBSAN_OPTIONS', 'XDG_RUNTIME_DIR'];
const baseEnvironment = () => ({
  ...Object.fromEntries(
    INHERITED.filter((name) => name in process.env).map((name) => [name, process.env[name]]),
  ),
  LANG: 'C.UTF-8',
});

/** Runs the CLI to its end. */
export const runCli = (args, { env, ...options } = {}) =>
  runProgram(CLI, args, { env: { ...baseEnvironment(), ...env }, ...options });

/** Under Wine, a child whose parent dies while starting it waits for ever, and keeps the parent's sockets open. */
function endHalfStartedChildren(dataDir) {
  for (const pid of readdirSync('/proc').filter(Number)) {
    try {
      const read = (name) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
      const isOurs = read('environ')
        .split('\0')
        .includes(`DATA_DIR=${nativePath(dataDir)}`);
      if (isOurs && /git\.exe|\0serve\0/.test(read('cmdline'))) process.kill(Number(pid), 'SIGKILL');
    } catch {
      // It has just ended.
    }
  }
}

export class Relay {
  /** All that the current process has printed. */
  output = '';
  #process = null;

  /** `env` holds settings. It needs CDP_URL: the default one could be a real Cursor. */
  constructor(env) {
    this.folder = mkdtempSync(join(tmpdir(), 'relay-'));
    this.dataDir = join(this.folder, 'data');
    this.env = {
      DATA_DIR: this.dataDir,
      SERVER_HOST: '127.0.0.1',
      SERVER_PORT: '0',
      MCP_PORT: '0',
      HOME: this.folder,
      // Neither the developer's own Cursor, Tailscale nor keyring may be found, and nothing may go to ntfy.sh.
      CURSOR_PATH: join(this.folder, 'no-cursor'),
      TAILSCALE_PATH: join(this.folder, 'no-tailscale'),
      NTFY_URL: 'http://ntfy.invalid',
      DBUS_SESSION_BUS_ADDRESS: 'disabled:',
      ...env,
    };
  }

  get pid() {
    return this.#process.pid;
  }

  /** The id by which it knows itself, which under Wine is not Linux's. */
  async ownPid() {
    return isWindows ? Number(readFileSync(join(this.dataDir, 'lock'), 'utf8').split('\n')[0]) : this.pid;
  }

  get hasEnded() {
    return this.#process.exitCode !== null || this.#process.signalCode !== null;
  }

  spawn(program, args, extraEnv, wrapper = []) {
    this.output = '';
    const env = { ...baseEnvironment(), ...this.env, ...extraEnv };
    const stdio = ['ignore', 'pipe', 'pipe'];
    this.#process = spawnProgram(program, args, { env, cwd: this.folder, stdio, wrapper });
    for (const stream of [this.#process.stdout, this.#process.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => (this.output = withPlainLines(this.output + text)));
    }
  }

  /** Also starts it again, on the same port and data. */
  async start(extraEnv = {}, wrapper = []) {
    this.spawn(CLI, ['serve'], extraEnv, wrapper);
    await until(
      () => this.output.includes('Press Ctrl+C') || this.hasEnded,
      () => this.output,
    );
    if (this.hasEnded) throw new Error(`The relay did not start: ${this.output}`);
    this.pairingUrl = /http\S+#pair=\S+/.exec(this.output)[0];
    if (this.env.SERVER_PORT === '0') this.env.SERVER_PORT = new URL(this.pairingUrl).port;
    this.url = `http://127.0.0.1:${this.env.SERVER_PORT}`;
    return this;
  }

  /** Resolves with the exit code, or the signal that ended it. */
  async stop(signal = 'SIGINT') {
    const child = this.#process;
    if (!this.hasEnded) {
      child.kill(signal);
      await once(child, 'close');
      if (isWindows && signal === 'SIGKILL') endHalfStartedChildren(this.dataDir);
    }
    return child.exitCode ?? child.signalCode;
  }

  /** Every test also checks that the relay survived it, and exits cleanly. */
  async dispose() {
    const wasStoppedByTest = !this.#process || this.#process.killed;
    const ending = this.#process && (await this.stop());
    rmSync(this.folder, { recursive: true, force: true });
    if (!wasStoppedByTest && ending !== 0) throw new Error(`The relay ended with ${ending}:\n${this.output}`);
  }

  cli(...args) {
    return runCli(args, { env: { DATA_DIR: this.dataDir } });
  }

  /** `doctor`'s check of that name, once its reason and fix match. */
  check(name, pattern = /^/) {
    let found;
    const look = async () => {
      found = JSON.parse((await this.cli('doctor', '--json')).stdout).find((check) => check.name === name);
      return found && pattern.test(`${found.reason} ${found.fix}`) && found;
    };
    return until(look, () => JSON.stringify(found));
  }

  /** Calls the API as a device. Resolves with the answer's JSON, and its `status`. */
  async api(token, method, path, body) {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    return { ...(await response.json()), status: response.status };
  }

  async newCode() {
    return JSON.parse((await this.cli('pair', '--json')).stdout);
  }

  /** Resolves with `{deviceId, token}`. */
  async pair(name = 'Test phone') {
    const { code } = await this.newCode();
    const response = await fetch(`${this.url}/api/pair`, {
      method: 'POST',
      body: JSON.stringify({ code, name }),
    });
    if (!response.ok) throw new Error(`Pairing failed: ${await response.text()}`);
    return response.json();
  }
}
