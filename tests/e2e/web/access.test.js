import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { io } from 'socket.io-client';
import { Client } from '../support/client.js';
import { FakeClock } from '../support/fake-clock.js';
import { connectClient, newLoneRelay, startLoneRelay } from '../support/lone-relay.js';
import { useScenes } from '../support/scene.js';
import { NEEDS_MODES } from '../support/system.js';
import { until } from '../support/until.js';
import {
  bearer,
  eventPacket,
  joinPacket,
  POLLING,
  RawPoller,
  RawSocket,
  redeem,
  request,
  upgradeStatus,
  WEBSOCKET,
} from '../support/wire.js';

const WRONG_CODE = '00000-00000';
const refusal = ({ status, json }) => [status, json.code];
const listDevices = (relay, token) => request(relay, '/api/devices', { headers: bearer(token) });
const dataPaths = ({ dataDir }) => ['', ...readdirSync(dataDir)].map((name) => join(dataDir, name));

describe('getting in', () => {
  const openScene = useScenes();

  it('a stock client pairs, polls, upgrades, watches an answer, approves and prompts', async (test) => {
    const { win, relay } = await openScene(test);
    const paired = await redeem(relay, new URL(relay.pairingUrl).hash.replace('#pair=', ''));
    assert.deepEqual(Object.keys(paired.json).sort(), ['deviceId', 'token']);
    const client = new Client(relay.url, { token: paired.json.token });
    test.after(() => client.close());
    const { engine } = client.socket.io;
    assert.equal(engine.transport.name, 'polling');
    await until(() => engine.transport.name === 'websocket');

    const answer = await win.addAssistant('One');
    await client.waitFor(({ messages }) => messages.at(-1)?.text === 'One');
    await win.appendText(answer, ', two');
    await client.waitFor(({ messages }) => messages.at(-1).text === 'One, two');
    await win.askToRun('npm test');
    const { handles } = await client.request('npm test');
    await client.done(client.emit('approve', { selectorPath: handles.approve }));
    await client.done(client.emit('send_message', { text: 'Thanks' }));
    assert.deepEqual(
      [(await win.clicks()).map(({ control }) => control), (await win.prompts()).map(({ text }) => text)],
      [['run'], ['Thanks']],
    );
  });

  it('tells a stranger on loopback nothing, and does nothing for one', async (test) => {
    const { win, relay, client, token, deviceId } = await openScene(test);
    await win.askToRun('make secret');
    const { handles } = await client.request('make secret');
    const commands = [
      eventPacket('command:approve', { commandId: 'a', selectorPath: handles.approve, token }, 1),
      eventPacket('command:send_message', { commandId: 'b', text: 'Let me in' }),
    ];
    const joins = [
      '40',
      ...['', 'wrong', deviceId, token.slice(1), [token]].map((t) => joinPacket({ token: t })),
    ];
    const strangers = [];
    for (const packets of [commands, ...joins.map((attempt) => [attempt, ...commands])]) {
      strangers.push(await RawSocket.open(relay));
      strangers.at(-1).send(...packets);
      await strangers.at(-1).settle();
    }
    const poller = await RawPoller.open(relay);
    await poller.post(...commands, '40', ...commands);

    await client.done(client.emit('reject', { selectorPath: handles.reject }));
    await client.done(client.emit('send_message', { text: 'Paired' }));
    assert.deepEqual(
      [(await win.clicks()).map(({ control }) => control), (await win.prompts()).map(({ text }) => text)],
      [['skip'], ['Paired']],
    );
    for (const stranger of strangers) {
      await stranger.settle();
      for (const frame of stranger.frames) assert.match(frame, /^(0|44)/);
    }
    for (const stranger of strangers.slice(1))
      assert.equal(JSON.parse(await stranger.frame('44')).data.code, 'not_paired');
    assert.equal((await poller.pollFor('44')).length, 1);

    for (const headers of [{}, bearer('wrong'), { Cookie: `token=${token}` }]) {
      const listed = await request(relay, `/api/devices?token=${token}`, { headers });
      const revoked = await request(relay, `/api/devices/${deviceId}`, { method: 'DELETE', headers });
      assert.deepEqual([...refusal(listed), ...refusal(revoked)], [401, 'not_paired', 401, 'not_paired']);
    }
    assert.deepEqual((await request(relay, '/health')).json, { ok: true, connected: true });
  });
});

