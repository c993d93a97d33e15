import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import { io } from 'socket.io-client';
import { connectClient, pairedRelay, startLoneRelay } from '../support/lone-relay.js';
import { until } from '../support/until.js';
import {
  eventPacket,
  joinPacket,
  POLLING,
  RawPoller,
  RawSocket,
  request,
  upgradeStatus,
  WEBSOCKET,
} from '../support/wire.js';

const LIMITS = { pingInterval: 25000, pingTimeout: 20000, maxPayload: 1000000 };
const engineError = ({ status, json }) => [status, json.code, json.message];
const UNKNOWN_SESSION = [400, 1, 'Session ID unknown'];

describe('Engine.IO', () => {
  it('opens a session on either transport', async (test) => {
    const relay = await startLoneRelay(test);
    const { headers, text } = await request(relay, `${POLLING}&t=abc`);
    assert.match(headers['content-type'], /^text\/plain; charset=utf-8$/i);
    assert.equal(headers['cache-control'], 'no-store');
    const polled = JSON.parse(text.replace(/^0/, ''));
    assert.deepEqual(polled, { sid: polled.sid, upgrades: ['websocket'], ...LIMITS });
    const direct = JSON.parse(await (await RawSocket.open(relay)).frame('0'));
    assert.deepEqual(direct, { sid: direct.sid, upgrades: [], ...LIMITS });
    assert.notEqual(direct.sid, polled.sid);
  });

  it('refuses a bad handshake with the usual codes', async (test) => {
    const relay = await startLoneRelay(test);
    for (const [path, expected, options] of [
      ['/socket.io/?EIO=4', [400, 0, 'Transport unknown']],
      ['/socket.io/?EIO=4&transport=pigeon', [400, 0, 'Transport unknown']],
      [`${POLLING}&sid=nobody`, UNKNOWN_SESSION],
      [`${POLLING}&sid=nobody`, UNKNOWN_SESSION, { body: '40' }],
      [POLLING, [400, 2, 'Bad handshake method'], { body: '40' }],
      ['/socket.io/?EIO=3&transport=polling', [400, 5, 'Unsupported protocol version']],
      ['/socket.io/?transport=polling', [400, 5, 'Unsupported protocol version']],
    ]) {
      assert.deepEqual(engineError(await request(relay, path, options)), expected, path);
    }
    for (const path of ['/socket.io/?EIO=3&transport=websocket', `${WEBSOCKET}&sid=nobody`, POLLING])
      assert.equal(await upgradeStatus(relay, path), 400, path);
    assert.equal(await upgradeStatus(relay, '/health'), 404);
  });

  it('holds a GET until there is data, and takes several packets in one POST', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const poller = await RawPoller.open(relay);
    const held = await poller.hold();
    assert.equal(held.reply, '');
    const posted = await poller.post(joinPacket(auth), eventPacket('command:stop', { commandId: 'é🛒' }));
    assert.equal(posted.text, 'ok');
    await until(() => held.reply.includes('\r\n\r\n40{"sid":'));
    await poller.post(eventPacket('command:stop', { commandId: 'é🛒' }, 1));
    assert.match((await poller.pollFor('431')).at(-1), /"commandId":"é🛒"/);
  });

  it('closes a session that has two GETs at once', async (test) => {
    const poller = await RawPoller.open(await startLoneRelay(test));
    const answers = await Promise.all([poller.get(), poller.get()]);
    assert.deepEqual(answers.map(({ status, text }) => (status === 200 ? text : `${status}`)).sort(), [
      '1',
      '400',
    ]);
    assert.deepEqual(engineError(await poller.get()), UNKNOWN_SESSION);
  });

  it('upgrades without losing a packet, then refuses polling and a second socket', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const poller = await RawPoller.open(relay);
    const held = await poller.hold();
    const raw = await RawSocket.open(relay, poller.upgradePath);
    raw.send('2probe');
    await raw.frame('3probe');
    await until(() => held.reply.endsWith('\r\n\r\n6'));
    await poller.post(joinPacket(auth));
    raw.send('5');
    await raw.frame('42["state:full"');
    assert.match(raw.frames[1], /^40\{"sid":"[^"]+"\}$/);

    assert.deepEqual([(await poller.get()).status, (await poller.post('3')).status], [400, 400]);
    assert.equal(await upgradeStatus(relay, poller.upgradePath), 400);
    await raw.settle();
  });

  it('goes on polling after an upgrade that fails', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const poller = await RawPoller.open(relay);
    const raw = await RawSocket.open(relay, poller.upgradePath);
    raw.send('2probe', 'nonsense');
    await raw.closed();
    await poller.post(joinPacket(auth));
    await poller.pollFor('42["state:full"');
  });

  it('survives having something to say to a client that left during a held poll', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    for (const leave of ['destroy', 'resetAndDestroy']) {
      const poller = await RawPoller.open(relay);
      await once((await poller.hold())[leave](), 'close');
      await request(relay, '/health');
      await poller.post(joinPacket(auth));
    }
    await connectClient(test, relay, auth);
  });

  it('closes a session on a malformed packet', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const binaryEvent = '451-["command:stop",{"_placeholder":true,"num":0}]';
    const malformed = [
      'abc',
      '9',
      '4',
      '4x',
      '42',
      '42{}',
      '42[]',
      '42[1]',
      '42["a"',
      '42x["a"]',
      binaryEvent,
    ];
    for (const packet of [...malformed, `42${'['.repeat(50_000)}`, Buffer.from([1, 2, 3])]) {
      const raw = await RawSocket.join(relay, auth);
      raw.send(packet);
      await raw.closed();
    }
    for (const packet of malformed) {
      const poller = await RawPoller.open(relay);
      assert.equal((await poller.post(packet)).status, 400, packet);
      assert.deepEqual(engineError(await poller.get()), UNKNOWN_SESSION, packet);
    }
  });
});

