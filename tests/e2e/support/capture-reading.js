// What the relay makes of the windows that are open, in the form of a capture's NAME.expected.json.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { Client } from './client.js';
import { Relay } from './relay.js';
import { until } from './until.js';

const readingOf = ({ messages, health, inbox }) => ({
  messages: messages.map((message) => message.type),
  health: health.state,
  inbox: inbox.map((item) => item.actions.map((action) => action.label)),
});

/** Starts a relay, and resolves with its reading once `isReady` accepts it, or else with its last. */
export async function readWithRelay(cursor, isReady) {
  const relay = new Relay({ CDP_URL: cursor.cdpUrl, DEBOUNCE_MS: '20' });
  let client;
  try {
    await relay.start();
    const { token } = await relay.pair();
    client = await Client.connect(relay.url, { token });
    // The caller's comparison explains a failure better than a timeout does.
    await until(() => isReady(readingOf(client.state))).catch(() => {});
    return readingOf(client.state);
  } finally {
    client?.close();
    await relay.dispose();
  }
}

export async function assertReadsAs(cursor, expected) {
  assert.deepEqual(await readWithRelay(cursor, (reading) => isDeepStrictEqual(reading, expected)), expected);
}