describe('pairing codes', () => {
  it('work once, however they are typed', async (test) => {
    const relay = await startLoneRelay(test);
    const { code } = await relay.newCode();
    for (const wrong of [WRONG_CODE, '', code.slice(0, -1)])
      assert.deepEqual(refusal(await redeem(relay, wrong)), [401, 'bad_code']);
    for (const body of ['{', '[]', '{"code": 1}'])
      assert.deepEqual(refusal(await request(relay, '/api/pair', { body })), [400, 'bad_request']);

    const typed = code.toLowerCase().replace('-', '');
    const both = await Promise.all([redeem(relay, typed), redeem(relay, typed)]);
    assert.deepEqual(both.map(({ status }) => status).sort(), [200, 401]);
    assert.deepEqual(refusal(await redeem(relay, code)), [401, 'bad_code']);
  });

  it('expire when they said they would, unlike a pairing', async (test) => {
    const relay = await newLoneRelay(test);
    const clock = new FakeClock(relay.folder);
    await relay.start(clock.env);
    const [early, late] = [await relay.newCode(), await relay.newCode()];
    const lifetime = Math.ceil((Date.parse(late.expiresAt) - Date.now()) / 1000);
    assert.ok(lifetime <= 600, `A code lives for ${lifetime} s`);

    clock.advance(lifetime - 60);
    const { token } = (await redeem(relay, early.code)).json;
    clock.advance(61);
    assert.deepEqual(refusal(await redeem(relay, late.code)), [401, 'bad_code']);
    assert.equal((await listDevices(relay, token)).status, 200);
  });

  it('cannot be guessed at speed, which locks out no paired device', async (test) => {
    const relay = await newLoneRelay(test);
    const clock = new FakeClock(relay.folder);
    await relay.start(clock.env);
    const { token } = await relay.pair();
    const { code } = await relay.newCode();
    for (let guess = 0; guess < 10; guess++) assert.equal((await redeem(relay, WRONG_CODE)).status, 401);
    assert.deepEqual(refusal(await redeem(relay, WRONG_CODE)), [429, 'too_many_guesses']);
    assert.equal((await redeem(relay, code, { 'X-Forwarded-For': '127.0.0.2' })).status, 429);
    await connectClient(test, relay, { token });

    clock.advance(61);
    assert.equal((await redeem(relay, code)).status, 200);
  });
});

