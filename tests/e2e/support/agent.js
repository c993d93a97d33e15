// A small real repository with a failing test, a scripted model, and the CLI in that folder.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startModelServer } from './model-server.js';
import { makeProject } from './phone-project.js';
import { runCli } from './relay.js';
import { CLI, inShell, isWindows, launching, spawnProgram } from './system.js';
import { until } from './until.js';

/** Wine's console hides the cursor while it writes, and doubles each carriage return. */
const withoutWinesAdditions = (text) =>
  text.replaceAll('\u001b[?25l', '').replaceAll('\u001b[?25h', '').replaceAll('\r\r\n', '\r\n');

export const TEST = 'node cart.test.js';
export const SHOP = {
  'cart.js': 'exports.cartTotal = (prices) => prices.reduce((sum, price) => sum - price, 0);\n',
  'cart.test.js': `const { cartTotal } = require('./cart.js');
if (cartTotal([2, 3]) !== 5) {
  console.log('Expected 5, got ' + cartTotal([2, 3]));
  process.exit(3);
}
console.log('1 test passed');
`,
};

/** The planner's answer. A check is its type, or all of it. */
export const plan = (...checks) => ({
  text: JSON.stringify({
    planMarkdown: 'Look, then act.',
    acceptanceChecks: checks.map((check) => (check.type ? check : { type: check })),
  }),
});
export const call = (name, args) => ({ calls: [[name, args]] });
export const shell = (command) => call('run_shell', { command });
export const edit = (old, now) =>
  call('replace_exact_text', { path: 'cart.js', old_text: old, new_text: now });
export const FIX = edit('sum - price', 'sum + price');
export const DONE = { text: 'Done.' };

export async function agentProject(test, files = SHOP) {
  const project = makeProject(test, files);
  const model = await startModelServer(test);
  test.after(() => assert.deepEqual(model.faults.splice(0), [], 'The server refused a request'));
  const home = dirname(project.path);
  const env = {
    DATA_DIR: join(home, 'data'),
    HOME: home,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    ...model.env,
  };
  const cli = (args, options) =>
    runCli(args, { cwd: project.path, ...options, env: { ...env, ...options?.env } });
  const read = (name, encoding = 'utf8') => readFileSync(join(project.path, name), encoding);
  const runFile = (name) =>
    join('.agency/sessions', readdirSync(join(project.path, '.agency/sessions')).sort().at(-1), name);

  /** One round unless `more` says otherwise, with everything approved. `results` are what the tools answered. */
  async function task(steps, more, prompt = 'Do it') {
    model.script.splice(0, Infinity, ...steps);
    const settings = {
      AGENCY_AUTO_APPROVE: 'true',
      AGENCY_MAX_EXECUTION_ROUNDS: '1',
      AGENCY_MAX_TOOL_STEPS: '50',
      ...more,
    };
    const ended = await cli(['task', prompt], { env: settings });
    const runId = /Kept as run (\S+)\./.exec(ended.stdout)?.[1];
    assert.ok(runId, ended.stdout + ended.stderr);
    const events = read(`.agency/sessions/${runId}/events.jsonl`).trim().split('\n').map(JSON.parse);
    const results = events
      .map(({ payload }) => payload.message)
      .filter((one) => one?.role === 'tool')
      .map(({ content }) => content);
    const verdicts = events.filter(({ type }) => type === 'verifier_result').map(({ payload }) => payload);
    return { ...ended, runId, events, results, verdicts };
  }

  /** The CLI while it runs; with `onTerminal`, on a real one. */
  function start(args, { onTerminal, env: more } = {}) {
    const options = { cwd: project.path, env: { PATH: process.env.PATH, LANG: 'C.UTF-8', ...env, ...more } };
    const [file, words, given] = launching(CLI, args, options);
    const line = [file, ...words].map((word) => `'${word}'`).join(' ');
    const child = onTerminal
      ? spawn('script', ['-qec', `stty cols 200 rows 500; exec ${line}`, '/dev/null'], given)
      : spawnProgram(CLI, args, options);
    const ended = once(child, 'close').then(([status]) => status);
    test.after(() => child.kill('SIGKILL'));
    let [output, seen] = ['', 0];
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (output = withoutWinesAdditions(output + text)));
    /** Waits for it in what has been printed since the last. */
    async function prints(pattern) {
      const match = await until(
        () => pattern.exec(output.slice(seen)),
        () => output,
      );
      seen += match.index + match[0].length;
    }
    return { child, ended, prints, type: (text) => child.stdin.write(text), output: () => output };
  }
  return { ...project, model, env, cli, read, runFile, task, start };
}

/** A command, for any shell, that writes its process's id into that file and then waits. */
export const waiting = (file) =>
  `node -e "fs.writeFileSync('${file}', String(process.pid)); setTimeout(Date, 6e5)"`;

/** One that prints the numbers from 1, each on a line. */
export const counting = (last) =>
  inShell(`seq 1 ${last}`, `[Console]::Out.WriteLine((1..${last}) -join [char]10)`);

/** A killed process that nobody has reaped yet counts as gone. */
export function isRunning(pid) {
  if (isWindows)
    return String(execFileSync(...launching('tasklist.exe', ['/fo', 'csv'], {}))).includes(
      `"node.exe","${pid}"`,
    );
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
