// Runs a program against a simulated Cursor 3.32: DATA_DIR=FOLDER node demo.js -- PROGRAM ARGS...
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import { runCli } from '../../e2e/support/relay.js';
import { until } from '../../e2e/support/until.js';
import { playTurn, startChats } from './demo-agent.js';
import { makeDemoHome } from './demo-home.js';
import { HookedCursor } from './hooked/index.js';

const GRACE_MS = 5000;

function fail(message, code) {
  console.error(message);
  process.exit(code);
}

const words = process.argv.slice(2);
const [program, ...args] = words[0] === '--' ? words.slice(1) : words;
if (!program || !process.env.DATA_DIR)
  fail('Usage: DATA_DIR=FOLDER node tests/fakes/cursor/demo.js -- PROGRAM [ARGS...]', 2);

let child = null;
let ending = false;
let failed = false;

/** Asks the program to end, and insists after a while. */
function end(signal, delayMs = 0) {
  if (ending) return;
  ending = true;
  setTimeout(() => child.kill(signal), delayMs);
  setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
}

function simulatorFailed(reason) {
  if (ending) return;
  if (!child) fail(`The simulated Cursor did not start: ${reason}`, 1);
  console.error(`The simulated Cursor stopped: ${reason}`);
  failed = true;
  end('SIGTERM');
}

const onError = (error) => simulatorFailed(error.message);

async function startCursor() {
  const DATA_DIR = resolve(process.env.DATA_DIR);
  const places = { DATA_DIR, ...makeDemoHome(DATA_DIR) };
  const { XDG_RUNTIME_DIR, LD_LIBRARY_PATH } = process.env;
  const started = await HookedCursor.start({
    home: places.HOME,
    env: { XDG_RUNTIME_DIR, LD_LIBRARY_PATH },
    onPrompt: (chat, prompt) => playTurn(started, chat, prompt).catch(onError),
  });
  const { status, stderr } = await runCli(['integrate', '--user'], { env: places });
  if (status !== 0) throw new Error(`integrate --user ended with ${status}. ${stderr}`);
  // Nothing can listen on port 0, so a real Cursor's debugger is left alone.
  return {
    cursor: started,
    env: { ...places, CURSOR_PATH: started.programPath, CDP_URL: 'http://127.0.0.1:0' },
  };
}

/** Resolves with null while the program does not answer. */
async function pairedDevices() {
  const { status, stdout } = await runCli(['devices', '--json'], { env });
  return status === 0 ? JSON.parse(stdout) : null;
}

const { cursor, env } = await startCursor().catch(onError);

child = spawn(program, args, { stdio: 'inherit', env: { AWAY: 'on', ...process.env, ...env } });
child.on('error', (error) => fail(`Cannot run ${program}: ${error.message}`, 127));
child.on('exit', async (code, signal) => {
  ending = true;
  await cursor.close();
  const status = code ?? 128 + constants.signals[signal];
  process.exit(failed ? code || 1 : status);
});

// A terminal sends Ctrl+C to the program too, so give it time before sending a second one.
process.on('SIGINT', () => end('SIGINT', 1000));
for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => end(signal));

// With no app to hear it, a finished chat's hook would not wait for a prompt.
await until(pairedDevices, undefined, Infinity);
await startChats(cursor, env.HOME, async () => (await pairedDevices())?.length > 0).catch(onError);
