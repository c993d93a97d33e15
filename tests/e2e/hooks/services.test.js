// Alerts, patrol, operators, Verify and Changes, with chats that come by hooks.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { SHOP, TEST } from '../support/agent.js';
import { useAuthority } from '../support/certificates.js';
import { openHookedScene } from '../support/hooked-scene.js';
import { withOldChats } from '../support/old-chats.js';
import { patrolOf, teamFolder } from '../support/patrol.js';
import { makeProject } from '../support/phone-project.js';
import { startPushService } from '../support/push-service.js';
import { until } from '../support/until.js';
import { projectPath } from '../support/system.js';

describe('services, by hooks', { concurrency: 2 }, () => {
  const authority = useAuthority();
  const followUps = (cursor, { id }) =>
    cursor.record.filter(
      ({ type, from, chatId }) => type === 'prompt' && from === 'follow-up' && chatId === id,
    );

  it('alerts once each for a command, the card after it, a finish, an error and a loss', async (test) => {
    const service = await startPushService(test, authority);
    const options = { env: service.env, runMode: 'allowlist', prepare: withOldChats(3) };
    const { cursor, relay, token, client, startChat, status } = await openHookedScene(test, options);
    const phone = await service.subscribeDevice(relay, token);
    const chat = await startChat();

    const running = chat.shell('git push --force');
    const held = await phone.receives(/git push --force[^]*may ask again at the desk/);
    assert.deepEqual(
      held.actions.map(({ label }) => label),
      ['Skip'],
    );
    assert.match(
      (await client.waitFor(({ pendingApprovals }) => pendingApprovals[0])).warning,
      /may ask again/,
    );
    await client.command('approve', {
      selectorPath: (await client.request('git push --force')).handles.approve,
    });
    await phone.receives(/needs you in Cursor: git push --force/);
    await chat.answerCard('run');
    await running;
    await chat.finish('Pushed.');
    await phone.receives(/Finished/);

    await chat.prompt('Again');
    await chat.finish('', { status: 'error' });
    await phone.receives(/Stopped with an error/);

    await chat.prompt('Once more');
    await status(chat, 'generating');
    await cursor.kill();
    await client.waitFor(({ connected }) => !connected);
    const lost = await phone.receives(/Lost Cursor while it was working/);
    await cursor.restart();
    await phone.receives(({ id, kind }) => id === lost.id && kind === 'withdrawal');
    assert.deepEqual(
      phone.messages.map(({ kind }) => kind).filter((kind) => kind !== 'withdrawal'),
      ['needs_you', 'needs_you', 'finished', 'failed', 'lost_cursor'],
    );
  });

  it('patrols a project that has no window, and wakes a role only once it rests', async (test) => {
    const { cursor, relay, token, client, folder, startChat } = await openHookedScene(test);
    const files = teamFolder(folder);
    const patrol = patrolOf(relay, token);
    const dev = await startChat('Hello', { title: '02-DEV' });
    assert.equal((await client.command('set_patrol', { enabled: true })).ok, true);
    const team = await patrol.when(({ roles }) => roles?.[0]?.chatId === dev.id);
    assert.deepEqual(
      team.checks.filter(({ state }) => state === 'unavailable'),
      [],
    );
    assert.equal((await patrol.post('/test')).message, '02-DEV: reached without switching.');

    files.task(1, 'PM-to-DEV');
    await patrol.shows(1, /The agent is busy/);
    await dev.finish('Ready.');
    await patrol.shows(1, /^delivered/);
    assert.deepEqual(
      followUps(cursor, dev).map(({ text }) => /you are DEV.*001-PM-to-DEV/.test(text)),
      [true],
    );
  });

  it('refuses an operator with the reason, and offers the project to the built-in agent', async (test) => {
    const { relay, token, folder, startChat } = await openHookedScene(test);
    const chat = await startChat();
    const order = { action: 'spawn', task: 'Write docs', chatId: chat.id };
    const { code, error } = await relay.api(token, 'POST', '/api/operators', order);
    assert.equal(code, 'unsupported');
    assert.match(error, /needs a new chat/);
    assert.deepEqual((await relay.api(token, 'GET', '/api/drive')).operators, []);
    assert.ok(JSON.stringify(await relay.api(token, 'GET', '/api/agent')).includes(projectPath(folder)));
  });

  it("lists a turn's changes, verifies at its finish, and sends the evidence back", async (test) => {
    const project = makeProject(test, SHOP);
    project.write({ 'notes.txt': 'From before the turn\n' });
    const { cursor, relay, token, client, startChat } = await openHookedScene(test);
    const chat = await startChat('Fix the cart', { folder: project.path });
    const changed = async () =>
      (await client.command('list_changes', { base: 'turn' })).data?.files.map(({ path }) => path);
    await relay.api(token, 'POST', '/api/verify/command', {
      chatId: chat.id,
      command: TEST,
      isAutomatic: true,
    });
    await until(changed);
    await chat.edit('cart.js', { oldText: 'sum -', newText: 'sum *' });
    assert.deepEqual(await changed(), ['cart.js']);
    await chat.finish('All tests pass.');

    const card = await client.waitFor(({ inbox }) =>
      inbox.find(({ description }) => /^FAIL/.test(description)),
    );
    const { selectorPath } = card.actions.find(({ label }) => label === 'Send to the agent');
    await client.command('click_action', { selectorPath });
    assert.match((await until(() => followUps(cursor, chat)[0])).text, /check does not pass/);
    await chat.edit('cart.js', { oldText: 'sum *', newText: 'sum +' });
    await chat.finish('Now they do.');
    const verdict = async () => (await relay.api(token, 'GET', `/api/verify?chatId=${chat.id}`)).verdict;
    await client.waitFor(({ agentStatus }) => agentStatus === 'idle');
    assert.equal(
      (await until(async () => (await verdict())?.status === 'PASS' && verdict())).isOutdated,
      false,
    );
  });
});
