// What docs/limits.md promises. What they cost in memory is in the benchmark.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import { connectClient, pairedRelay } from '../support/lone-relay.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';
import {
  eventPacket,
  joinPacket,
  RawPoller,
  RawSocket,
  request,
  upgradeStatus,
  WEBSOCKET,
  writeRaw,
} from '../support/wire.js';

const STRANGER_BYTES = 16_384;
const MEMBER_BYTES = 1_000_000;

describe('the guard', () => {
  it('refuses a request that is too large, or of unknown size, and goes on serving', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const client = await connectClient(test, relay, auth);
    for (const [header, status] of [
      [`X-Padding: ${'x'.repeat(17_000)}`, 431],
      [`Content-Length: ${STRANGER_BYTES + 1}`, 413],
      ['Transfer-Encoding: chunked', 411],
      ['Content-Length: -1', 400],
      ['Content-Length: 1\r\nContent-Length: 2', 400],
    ]) {
      const socket = await writeRaw(relay, `POST /api/pair HTTP/1.1\r\nHost: relay\r\n${header}\r\n\r\n`);
      await until(() => socket.closed);
      assert.match(socket.reply, new RegExp(`^HTTP/1.1 ${status} .*"error":".+\\."}$`, 's'));
    }
    const largest = JSON.stringify({ code: 'wrong' }).padEnd(STRANGER_BYTES);
    assert.equal((await request(relay, '/api/pair', { body: largest })).status, 401);
    assert.equal((await client.command('make_coffee')).code, 'unsupported');
  });

  it('takes a WebSocket message of maxPayload, but none larger, whole or in pieces', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const packet = eventPacket('command:make_coffee', { commandId: 'large' }, 1);
    const whole = await RawSocket.join(relay, auth);
    whole.send(packet.padEnd(MEMBER_BYTES));
    await whole.frame('431');
    whole.send(packet.padEnd(MEMBER_BYTES + 1));
    await whole.closed();

    const pieces = await RawSocket.join(relay, auth);
    for (const piece of [packet, '', '']) pieces.socket.send(piece.padEnd(400_000), { fin: false });
    await pieces.closed();
    await connectClient(test, relay, auth);
  });

  it('takes a large POST or message only from a session that has joined', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const packet = eventPacket('command:ping', { commandId: 'large' }, 1);
    const poller = await RawPoller.open(relay);
    const announce = async (length) => {
      const head = `POST ${poller.path} HTTP/1.1\r\nHost: relay\r\nContent-Length: ${length}\r\n\r\n`;
      const socket = await writeRaw(relay, head);
      await until(() => socket.closed);
      return socket.reply;
    };
    assert.match(await announce(STRANGER_BYTES + 1), /413 .*over 16384 bytes/s);
    await poller.post(joinPacket(auth));
    assert.match(await announce(MEMBER_BYTES + 1), /413 .*over 1000000 bytes/s);
    await poller.post(packet.padEnd(MEMBER_BYTES));
    await poller.pollFor('431');

    const upgraded = await RawSocket.open(relay, poller.upgradePath);
    upgraded.send('2probe', '5', packet.padEnd(MEMBER_BYTES));
    await upgraded.frame('431');

    const stranger = await RawSocket.open(relay);
    stranger.send(joinPacket(auth).padEnd(STRANGER_BYTES + 1));
    await stranger.closed();
    assert.equal(stranger.frames.length, 1);
  });

  it('lets a paired phone in, and keeps the others, while strangers hold every connection', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const earlier = await RawSocket.join(relay, auth);
    const flood = [];
    test.after(() => flood.forEach((socket) => socket.destroy()));
    while (flood.length < 200) flood.push(await writeRaw(relay, 'GET / HTTP/1.1\r\n'));
    await until(() => flood[0].closed);

    assert.equal((await (await connectClient(test, relay, auth)).command('ping')).ok, true);
    await earlier.settle();
  });

  it('refuses the commands of a device that sends too many, and no other', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const hasty = await connectClient(test, relay, auth);
    const other = await connectClient(test, relay, { token: (await relay.pair()).token });
    const refusal = await until(async () => {
      const sent = Array.from({ length: 500 }, (_, at) =>
        hasty.socket.emitWithAck('command:ping', { commandId: `ping ${at}` }),
      );
      return (await Promise.all(sent)).find(({ ok }) => !ok);
    });
    assert.equal(refusal.code, 'too_many_commands');
    assert.equal((await other.command('ping')).ok, true);
    await until(async () => (await hasty.command('ping', { commandId: refusal.commandId })).ok);
  });

  it('takes JSON that is 1,024 deep, and none deeper', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    const raw = await RawSocket.join(relay, auth);
    const nested = (depth) =>
      `421["command:ping",{"commandId":"deep"},${'['.repeat(depth - 1)}${']'.repeat(depth)}`;
    raw.send(nested(1024));
    await raw.frame('431');
    raw.send(nested(1025));
    await raw.closed();
  });

  it('forgets connections that have ended, however they did', async (test) => {
    const { relay, auth } = await pairedRelay(test);
    // Each way is taken more often than one address may be connected at once.
    for (let round = 0; round < 150; round++) {
      for (const end of [
        (socket) => socket.close(),
        (socket) => socket.terminate(),
        (socket) => socket.send('x'),
      ]) {
        const { socket } = await RawSocket.open(relay);
        end(socket);
        await once(socket, 'close');
      }
      assert.equal(await upgradeStatus(relay, WEBSOCKET, { Origin: 'null' }), 403);
    }
    await connectClient(test, relay, auth);
  });
});

