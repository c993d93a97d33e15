// Runs a program against a simulated Cursor: node demo.js -- PROGRAM ARGS...
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { startDemo } from './demo-agent.js';
import { launchCursor } from './index.js';

const GRACE_MS = 5000;

function fail(message, code) {
  console.error(message);
  process.exit(code);
}

const words = process.argv.slice(2);
const [program, ...args] = words[0] === '--' ? words.slice(1) : words;
if (!program) fail('Usage: node tests/simulator/demo.js -- PROGRAM [ARGS...]', 2);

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

const cursor = await launchCursor().catch((error) => simulatorFailed(error.message));
const onError = (error) => simulatorFailed(error.message);
await startDemo(cursor, onError).catch(onError);
cursor.exited.then(() => simulatorFailed('Chromium has ended'));

child = spawn(program, args, { stdio: 'inherit', env: { ...process.env, CDP_URL: cursor.cdpUrl } });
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
