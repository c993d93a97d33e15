// A push service on loopback, after RFC 8030, 8291 and 8292. It also holds the browser's keys, so it can read what it
// is sent: http_ece decrypts, and jose checks the token.
import assert from 'node:assert/strict';
import { createECDH, createPublicKey, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { buffer } from 'node:stream/consumers';
import ece from 'http_ece';
import { jwtVerify } from 'jose';
import { until } from './until.js';

const DAY_S = 24 * 60 * 60;

async function verifyToken(authorization, publicKey, audience) {
  const [, token, key] = /^vapid t=([\w.-]+), ?k=([\w-]+)$/.exec(authorization) ?? assert.fail('No VAPID');
  assert.equal(key, publicKey, 'The subscription was made with another key');
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((part) => part.toString('base64url'));
  const signer = createPublicKey({ key: { kty: 'EC', crv: 'P-256', x, y }, format: 'jwk' });
  const { payload } = await jwtVerify(token, signer, {
    algorithms: ['ES256'],
    audience,
    requiredClaims: ['exp'],
  });
  assert.ok(payload.exp <= Date.now() / 1000 + DAY_S, 'The token lasts too long');
  assert.match(payload.sub, /^(mailto:|https:\/\/)(?!.*(localhost|\.local\b))[^\s<>]+$/);
}

class Subscription {
  /** What was accepted, decrypted. */
  messages = [];
  /** Each request, as `{at, headers, status}`. */
  attempts = [];
  /** Answers to give before accepting again: `[status, headers]`. */
  refusals = [];
  #receiver = createECDH('prime256v1');
  #auth = randomBytes(16).toString('base64url');

  constructor(endpoint, publicKey) {
    Object.assign(this, { endpoint, publicKey });
    this.#receiver.generateKeys();
  }

  /** As `PushSubscription.toJSON`. */
  toJSON() {
    return {
      endpoint: this.endpoint,
      keys: { p256dh: this.#receiver.getPublicKey('base64url'), auth: this.#auth },
    };
  }

  /** The first message that `accepts`, or whose body matches it. */
  receives(accepts) {
    const fits = accepts instanceof RegExp ? ({ body }) => accepts.test(body) : accepts;
    return until(
      () => this.messages.find(fits),
      () => JSON.stringify([this.messages, this.attempts]),
    );
  }

  async take({ method, headers }, body) {
    assert.equal(method, 'POST');
    assert.match(headers.ttl, /^\d+$/);
    assert.match(headers.urgency ?? 'normal', /^(very-low|low|normal|high)$/);
    assert.match(headers.topic ?? 'none', /^[\w-]{1,32}$/);
    assert.equal(headers['content-encoding'], 'aes128gcm');
    assert.ok(body.length <= 4096, 'The body is too large');
    assert.notEqual(
      body.subarray(21, 86).toString('base64url'),
      this.publicKey,
      'One key both signs and encrypts',
    );
    await verifyToken(headers.authorization, this.publicKey, new URL(this.endpoint).origin);
    const message = JSON.parse(
      ece.decrypt(body, { version: 'aes128gcm', privateKey: this.#receiver, authSecret: this.#auth }),
    );
    const answer = this.refusals.shift() ?? [201];
    this.attempts.push({ at: Date.now(), headers, status: answer[0] });
    if (answer[0] === 201) this.messages.push(message);
    return answer;
  }
}

/** It is closed after the test, which fails if any request broke the rules. `env` holds the relay's settings for it. */
export async function startPushService(test, authority) {
  const subscriptions = new Map();
  const violations = [];
  const server = createServer(authority.issue('IP:127.0.0.1'), async (request, response) => {
    try {
      const body = await buffer(request);
      response.writeHead(...(await subscriptions.get(request.url).take(request, body))).end();
    } catch (error) {
      violations.push(error.message);
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  test.after(() => {
    server.close().closeAllConnections();
    assert.deepEqual(violations, []);
  });

  function subscribe(publicKey) {
    const path = `/send/${randomBytes(12).toString('base64url')}`;
    subscriptions.set(path, new Subscription(`https://${host}${path}`, publicKey));
    return subscriptions.get(path);
  }

  /** Does what a browser would. */
  async function subscribeDevice(relay, token) {
    const subscription = subscribe((await relay.api(token, 'GET', '/api/push')).publicKey);
    assert.deepEqual(await relay.api(token, 'POST', '/api/push', subscription), { ok: true, status: 200 });
    return subscription;
  }

  return {
    env: { PUSH_SERVICES: host, EXTRA_CA_CERTS: authority.path },
    subscribe,
    subscribeDevice,
    subscriptions,
  };
}
