// Operators as a user directs them, over the API.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { startModelServer } from '../support/model-server.js';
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

  it('starts each once, in turn, up to the limit', async (test) => {
    const { win, direct, spawn, listed } = await teamScene(test, { env: { OPERATOR_LIMIT: '3' } });
    const replies = await Promise.all([spawn('One', { commandId: 'a' }), spawn('One', { commandId: 'a' })]);
    assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 409]);
    const more = await Promise.all([spawn('Two', { name: 'beta' }), spawn('Two', { name: 'beta' })]);
    assert.deepEqual(more.map(({ code }) => code).sort(), ['operator_limit', undefined]);
    assert.deepEqual(await listed(), ['Alpha active', 'Beta background', 'beta2 background']);
    assert.equal(new Set((await win.prompts()).map(({ chatId }) => chatId)).size, 2);
    assert.equal((await direct('merge', 'Beta', { target: 'Beta' })).code, 'bad_request');
    assert.equal((await direct('promote', 'Beta')).code, 'bad_request');
  });

  it('uses a chat that is still empty, and sends nothing if it cannot be made readonly', async (test) => {
    const { win, spawn, listed } = await teamScene(test, { prepare: undefined });
    await spawn('First');
    assert.deepEqual([await chatWith(win, 'First'), await listed()], ['cart', ['Alpha active']]);
    await win.configure({ modes: [{ id: 'agent', label: 'Agent' }] });
    assert.match((await spawn('Second', { preset: 'readonly' })).error, /mode could not be set/);
    assert.deepEqual([(await win.prompts()).length, await listed()], [1, ['Alpha active', 'Beta failed']]);
  });

  it('keeps the readonly preset of an empty chat that it uses', async (test) => {
    const { api, spawn, listed } = await teamScene(test, { prepare: undefined });
    await api('POST', '/api/guard', { chatId: 'cart', preset: 'readonly' });
    assert.match((await spawn('First')).message, /stays readonly/);
    assert.deepEqual(await listed('preset'), ['Alpha readonly']);
  });

  it("sends no task to another project's empty chat", async (test) => {
    const { win, client, spawn } = await teamScene(test, { kind: 'agents' });
    await win.switchChat(await win.addChat({ id: 'theirs', title: 'Theirs', project: 'blog' }));
    await client.waitFor(({ activeChatId }) => activeChatId === 'theirs');
    await spawn('First');
    assert.notEqual(await chatWith(win, 'First'), 'theirs');
  });

  it('keeps an operator whose task shows late, and merges once if the summary does', async (test) => {
    const { win, direct, spawn, listed } = await teamScene(test);
    await win.configure({ rowDelayMs: 7000 });
    assert.match((await spawn('One')).message, /Beta has started. Its task has not arrived yet/);
    assert.match((await direct('merge', 'Beta', { target: 'Alpha' })).message, /is merged.*not arrived yet/);
    assert.deepEqual(await listed(), ['Alpha active', 'Beta merged']);
  });

  it('hands back what waited for a paused operator when that is merged', async (test) => {
    const { win, client, direct, spawn } = await teamScene(test);
    const { chatId } = (await spawn('One')).operator;
    await direct('pause', 'Beta');
    await client.result(client.emit('send_message', { chatId, text: 'Later' }));
    await direct('merge', 'Beta', { target: 'Alpha' });
    await client.waitFor(({ outbox }) => outbox[0]?.state === 'failed' && outbox[0].text === 'Later');
    assert.equal((await promptsTo(win, chatId)).length, 1);
  });

  it("keeps every child within its parent's preset", async (test) => {
    const { api, spawn, listed } = await teamScene(test);
    const { operator, message } = await spawn('One', { preset: 'full' });
    assert.match(message, /no more than standard/);
    await spawn('Two', { parent: 'Beta' });
    assert.match(
      (await api('POST', '/api/guard', { chatId: operator.chatId, preset: 'full' })).error,
      /its parent/,
    );
    await api('POST', '/api/guard', { chatId: 'cart', preset: 'readonly' });
    assert.deepEqual(await listed('preset'), ['Alpha readonly', 'Beta readonly', 'Gamma readonly']);
  });

  it('outlives a crash with its pause, and hands back what waited when it is dismissed', async (test) => {
    const { win, relay, client, connect, direct, spawn, listed } = await teamScene(test);
    const { chatId } = (await spawn('One')).operator;
    await spawn('Two', { parent: 'Beta' });
    await direct('pause', 'Beta');
    await client.result(client.emit('send_message', { chatId, text: 'Later' }));
    await relay.stop('SIGKILL');
    await relay.start();
    const again = await connect();
    await again.waitFor(({ outbox, activeChatId }) => activeChatId && /paused/.test(outbox[0]?.reason));
    assert.deepEqual(await listed(), ['Alpha active', 'Beta paused', 'Gamma background']);

    assert.equal((await direct('dismiss', 'Beta')).message, 'Dismissed: Beta, Gamma.');
    await again.waitFor(({ outbox }) => outbox[0].state === 'failed' && outbox[0].text === 'Later');
    assert.equal((await promptsTo(win, chatId)).length, 1);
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

  for (const [isAllowed, step, result] of [
    [false, { text: 'Short.' }, 'A long answer.'],
    [true, { text: 'Short.' }, 'Short.'],
    [true, { status: 404 }, 'A long answer.'],
  ]) {
    it(`merges "${result}" with MODEL_SUMMARIES=${isAllowed}`, async (test) => {
      const model = await startModelServer(test);
      model.script.push(step);
      const env = {
        ...model.env,
        MODEL_SUMMARIES: String(isAllowed),
        OPENAI_MODEL: 'big',
        OPENAI_ROUTING_MODEL: 'small',
      };
      const { win, direct, spawn } = await teamScene(test, { env });
      await win.addAssistant('A long answer.', { chatId: (await spawn('One')).operator.chatId });
      await direct('merge', 'Beta', { target: 'Alpha' });
      assert.ok((await promptsTo(win, 'cart'))[0].includes(`> Result: ${result}\n`));
      assert.deepEqual(
        model.requests.map((request) => request.model),
        isAllowed ? ['big'] : [],
      );
    });
  }
});