describe('origins', () => {
  /** The statuses of the page, the API, polling and an upgrade. */
  async function statuses(relay, token, headers) {
    const get = async (path) =>
      (await request(relay, path, { headers: { ...headers, ...bearer(token) } })).status;
    const upgrade = await upgradeStatus(relay, WEBSOCKET, headers);
    return [await get('/'), await get('/api/devices'), await get(POLLING), upgrade];
  }
  const SERVED = [200, 200, 200, 101];
  const REFUSED = [403, 403, 403, 403];

  it('refuses a foreign Origin everywhere, even with a token, a code or a session', async (test) => {
    const relay = await startLoneRelay(test);
    const { token } = await relay.pair();
    const { code } = await relay.newCode();
    const poller = await RawPoller.open(relay);
    const port = Number(new URL(relay.url).port);
    for (const Origin of [
      'http://other.test',
      `http://other.test:${port}`,
      'null',
      `http://127.0.0.1:${port - 1}`,
      'http://127.0.0.1',
      `http://127.0.0.1.other.test:${port}`,
    ]) {
      const headers = { Origin };
      assert.deepEqual(await statuses(relay, token, headers), REFUSED, Origin);
      assert.deepEqual(refusal(await redeem(relay, code, headers)), [403, 'foreign_origin']);
      assert.equal((await request(relay, poller.path, { headers, body: '40' })).status, 403);
      assert.equal(await upgradeStatus(relay, poller.upgradePath, headers), 403);
    }
    assert.equal((await redeem(relay, code, { Origin: relay.url })).status, 200);
  });

  it("serves any Host, with no Origin, its own or PUBLIC_URL's", async (test) => {
    const relay = await startLoneRelay(test);
    const { token } = await relay.pair();
    await relay.stop();
    await relay.start({ PUBLIC_URL: 'https://relay.test' });
    assert.match(relay.pairingUrl, /^https:\/\/relay\.test\/#pair=/);
    for (const headers of [
      { Host: 'desk.test:8080' },
      { Host: 'desk.test:8080', Origin: 'http://desk.test:8080' },
      { Host: '[::1]:8080', Origin: 'http://[::1]:8080' },
      { Origin: 'https://relay.test' },
    ]) {
      assert.deepEqual(await statuses(relay, token, headers), SERVED, JSON.stringify(headers));
    }
    for (const Origin of ['http://relay.test', 'https://relay.test:8443'])
      assert.deepEqual(await statuses(relay, token, { Origin }), REFUSED, Origin);
  });
});

describe('devices', () => {
  const revokers = {
    'the command line': async (relay, id) =>
      assert.equal((await relay.cli('devices', 'revoke', id)).status, 0),
    HTTP: async (relay, id, token) => {
      const answer = await request(relay, `/api/devices/${id}`, { method: 'DELETE', headers: bearer(token) });
      assert.deepEqual(answer.json, { ok: true });
    },
  };

  for (const [way, revoke] of Object.entries(revokers)) {
    it(`revoking by ${way} cuts off every connection, at once and for good`, async (test) => {
      const relay = await startLoneRelay(test);
      const kept = await relay.pair('Kept');
      const { token, deviceId } = await relay.pair('Lost');
      const bystander = await connectClient(test, relay, { token: kept.token });
      const heard = { websocket: [], polling: [] };
      for (const [transport, events] of Object.entries(heard)) {
        const socket = io(relay.url, { auth: { token }, transports: [transport], forceNew: true });
        test.after(() => socket.close());
        socket.on('device:revoked', () => events.push('revoked')).on('disconnect', (why) => events.push(why));
        await until(() => socket.connected);
      }
      const stubborn = await RawSocket.join(relay, { token });

      await revoke(relay, deviceId, kept.token);
      stubborn.send(eventPacket('command:stop', { commandId: 'late' }), joinPacket({ token }));
      assert.equal(JSON.parse(await stubborn.frame('44')).data.code, 'not_paired');
      assert.deepEqual(stubborn.frames.slice(-3, -1), ['42["device:revoked",{}]', '41']);
      for (const events of Object.values(heard)) {
        await until(() => events.length === 2);
        assert.deepEqual(events, ['revoked', 'io server disconnect']);
      }
      assert.equal((await bystander.command('stop')).ok, false);

      await relay.stop('SIGKILL');
      await relay.start();
      assert.deepEqual(refusal(await listDevices(relay, token)), [401, 'not_paired']);
      assert.deepEqual(
        (await listDevices(relay, kept.token)).json.map(({ name }) => name),
        ['Kept'],
      );
    });
  }

  it('keeps a pairing made just before kill -9', async (test) => {
    const relay = await startLoneRelay(test);
    const { token } = await relay.pair();
    await relay.stop('SIGKILL');
    await relay.start();
    await connectClient(test, relay, { token });
  });

  it('keeps the token out of files, logs and cookies', async (test) => {
    const relay = await startLoneRelay(test, { LOG_LEVEL: 'debug' });
    const paired = await redeem(relay, (await relay.newCode()).code);
    const { token } = paired.json;
    await (await connectClient(test, relay, { token })).command('stop');
    const answers = [
      await listDevices(relay, token),
      await request(relay, '/'),
      await request(relay, POLLING),
    ];
    for (const { headers } of [paired, ...answers]) {
      assert.equal(headers['set-cookie'], undefined);
      assert.equal(headers['access-control-allow-origin'], undefined);
    }
    assert.deepEqual(Object.keys(answers[0].json[0]).sort(), ['id', 'lastSeen', 'name']);
    assert.ok(!(await relay.cli('status', '--json')).stdout.includes(token));

    // Killed, so that the database's journal is still there to look at.
    await relay.stop('SIGKILL');
    assert.ok(!relay.output.includes(token));
    for (const path of dataPaths(relay).filter((one) => statSync(one).isFile())) {
      const bytes = readFileSync(path);
      for (const encoding of ['utf8', 'utf16le', 'base64url'])
        assert.ok(!bytes.includes(Buffer.from(token, encoding)), path);
    }
  });

  it('keeps DATA_DIR and all in it from other users', NEEDS_MODES, async (test) => {
    const relay = await startLoneRelay(test);
    await relay.pair();
    assert.deepEqual(
      dataPaths(relay).filter((path) => statSync(path).mode & 0o077),
      [],
    );
  });
});
