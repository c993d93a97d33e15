// One run of one hook's command.
import { spawnHook } from './hook-shell.js';

const DEFAULT_TIMEOUT_S = 60;
const QUICK_MS = 50;
const GLANCE_EVERY_MS = 10;

/**
 * After a stall of this process, a hook's output and its exit are seen together however far apart they were.
 * So output is dated by the last moment at which it was surely not there yet, and a busy computer loses none.
 */
export class OutputClock {
  lastSilent = performance.now();
  #latest = this.lastSilent;
  #timer = setInterval(() => {
    this.lastSilent = this.#latest;
    this.#latest = performance.now();
  }, GLANCE_EVERY_MS).unref();

  stop() {
    clearInterval(this.#timer);
  }
}

/**
 * `ended` resolves with `{exitCode, timedOut, stdout, stderr, wasQuick, startedAt, printedAt, ms}`.
 * `wasQuick` needs a `clock`.
 */
export function startHook(
  { command, cwd, timeout = DEFAULT_TIMEOUT_S },
  payload,
  env,
  { clock, startsPowerShell },
) {
  const startedAt = performance.now();
  const input = `\uFEFF${JSON.stringify(payload)}\r\n`;
  // In a group of its own, so that its children die with it.
  const child = spawnHook(command, input, { cwd, env, detached: true }, startsPowerShell);
  const result = { stdout: '', stderr: '', timedOut: false, wasQuick: false, startedAt };
  let hasExited = false;
  let lastSilent;

  const kill = (signal = 'SIGKILL') => {
    try {
      if (child.pid && !hasExited) process.kill(-child.pid, signal);
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  };
  const timer = setTimeout(() => {
    result.timedOut = true;
    kill();
  }, timeout * 1000);

  child.stderr.setEncoding('utf8').on('data', (text) => (result.stderr += text));
  child.stdout.setEncoding('utf8').on('data', (text) => {
    result.stdout += text;
    result.printedAt ??= performance.now();
    lastSilent = Math.max(startedAt, clock?.lastSilent);
  });
  child.on('error', (error) => (result.stderr += error.message));
  child.on('exit', () => {
    kill();
    hasExited = true;
  });
  const ended = new Promise((resolve) =>
    child.on('close', (exitCode) => {
      clearTimeout(timer);
      const now = performance.now();
      resolve({ ...result, exitCode, wasQuick: now - lastSilent < QUICK_MS, ms: now - startedAt });
    }),
  );
  return { pid: child.pid, kill, output: () => result.stdout, ended };
}