describe('Socket.IO', () => {
  it('refuses another namespace, acknowledges by id, and lets a client leave', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const raw = await RawSocket.join(relay, auth);
    raw.send(`40/admin,${JSON.stringify(auth)}`);
    assert.deepEqual(JSON.parse(await raw.frame('44/admin,')), { message: 'Invalid namespace' });

    raw.send(eventPacket('not a command', {}), eventPacket('command:stop', { commandId: 'mine' }, 0));
    const [acknowledged] = JSON.parse(await raw.frame('430'));
    assert.equal(acknowledged.commandId, 'mine');
    assert.deepEqual(JSON.parse(`[${await raw.frame('42["command:result",')}`), [acknowledged]);

    raw.send('41', eventPacket('command:stop', { commandId: 'after leaving' }));
    await raw.settle();
    assert.doesNotMatch(raw.frames.join(), /after leaving/);
  });

  for (const transport of ['websocket', 'polling']) {
    it(`serves a stock client on ${transport} only, and says what is wrong with a command`, async (test) => {
      const { relay, auth } = await pairedRelay(test);
      const socket = io(relay.url, { auth, transports: [transport], forceNew: true });
      test.after(() => socket.close());
      let state;
      socket.on('state:full', (full) => (state = full));
      await until(() => state);
      assert.deepEqual([state.connected, state.health.state], [false, 'disconnected']);
      assert.notEqual(state.agentStatus, 'idle');

      for (const [name, payload, code] of [
        ['stop', {}, 'bad_request'],
        ['stop', null, 'bad_request'],
        ['stop', { commandId: 7 }, 'bad_request'],
        ['stop', { commandId: 'x'.repeat(129) }, 'bad_request'],
        ['send_message', { commandId: 'no text' }, 'bad_request'],
        ['switch_window', { commandId: 'no window', windowId: 'gone' }, 'unknown_window'],
        ['make_coffee', { commandId: 'coffee' }, 'unsupported'],
      ]) {
        const result = await socket.timeout(20_000).emitWithAck(`command:${name}`, payload);
        assert.deepEqual([result.ok, result.code], [false, code], JSON.stringify(payload));
        assert.match(result.error, /\.$/);
      }
    });
  }

  it('serves its client script, and no file outside the page', async (test) => {
    const relay = await startLoneRelay(test);
    for (const path of ['/socket.io/socket.io.js', '/socket.io/socket.io.min.js'])
      assert.match((await request(relay, path)).text, /Socket\.IO v4/);
    for (const path of ['/../selectors.json', '/%2e%2e/selectors.json', '/data/state.sqlite'])
      assert.equal((await request(relay, '/', { path })).status, 404, path);
  });
});
