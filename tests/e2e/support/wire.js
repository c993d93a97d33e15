// HTTP and Engine.IO by hand, for what fetch and a stock client will not send.
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { WebSocket } from 'ws';
import { until } from './until.js';

export const POLLING = '/socket.io/?EIO=4&transport=polling';
export const WEBSOCKET = '/socket.io/?EIO=4&transport=websocket';
const SEPARATOR = '\x1e';

export const bearer = (token) => ({ Authorization: `Bearer ${token}` });
export const joinPacket = (auth) => `40${JSON.stringify(auth)}`;
export const eventPacket = (name, payload, ackId = '') => `42${ackId}${JSON.stringify([name, payload])}`;

/** Resolves with `{status, headers, text, json}`. Each request has a connection of its own. */
export async function request(relay, path, { body, ...options } = {}) {
  const method = body === undefined ? 'GET' : 'POST';
  const sent = httpRequest(relay.url + path, { method, agent: false, ...options }).end(body);
  const [response] = await once(sent, 'response');
  let text = '';
  for await (const chunk of response.setEncoding('utf8')) text += chunk;
  const json = text && /json/.test(response.headers['content-type']) ? JSON.parse(text) : undefined;
  return { status: response.statusCode, headers: response.headers, text, json };
}

export function redeem(relay, code, headers) {
  return request(relay, '/api/pair', { body: JSON.stringify({ code, name: 'Test phone' }), headers });
}

/** Writes bytes to the relay's port. The socket gathers what comes back in `reply`. */
export async function writeRaw(relay, bytes) {
  const socket = Object.assign(connect(new URL(relay.url).port, '127.0.0.1'), { reply: '' });
  socket.on('data', (data) => (socket.reply += data)).on('error', () => {});
  await new Promise((resolve) => socket.write(bytes, resolve));
  return socket;
}

/** The HTTP status with which the relay answers a WebSocket upgrade. */
export function upgradeStatus(relay, path, headers) {
  const socket = new WebSocket(relay.url.replace('http', 'ws') + path, { headers });
  return new Promise((resolve, reject) => {
    socket.on('open', () => resolve(101));
    socket.on('unexpected-response', (_, response) => resolve(response.statusCode));
    socket.on('error', reject);
  }).finally(() => socket.terminate());
}

export class RawSocket {
  /** Every frame received. */
  frames = [];
  #isClosed = false;

  static async open(relay, path = WEBSOCKET) {
    const raw = new RawSocket(relay.url.replace('http', 'ws') + path);
    await once(raw.socket, 'open');
    return raw;
  }

  /** Resolves once it has the full state. */
  static async join(relay, auth) {
    const raw = await RawSocket.open(relay);
    raw.send(joinPacket(auth));
    await raw.frame('42["state:full"');
    return raw;
  }

  constructor(url) {
    this.socket = new WebSocket(url);
    this.socket.on('message', (data) => {
      if (String(data) === '2') this.send('3');
      else this.frames.push(String(data));
    });
    this.socket.on('close', () => (this.#isClosed = true)).on('error', () => {});
  }

  send(...frames) {
    for (const frame of frames) this.socket.send(frame);
  }

  /** The rest of the first frame that starts so. */
  async frame(start) {
    const found = await until(
      () => this.frames.find((frame) => frame.startsWith(start)),
      () => `No ${start} in ${this.frames.join('\n').slice(0, 3000)}`,
    );
    return found.slice(start.length);
  }

  /** Resolves once the relay has dealt with all that was sent, joined or not. */
  async settle() {
    const namespace = `/settled-after-${this.frames.length},`;
    this.send(`40${namespace}`);
    await this.frame(`44${namespace}`);
  }

  closed() {
    return until(
      () => this.#isClosed,
      () => this.frames.join('\n').slice(0, 3000),
    );
  }
}

export class RawPoller {
  static async open(relay) {
    const { text } = await request(relay, POLLING);
    return new RawPoller(relay, JSON.parse(text.slice(1)).sid);
  }

  constructor(relay, sid) {
    this.relay = relay;
    this.path = `${POLLING}&sid=${sid}`;
    this.upgradePath = `${WEBSOCKET}&sid=${sid}`;
  }

  get() {
    return request(this.relay, this.path);
  }

  post(...packets) {
    return request(this.relay, this.path, { body: packets.join(SEPARATOR) });
  }

  /** Polls until a packet starts so, and resolves with all packets received. */
  async pollFor(start) {
    const packets = [];
    await until(
      async () => {
        packets.push(...(await this.get()).text.split(SEPARATOR));
        return packets.some((packet) => packet.startsWith(start));
      },
      () => packets.join('\n').slice(0, 3000),
    );
    return packets;
  }

  /** Resolves with the socket of a GET that the relay has read, and holds if it has nothing to say. */
  async hold() {
    const socket = await writeRaw(this.relay, `GET ${this.path} HTTP/1.1\r\nHost: relay\r\n\r\n`);
    await request(this.relay, '/health');
    return socket;
  }
}
