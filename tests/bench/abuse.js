// What the relay's memory does when a peer goes far past a limit.
import { writeFileSync } from 'node:fs';
import { eventPacket, RawSocket, writeRaw } from '../e2e/support/wire.js';
import { peakBytesOf, residentBytesOf, withRelay } from './contenders.js';

const MEGABYTE = Buffer.alloc(1e6, 'x');
const POST = 'POST /api/pair HTTP/1.1\r\nHost: relay\r\n';

/** Writes 200 MB, or as much as the relay takes before it hangs up. */
async function pour(socket, chunk = MEGABYTE) {
  for (let sent = 0; sent < 200e6 && !socket.destroyed; sent += chunk.length)
    if (await new Promise((resolve) => socket.write(chunk, resolve))) break;
  socket.destroy();
}

async function pourAfter(relay, start) {
  await pour(await writeRaw(relay, start));
}

/** `ws` has no way to send what is not a whole frame. */
async function rawAfterJoining(relay, auth) {
  const { socket } = auth ? await RawSocket.join(relay, auth) : await RawSocket.open(relay);
  return socket._socket;
}

const ABUSES = {
  body: (relay) => pourAfter(relay, `${POST}Content-Length: 200000000\r\n\r\n`),
  header: (relay) => pourAfter(relay, `${POST}X-Endless: `),
  async frame(relay, auth) {
    const socket = await rawAfterJoining(relay, auth);
    socket.write(Buffer.from([0x81, 0xff, 0, 0, 0, 0, 0x0b, 0xeb, 0xc2, 0, 0, 0, 0, 0]));
    await pour(socket);
  },
  async pings(relay) {
    const ping = Buffer.concat([Buffer.from([0x89, 0xfd, 0, 0, 0, 0]), MEGABYTE.subarray(0, 125)]);
    await pour((await rawAfterJoining(relay)).pause(), Buffer.concat(Array(1000).fill(ping)));
  },
  async strangers(relay) {
    const unfinished = `${POST}X: ${'x'.repeat(16_000)}\r\nContent-Length: 16384\r\n\r\n${'x'.repeat(16_383)}`;
    const sockets = [];
    while (sockets.length < 2000) sockets.push(await writeRaw(relay, unfinished));
    for (const socket of sockets) socket.destroy();
  },
  async commands(relay, auth) {
    const raw = await RawSocket.join(relay, auth);
    for (let index = 0; index < 20_000; index++)
      raw.send(eventPacket('command:approve', { commandId: `${index}`, selectorPath: 'stale' }));
    await raw.settle();
    raw.socket.terminate();
  },
};

/** By how much each raises the peak of a new relay. */
export async function measureAbuse(cursor) {
  const growth = {};
  for (const [name, abuse] of Object.entries(ABUSES)) {
    growth[name] = await withRelay(cursor, async ({ relay, client }) => {
      const { token } = await relay.pair();
      writeFileSync(`/proc/${relay.pid}/clear_refs`, '5'); // Resets the peak.
      const before = residentBytesOf(relay.pid);
      await abuse(relay, { token });
      await client.command('ping');
      return peakBytesOf(relay.pid) - before;
    });
  }
  return growth;
}
