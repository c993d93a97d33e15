// Our own TLS, forwarded headers, plain HTTP switched off, and moving a pairing.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { connect } from 'node:tls';
import { io } from 'socket.io-client';
import { useAuthority } from '../support/certificates.js';
import { connectClient, newLoneRelay, startLoneRelay } from '../support/lone-relay.js';
import { freePort } from '../support/ports.js';
import { until } from '../support/until.js';
import { request } from '../support/wire.js';

describe('HTTPS', () => {
  const authority = useAuthority();

  async function startWithCertificate(test, env, issued = authority.issue()) {
    const relay = await newLoneRelay(test, {
      SERVER_PORT: String(await freePort()),
      HTTPS_PORT: String(await freePort()),
      ...env,
    });
    const files = { HTTPS_CERT: join(relay.folder, 'cert.pem'), HTTPS_KEY: join(relay.folder, 'key.pem') };
    copyFileSync(issued.certPath, files.HTTPS_CERT);
    copyFileSync(issued.keyPath, files.HTTPS_KEY);
    Object.assign(relay.env, files);
    return relay.start();
  }

  async function openTls(relay) {
    const socket = connect({
      host: '127.0.0.1',
      port: relay.env.HTTPS_PORT,
      ca: authority.cert,
      servername: 'lan.test',
    });
    await once(socket, 'secureConnect');
    return socket;
  }

  async function servedName(relay) {
    const socket = await openTls(relay);
    const { CN } = socket.getPeerCertificate().subject;
    socket.destroy();
    return CN;
  }

  it('serves a stock client, and takes up a renewal without dropping it', async (test) => {
    const relay = await startWithCertificate(
      test,
      {},
      authority.issue('DNS:lan.test,DNS:*.lan.test,DNS:other.test'),
    );
    assert.ok(
      relay.pairingUrl.startsWith(`https://lan.test:${relay.env.HTTPS_PORT}/#pair=`),
      relay.pairingUrl,
    );
    const [first, renewed] = [await servedName(relay), authority.issue(undefined, 'rsa')];

    copyFileSync(renewed.certPath, relay.env.HTTPS_CERT);
    await relay.check('certificate', /the old one is served.*not the key of/);
    assert.equal(await servedName(relay), first);
    // As Windows PowerShell would save it.
    writeFileSync(relay.env.HTTPS_KEY, `\uFEFF${String(renewed.key).replaceAll('\n', '\r\n')}`, 'utf16le');
    await until(async () => (await servedName(relay)) !== first);

    const socket = io(`https://127.0.0.1:${relay.env.HTTPS_PORT}`, {
      auth: await relay.pair(),
      ca: authority.cert,
    });
    test.after(() => socket.close());
    await until(() => socket.connected && socket.io.engine.transport.name === 'websocket');
    const [{ id }, second, third] = [socket, await servedName(relay), authority.issue()];
    copyFileSync(third.certPath, relay.env.HTTPS_CERT);
    copyFileSync(third.keyPath, relay.env.HTTPS_KEY);
    await until(async () => (await servedName(relay)) !== second);
    assert.equal((await socket.emitWithAck('command:ping', { commandId: 'one' })).ok, true);
    assert.equal(socket.id, id);
  });

  it('holds TLS to the same limits', async (test) => {
    const relay = await startWithCertificate(test);
    const socket = await openTls(relay);
    socket
      .on('error', () => {})
      .write('POST /api/pair HTTP/1.1\r\nHost: a\r\nContent-Length: 200000000\r\n\r\n');
    assert.match(String((await once(socket, 'data'))[0]), /^HTTP\/1.1 413/);
  });

  it('says what is wrong with the files, and goes on serving plain HTTP', async (test) => {
    const { certPath, keyPath } = authority.issue();
    for (const [env, words] of [
      [{ HTTPS_CERT: certPath }, /Set HTTPS_KEY too/],
      [{ HTTPS_CERT: `${certPath}.gone`, HTTPS_KEY: keyPath }, /HTTPS_CERT: .*gone/],
      [{ HTTPS_CERT: keyPath, HTTPS_KEY: keyPath }, /holds no certificate/],
      [{ HTTPS_CERT: certPath, HTTPS_KEY: certPath }, /holds no private key/],
    ]) {
      const relay = await startLoneRelay(test, env);
      assert.equal((await relay.check('certificate', words)).state, 'unavailable');
      assert.match(relay.output, words);
      await relay.pair();
    }
  });

  it('refuses plain HTTP once that is off, whatever a stranger says was forwarded', async (test) => {
    const relay = await startWithCertificate(test, { PLAIN_HTTP: 'false' });
    const page = await request(relay, '/');
    assert.deepEqual(
      [page.status, page.headers.location],
      [307, `https://127.0.0.1:${relay.env.HTTPS_PORT}/`],
    );
    for (const path of ['/', '/api/devices', '/socket.io/?EIO=4&transport=polling']) {
      const { status, text } = await request(relay, path, { headers: { 'x-forwarded-proto': 'https' } });
      assert.deepEqual([status, JSON.parse(text).code], [403, 'https_only']);
    }
    const socket = io(relay.url, { transports: ['websocket'], reconnection: false });
    assert.match(
      (await new Promise((resolve) => socket.on('connect_error', resolve))).description.message,
      /403/,
    );
    assert.equal((await request(relay, '/health')).status, 200);
    await (await startLoneRelay(test, { PLAIN_HTTP: 'false' })).check('https', /Phones cannot connect/);
  });

  it('believes forwarded headers only from a trusted proxy, and takes none for a token', async (test) => {
    const guessAs = async (relay, forwardedFor) =>
      (
        await fetch(`${relay.url}/api/pair`, {
          method: 'POST',
          body: '{"code":"x"}',
          headers: { 'x-forwarded-for': forwardedFor },
        })
      ).status;
    const fromElsewhere = { headers: { origin: 'https://relay.test', 'x-forwarded-host': 'relay.test' } };
    for (const [proxies, statuses] of [
      ['192.0.2.0/24', [429, 429, 403]],
      ['localhost, 192.0.2.0/24', [429, 401, 200]],
    ]) {
      const relay = await startLoneRelay(test, { TRUSTED_PROXIES: proxies });
      // The client writes the start of the list, and each proxy adds to its end.
      for (let guess = 0; guess < 10; guess++)
        await guessAs(relay, `203.0.113.${guess}, 198.51.100.1, 192.0.2.9`);
      assert.deepEqual(
        [
          await guessAs(relay, '198.51.100.1:5050'),
          await guessAs(relay, '198.51.100.2'),
          (await request(relay, '/', fromElsewhere)).status,
        ],
        statuses,
      );
      const identity = {
        'tailscale-user-login': 'dev@example.com',
        'x-forwarded-for': '127.0.0.1',
        'x-forwarded-proto': 'https',
      };
      assert.equal((await request(relay, '/api/devices', { headers: identity })).status, 401);
    }
  });

  it('moves a pairing once, ends the old token, and moves none that was revoked', async (test) => {
    const relay = await startLoneRelay(test, {
      PUBLIC_URL: 'https://relay.test',
      SERVER_PORT: String(await freePort()),
    });
    const old = await relay.pair('Pixel');
    const client = await connectClient(test, relay, old);
    const { url, code } = await relay.api(old.token, 'POST', '/api/move');
    assert.equal(url, `https://relay.test/#pair=${code}`);
    assert.equal((await relay.api(old.token, 'GET', '/api/alerts')).status, 200);

    const moved = await relay.api('', 'POST', '/api/pair', { code, name: 'Other' });
    assert.equal(moved.deviceId, old.deviceId);
    await until(() =>
      client.events.some(({ name, payload }) => name === 'device:revoked' && payload.hasMoved),
    );
    assert.equal((await relay.api(old.token, 'GET', '/api/alerts')).status, 401);
    assert.equal((await relay.api('', 'POST', '/api/pair', { code })).status, 401);
    assert.deepEqual(
      JSON.parse((await relay.cli('devices', '--json')).stdout).map(({ name }) => name),
      ['Pixel'],
    );

    const spare = await relay.api(moved.token, 'POST', '/api/move');
    await relay.cli('devices', 'revoke', old.deviceId);
    assert.equal((await relay.api('', 'POST', '/api/pair', { code: spare.code })).status, 401);
  });
});
