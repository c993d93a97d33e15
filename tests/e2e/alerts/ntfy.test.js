// Against the real ntfy server.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { startLoneRelay } from '../support/lone-relay.js';
import { needs, startNtfy } from '../support/programs.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const topicUrlOf = (relay) =>
  until(async () => JSON.parse((await relay.cli('alerts', '--json')).stdout).ntfyUrl);

/** Resolves with the topic's events, once there are that many. */
async function eventsOf(topicUrl, count, headers) {
  let events;
  const look = async () => {
    const lines = await (await fetch(`${topicUrl}/json?poll=1`, { headers })).text();
    events = lines
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    return events.length >= count;
  };
  await until(look, () => JSON.stringify(events));
  return events;
}

describe('ntfy', needs('ntfy'), () => {
  const openScene = useScenes();

  it('names the chat, links to the request, quotes a command only if allowed, and takes the alert back', async (test) => {
    const title = 'Käse 🧀 Click: evil';
    const env = { NTFY_ENABLED: 'true', NTFY_URL: await startNtfy(test) };
    const { win, relay, client } = await openScene(test, { chat: { title }, env });
    const topicUrl = await topicUrlOf(relay);
    assert.match(topicUrl, /\/cursor-[0-9a-f]{32}$/);
    const callId = await win.askToRun('export TOKEN=1');
    const { id, chatId } = await client.request('export TOKEN=1');
    await eventsOf(topicUrl, 1);
    await win.resolveCard(callId, 'skip');
    const [asking, withdrawal] = await eventsOf(topicUrl, 2);
    assert.deepEqual(
      [asking.title, asking.message, asking.click],
      [`shop / ${title}`, 'Wants to run a command', `${relay.url}/#/inbox/${chatId}/${id}`],
    );
    assert.deepEqual([withdrawal.event, withdrawal.sequence_id], ['message_delete', asking.sequence_id]);
    assert.ok(!relay.output.includes(new URL(topicUrl).pathname), 'The topic was logged');

    await relay.stop();
    await relay.start({ NTFY_COMMANDS: 'true' });
    await win.askToRun('make');
    await until(async () =>
      (await eventsOf(topicUrl, 3)).some(({ message }) => message === 'Wants to run a command: make'),
    );
  });

  it('is quiet when a phone shows the chat, but not when only a computer does', async (test) => {
    const { win, relay, connect } = await openScene(test, {
      generation: 'G2',
      env: { NTFY_ENABLED: 'true', NTFY_COMMANDS: 'true', NTFY_URL: await startNtfy(test) },
    });
    const { socket } = await connect({ alerts: true });
    for (const isPhone of [true, false]) {
      const seen = new Promise((resolve) =>
        socket.once('alert:raised', ({ id }) => resolve(socket.emit('alert:seen', { id, isPhone }))),
      );
      await win.askToRun(`seen on a phone: ${isPhone}`);
      await seen;
    }
    assert.match((await eventsOf(await topicUrlOf(relay), 1))[0].message, /false$/);
  });

  it('is switched on from a phone, and leaves an old topic behind', async (test) => {
    const relay = await startLoneRelay(test, { NTFY_URL: await startNtfy(test) });
    const { token } = await relay.pair();
    assert.match((await relay.cli('alerts', 'new-topic')).stderr, /ntfy is off/);
    await relay.api(token, 'POST', '/api/alerts/settings', { name: 'ntfyEnabled', value: 'true' });
    const old = await topicUrlOf(relay);
    await relay.cli('alerts', 'new-topic');
    await until(async () => (await topicUrlOf(relay)) !== old);
    await relay.cli('alerts', 'test');
    assert.match(
      (await eventsOf((await relay.api(token, 'GET', '/api/alerts')).ntfy.url, 1))[0].message,
      /This is a test/,
    );
    assert.deepEqual(await eventsOf(old, 0), []);
  });

  it('leaves the topic that a revoked phone knows, also if ntfy was off then', async (test) => {
    const relay = await startLoneRelay(test, { NTFY_URL: await startNtfy(test) });
    const { token } = await relay.pair();
    const switchTo = (value) =>
      relay.api(token, 'POST', '/api/alerts/settings', { name: 'ntfyEnabled', value });
    await switchTo('true');
    for (const isOn of [true, false]) {
      const known = await topicUrlOf(relay);
      const before = (await eventsOf(known, 0)).length;
      const { deviceId } = await relay.pair();
      await switchTo(String(isOn));
      await relay.cli('devices', 'revoke', deviceId);
      if (!isOn) {
        await relay.stop();
        await relay.start();
        await switchTo('true');
      }
      const fresh = await topicUrlOf(relay);
      assert.notEqual(fresh, known);
      await relay.cli('alerts', 'test');
      assert.match((await eventsOf(fresh, 1))[0].message, /This is a test/);
      const since = (await eventsOf(known, before + 1)).slice(before);
      assert.deepEqual(
        since.map(({ message }) => message.split('.')[0]),
        ['A device was revoked, so this topic gets no more alerts'],
      );
    }
  });

  it('uses a token for a closed server, and reports a refusal', async (test) => {
    const token = `tk_${'a'.repeat(29)}`;
    const user = `dev:$2a$10$${'a'.repeat(53)}:admin`;
    const closed = `auth-file: FOLDER/users.db\nauth-default-access: deny-all\nauth-users: ["${user}"]\nauth-tokens: ["dev:${token}"]`;
    const relay = await startLoneRelay(test, {
      NTFY_ENABLED: 'true',
      NTFY_URL: await startNtfy(test, closed),
    });
    await relay.cli('alerts', 'test');
    await relay.check('ntfy', /answered 403/);
    await relay.stop();
    await relay.start({ NTFY_TOKEN: token });
    await relay.cli('alerts', 'test');
    assert.match(
      (await eventsOf(await topicUrlOf(relay), 1, { Authorization: `Bearer ${token}` }))[0].message,
      /This is a test/,
    );
  });
});
