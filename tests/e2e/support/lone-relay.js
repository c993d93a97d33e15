// For tests that need no Cursor: a relay whose CDP_URL is a port of ours that never has a window.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client } from './client.js';
import { Relay } from './relay.js';

/** A relay that is not started yet, and is disposed of after the test. */
export async function newLoneRelay(test, env) {
  const absentCursor = createServer((request) => request.socket.destroy());
  await once(absentCursor.listen(0, '127.0.0.1'), 'listening');
  const relay = new Relay({ CDP_URL: `http://127.0.0.1:${absentCursor.address().port}`, ...env });
  test.after(async () => {
    try {
      await relay.dispose();
    } finally {
      absentCursor.close();
    }
  });
  return relay;
}

export async function startLoneRelay(test, env) {
  return (await newLoneRelay(test, env)).start();
}

export async function pairedRelay(test) {
  const relay = await startLoneRelay(test);
  return { relay, auth: { token: (await relay.pair()).token } };
}

/** A stock client with the full state, closed after the test. */
export async function connectClient(test, relay, auth) {
  const client = new Client(relay.url, auth);
  test.after(() => client.close());
  await client.waitFor(() => true);
  return client;
}
