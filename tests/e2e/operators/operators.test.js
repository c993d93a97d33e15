// Operators as a user directs them, over the API.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useScenes } from '../support/scene.js';
import { chatWith, promptsTo, teamOptions } from '../support/team.js';
import { until } from '../support/until.js';

describe('operators', () => {
  const openScene = useScenes();

  async function teamScene(test, options) {
    const scene = await openScene(
      test,
      await teamOptions(test, { auth: { alerts: true, drive: true }, ...options }),
    );
    const api = (...args) => scene.relay.api(scene.token, ...args);
    const direct = (action, name, more) => api('POST', '/api/operators', { action, name, ...more });
    const spawn = (task, more) => direct('spawn', '', { task, chatId: 'cart', ...more });
    const listed = async (field = 'status') =>
      (await api('GET', '/api/drive')).operators.map((one) => `${one.name} ${one[field]}`);
    const heard = (name) =>
      scene.client.events.filter((event) => event.name === name).map(({ payload }) => payload);
    return { ...scene, api, direct, spawn, listed, heard };
  }

  for (const window of [
    { generation: 'G1' },
    { generation: 'G2' },
    { generation: 'G3' },
    { kind: 'agents' },
  ]) {
    it(`spawns, switches and merges in ${JSON.stringify(window)}, with the memory`, async (test) => {
      const { win, api, direct, spawn } = await teamScene(test, window);
      await api('POST', '/api/memory', { chatId: 'cart', text: 'We use Redis.' });
      assert.equal((await spawn('Research limits', { role: 'researcher' })).message, 'Beta has started.');
      const chatId = await chatWith(win, 'Research limits');
      assert.match(
        (await promptsTo(win, chatId))[0],
        /operator Beta, a researcher.*change nothing.*We use Redis.$/s,
      );
      assert.equal(await win.activeChat(), 'cart');
      await win.addAssistant('Written while off screen.', { chatId });
      assert.equal(
        (await direct('merge', 'beta', { target: 'alpha' })).message,
        'Beta is merged into Alpha.',
      );
      assert.match((await promptsTo(win, 'cart'))[0], /Result: Written while off screen.*We use Redis.$/s);
    });
  }

  for (const window of [{ generation: 'G1' }, { generation: 'G2' }, { generation: 'G3', tabs: 'sidebar' }]) {
    it(`keeps its chats through new titles and restarts in ${JSON.stringify(window)}`, async (test) => {
      const { win, relay, client, direct, spawn } = await teamScene(test, window);
      const listedAs = (...titles) =>
        until(async () => {
          const { chats } = JSON.parse((await relay.cli('status', '--json')).stdout);
          return titles.every((title) => chats.some((chat) => chat.title === title));
        });
      async function switchTo(name, chatId) {
        const { message, error } = await direct('switch', name);
        assert.match(message ?? error, /is in the foreground/);
        assert.equal(await win.activeChat(), chatId);
      }
      for (const task of ['One', 'Two', 'Three']) await spawn(task);
      const [beta, gamma, delta] = await Promise.all(
        ['One', 'Two', 'Three'].map((task) => chatWith(win, task)),
      );
      // So far all three have one title.
      for (const [name, chatId] of Object.entries({ gamma, beta, alpha: 'cart' }))
        await switchTo(name, chatId);
      await win.renameChat(beta, 'Limits');
      await win.renameChat(gamma, 'Caching');
      await client.waitFor(({ chats }) => chats.some(({ title }) => title === 'Caching'));
      await relay.stop('SIGKILL');
      await win.renameChat(delta, 'Logging');
      await relay.start();
      await listedAs('Limits', 'Caching', 'Logging');
      for (const [name, chatId] of Object.entries({ gamma, beta, delta, alpha: 'cart' }))
        await switchTo(name, chatId);
    });
  }

  it("sends no task to another project's empty chat, and refuses a repeat", async (test) => {
    const { win, client, spawn } = await teamScene(test, { kind: 'agents' });
    await win.switchChat(await win.addChat({ id: 'theirs', title: 'Theirs', project: 'blog' }));
    await client.waitFor(({ activeChatId }) => activeChatId === 'theirs');
    await spawn('First', { commandId: 'a' });
    assert.notEqual(await chatWith(win, 'First'), 'theirs');
    assert.equal((await spawn('First', { commandId: 'a' })).status, 409);
  });

  it('takes no further step for a device that has been revoked', async (test) => {
    const { win, relay } = await teamScene(test);
    const { token, deviceId } = await relay.pair('Lost phone');
    await win.freeze();
    const spawning = relay.api(token, 'POST', '/api/operators', {
      action: 'spawn',
      task: 'One',
      chatId: 'cart',
    });
    await until(async () => (await relay.api(token, 'GET', '/api/drive')).operators.length === 2);
    await relay.cli('devices', 'revoke', deviceId);
    await win.thaw();
    assert.match((await spawning).error, /revoked/);
    assert.deepEqual(await win.prompts(), []);
  });

  it('tells of background finishes in one alert, and speaks the foreground one', async (test) => {
    const { win, client, spawn, heard } = await teamScene(test, { env: { NEWS_QUIET_S: '3' } });
    await win.configure({ busyOnPrompt: true });
    const chatIds = [(await spawn('One')).operator.chatId, (await spawn('Two')).operator.chatId];
    await Promise.all(chatIds.map((chatId) => win.setBusy(false, { chatId })));
    await until(() => heard('alert:raised').length > 0);
    assert.match(
      heard('alert:raised')[0].body,
      /^News from the background: (\w+ is no longer working.\s?){2}$/,
    );

    client.socket.emit('speech:listen', { verbosity: 'terse' });
    await win.setBusy(true);
    await client.waitFor(({ agentStatus }) => agentStatus !== 'idle');
    await win.addAssistant('The cart works. Tests pass. Much more follows.');
    await win.setBusy(false);
    await until(() => heard('speech:say').length > 0);
    assert.deepEqual(heard('speech:say'), [{ text: 'Alpha has finished. The cart works. Tests pass.' }]);
    assert.deepEqual(
      heard('alert:raised').map(({ kind }) => kind),
      ['message', 'finished'],
    );
  });
});
