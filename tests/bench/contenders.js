// Each runs in a process of its own, with its client in this one. `use` gets `{feed}`, and from the
// relay `{relay, client}` too.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { WebSocket } from 'ws';
import { Client } from '../e2e/support/client.js';
import { Relay } from '../e2e/support/relay.js';
import { until } from '../e2e/support/until.js';
import { Feed } from './feed.js';

function memoryOf(pid, field) {
  return (
    1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1])
  );
}

export const residentBytesOf = (pid) => memoryOf(pid, 'VmRSS');
export const peakBytesOf = (pid) => memoryOf(pid, 'VmHWM');

export const pageUrlOf = (cursor, win) => `ws://127.0.0.1:${cursor.port}/devtools/page/${win.targetId}`;

export async function withRelay(cursor, use) {
  const relay = new Relay({ CDP_URL: cursor.cdpUrl });
  let client;
  try {
    await relay.start();
    const { token } = await relay.pair();
    client = await Client.connect(relay.url, { token, deltas: true });
    const { engine } = client.socket.io;
    await until(() => engine.transport.name === 'websocket');

    const feed = new Feed();
    feed.update(client.state, 0);
    for (const name of ['state:full', 'state:delta']) {
      // Socket.IO hands over events later than their packets, but in the same order.
      const sizes = [];
      engine.on(
        'data',
        (data) => data.startsWith(`2["${name}"`) && sizes.push(Buffer.byteLength(`4${data}`)),
      );
      client.socket.on(name, () => feed.update(client.state, sizes.shift()));
    }
    return await use({ feed, relay, client });
  } finally {
    client?.close();
    await relay.dispose();
  }
}

export async function withPolling(cursor, win, use) {
  const server = fork(new URL('polling/server.js', import.meta.url), [pageUrlOf(cursor, win)]);
  const exited = once(server, 'exit');
  let port;
  let socket;
  server.once('message', (message) => (port = message));
  try {
    socket = new WebSocket(`ws://127.0.0.1:${await until(() => port)}`);
    const feed = new Feed();
    socket.on('message', (data) => feed.update({ ...feed.state, ...JSON.parse(data)[1] }, data.length));
    await once(socket, 'open');
    return await use({ feed });
  } finally {
    socket?.terminate();
    server.kill();
    await exited;
  }
}