describe('a chat', () => {
  const openScene = useScenes();

  it('goes on for others while one client does not read, which then gets the latest', async (test) => {
    const { win, relay, client, token } = await openScene(test, { auth: { deltas: true } });
    const answer = await win.addAssistant('Long. '.repeat(80_000));
    const stalled = await RawSocket.join(relay, { token });
    test.after(() => stalled.socket.terminate());
    stalled.socket.pause();
    const STEPS = 60;
    for (let step = 1; step <= STEPS; step++) {
      await win.appendText(answer, `\n\nstep${step}`);
      await client.waitFor(({ messages }) => messages.at(-1)?.text.endsWith(`step${step}`));
    }
    stalled.socket.resume();
    await until(() => stalled.frames.at(-1).includes(`step${STEPS}`));
    assert.ok(stalled.frames.length < STEPS / 2, `${stalled.frames.length} updates had been queued`);
  });

  it('gives a client that is behind its new view before the result', async (test) => {
    const { win, relay, client, token, openWindow } = await openScene(test, { auth: { deltas: true } });
    const { chatId } = await openWindow({ project: 'other' });
    await win.addAssistant('w'.repeat(600_000));
    await client.waitFor(({ messages, chats }) => messages.length > 0 && chats.length === 2);
    const poller = await RawPoller.open(relay);
    await poller.post(
      joinPacket({ token, deltas: true, chatId: win.chatId }),
      eventPacket('command:switch_window', { commandId: 'switch', chatId }),
    );
    const packets = await poller.pollFor('42["command:result"');
    const result = packets.findIndex((packet) => packet.startsWith('42["command:result"'));
    assert.ok(packets[result - 1].includes(`"activeChatId":"${chatId}"`));
  });

  it('has a huge message cut, says so, and stays usable', async (test) => {
    const { win, client } = await openScene(test, { auth: { deltas: true }, generation: 'G2' });
    const huge = `${'w'.repeat(10_000)}\n`.repeat(210);
    await win.addHuman(huge);
    await win.addAssistant(`Look:\n\n\`\`\`\n${huge}\`\`\``);
    await win.askToRun('make');
    const { handles } = await client.request('make');
    const [prompt, answer] = client.state.messages;
    for (const text of [prompt.text, answer.codeBlocks[0].code])
      assert.ok(text.length > 900_000 && text.length <= 1_000_000 && text.endsWith('…'), `${text.length}`);
    assert.match(answer.text, /^Look:.*too long to show/s);
    await client.done(client.emit('approve', { selectorPath: handles.approve }));
  });
});
