// The polling method: scan everything on a timer, and send the fields that changed, whole.
// Takes a page's debugging URL, and tells its parent the port that clients connect to.
import { once } from 'node:events';
import { WebSocket, WebSocketServer } from 'ws';
import { scan } from './scan.js';
import { DEBOUNCE_MS, POLL_MS } from './timing.js';

const page = new WebSocket(process.argv[2], { perMessageDeflate: false });
await once(page, 'open');
let calls = 0;

async function readPage() {
  const params = { expression: `(${scan})()`, returnByValue: true };
  page.send(JSON.stringify({ id: ++calls, method: 'Runtime.evaluate', params }));
  const { result, error } = JSON.parse((await once(page, 'message'))[0]);
  if (error || result.exceptionDetails) throw new Error(JSON.stringify(error ?? result.exceptionDetails));
  return JSON.parse(result.result.value);
}

const state = {};
const serialised = {};
let patch = null;
const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
server.on('connection', (client) => client.send(JSON.stringify(['state:full', state])));
await once(server, 'listening');

function flush() {
  const message = JSON.stringify(['state:patch', patch]);
  patch = null;
  for (const client of server.clients) client.send(message);
}

async function poll() {
  const startedAt = performance.now();
  for (const [field, value] of Object.entries(await readPage())) {
    const json = JSON.stringify(value);
    if (json === serialised[field]) continue;
    serialised[field] = json;
    state[field] = value;
    // Later changes do not restart the timer, so a stream cannot hold a patch back.
    if (!patch) setTimeout(flush, DEBOUNCE_MS);
    patch = { ...patch, [field]: value };
  }
  // The scan's own time does not stretch the period.
  setTimeout(poll, Math.max(0, startedAt + POLL_MS - performance.now()));
}

await poll();
process.on('disconnect', () => process.exit());
process.send(server.address().port);
