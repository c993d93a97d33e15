import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { hookPayload, shellPayload } from '../support/hook.js';
import { assertPrompts, integrate, openHookedScene } from '../support/hooked-scene.js';
import { runCli } from '../support/relay.js';
import { until } from '../support/until.js';

const RISKY = 'git push --force';

const cardFor = (client, command) =>
  client.waitFor(({ inbox }) => inbox.find((item) => item.kind === 'attention' && item.command === command));

async function tap(client, command, type) {
  const { handles } = await client.request(command);
  return client.command(type, { selectorPath: handles[type] });
}

function setTimeoutOf(relay, event, seconds) {
  const path = join(relay.env.HOME, '.cursor', 'hooks.json');
  const file = JSON.parse(readFileSync(path, 'utf8'));
  file.hooks[event][0].timeout = seconds;
  writeFileSync(path, JSON.stringify(file));
}

describe('approving through hooks', () => {
  it('does the main job in five chats at once: alert, approve, skip, and two prompts each', async (test) => {
    const onPrompt = async (chat, text) => {
      const result = await chat.shell(`${RISKY} origin ${chat.id}-${chat.prompts.length}`);
      await chat.finish(`${text}: ${result}`);
    };
    const { client, cursor, folder, status } = await openHookedScene(test, {
      onPrompt,
      auth: { alerts: true },
    });
    const chats = ['a', 'b', 'c', 'd', 'e'].map((id, at) =>
      cursor.openChat({ id, title: `Chat ${id}`, folder, window: at % 2 ? 'agents' : 'editor' }),
    );
    await Promise.all(chats.map((chat) => chat.prompt('First')));
    await client.waitFor(({ inbox }) => inbox.length === 5);
    await until(() => client.events.some(({ name }) => name === 'alert:raised'));
    const answers = ['approve', 'reject', 'approve'];
    await Promise.all(
      chats.map(async (chat) => {
        for (const [at, type] of answers.entries()) {
          if (at > 0)
            await client.done(client.emit('send_message', { chatId: chat.id, text: `Prompt ${at}` }));
          assert.equal((await tap(client, `${RISKY} origin ${chat.id}-${at + 1}`, type)).ok, true);
          await status(chat, 'idle');
        }
        assert.deepEqual(chat.prompts, ['First', 'Prompt 1', 'Prompt 2']);
        assert.deepEqual(
          cursor.record
            .filter(({ chatId, command }) => chatId === chat.id && command)
            .map(({ type }) => type),
          ['ran', 'denied', 'ran'],
        );
      }),
    );
  });

  it('passes the harmless, denies the blocked, and shows a skipped command as skipped', async (test) => {
    const { client, startChat } = await openHookedScene(test);
    const chat = await startChat();
    assert.equal(await chat.shell('npm test'), 'ran');
    assert.equal(await chat.shell('rm -rf ~'), 'denied');
    const running = chat.shell(RISKY);
    const request = await client.request(RISKY);
    assert.deepEqual([request.risk.level, request.warning], ['ask', undefined]);
    assert.equal((await client.command('reject', { selectorPath: request.handles.reject })).ok, true);
    assert.equal(await running, 'denied');
    assert.equal((await client.command('approve', { selectorPath: request.handles.approve })).code, 'stale');
    await client.waitFor(
      ({ messages }) =>
        messages
          .slice(1)
          .map(({ outcome }) => outcome)
          .join() === 'ran,skipped,skipped',
    );
  });

  for (const cardLog of ['renderer', 'agent-host']) {
    it(`warns that Cursor may ask again, and announces its card: ${cardLog}`, async (test) => {
      const { client, startChat, status } = await openHookedScene(test, { runMode: 'allowlist', cardLog });
      const chat = await startChat();
      const running = chat.shell(RISKY);
      assert.match((await client.request(RISKY)).warning, /may ask again/);
      assert.equal((await tap(client, RISKY, 'approve')).ok, true);
      const card = await cardFor(client, RISKY);
      assert.match(card.description, /Answer this at the desk/);
      assert.deepEqual([card.actions, client.state.inbox.length], [[], 1]);
      assert.notEqual(client.state.messages.at(-1).status, 'loading');
      chat.answerCard('skip');
      assert.equal(await running, 'skipped');
      await status(chat, 'generating');

      const next = chat.shell('npm test');
      await cardFor(client, 'npm test');
      chat.answerCard('run');
      assert.equal(await next, 'ran');
      await client.waitFor(({ inbox }) => inbox.length === 0);
    });
  }

  it('asks at the desk when the user is there, has paused us, or has no device', async (test) => {
    for (const change of ['AWAY=off', 'REMOTE_PAUSED=true', 'revoke']) {
      const env = change === 'revoke' ? {} : Object.fromEntries([change.split('=')]);
      const { relay, deviceId, cursor, folder } = await openHookedScene(test, { env });
      if (change === 'revoke') await relay.cli('devices', 'revoke', deviceId);
      const chat = cursor.openChat({ folder });
      await chat.prompt('Publish');
      const running = chat.shell(RISKY);
      await until(() => chat.card);
      chat.answerCard('run');
      assert.equal(await running, 'ran', change);
    }
  });

  it('hands a held command to the desk when the last device goes, and before its time-out', async (test) => {
    const { client, relay, deviceId, startChat } = await openHookedScene(test);
    const chat = await startChat();
    setTimeoutOf(relay, 'beforeShellExecution', 6);
    chat.shell(RISKY);
    const { handles } = await client.request(RISKY);
    await cardFor(client, RISKY);
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).code, 'stale');
    await until(() => chat.card);
    chat.answerCard('skip');

    setTimeoutOf(relay, 'beforeShellExecution', 3600);
    await client.waitFor(({ inbox }) => inbox.length === 0);
    chat.shell(`${RISKY} origin`);
    await client.request(`${RISKY} origin`);
    await relay.cli('devices', 'revoke', deviceId);
    await until(() => chat.card?.command === `${RISKY} origin`);
  });

  it('keeps a held command and its handle through our restart', async (test) => {
    const { client, relay, startChat } = await openHookedScene(test);
    const chat = await startChat();
    const running = chat.shell(RISKY);
    const { handles } = await client.request(RISKY);
    await relay.stop('SIGKILL');
    await until(() => !client.state);
    await relay.start();
    await client.request(RISKY);
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).ok, true);
    assert.equal(await running, 'ran');
    const { events } = (await client.command('list_activity')).data;
    assert.equal(events.filter(({ kind }) => kind === 'command').length, 1);
  });

  it('ends every held hook within 30 s of our going or hanging, and never by allowing', async (test) => {
    await Promise.all(
      ['SIGKILL', 'SIGSTOP'].map(async (signal) => {
        const { client, relay, cursor, startChat, heldHook, status } = await openHookedScene(test);
        const [idle, asking] = [await startChat(), await startChat()];
        await idle.finish('Done.');
        await status(idle, 'idle');
        await heldHook(idle, 'stop');
        asking.shell(RISKY);
        await client.request(RISKY);
        if (signal === 'SIGKILL') await relay.stop(signal);
        else process.kill(relay.pid, signal);
        await until(() => asking.card && cursor.hooks().length === 0, undefined, 30_000);
        asking.answerCard('skip');
        await asking.finish('Skipped.');
        await until(() => cursor.hooks().length === 0, undefined, 10_000);
        await relay.stop('SIGKILL');
      }),
    );
  });

  it('withdraws a held command when the turn is stopped at the desk', async (test) => {
    const { client, cursor, startChat, status } = await openHookedScene(test);
    const chat = await startChat();
    chat.shell(RISKY);
    await client.request(RISKY);
    await chat.abort();
    await status(chat, 'idle');
    await until(() => cursor.hooks().every(({ event }) => event === 'stop'));
    assert.deepEqual(client.state.inbox, []);
  });

  for (const subagent of [false, true]) {
    it(`drops a held command whose turn was aborted while we restarted; a subagent's: ${subagent}`, async (test) => {
      const { client, relay, cursor, startChat, status } = await openHookedScene(test);
      const chat = await startChat();
      chat.shell(RISKY, { subagent });
      await client.request(RISKY);
      await relay.stop('SIGKILL');
      await until(() => !client.state);
      await chat.abort();
      await until(() => cursor.record.some(({ event }) => event === 'stop'));
      await relay.start();
      await until(() => cursor.hooks().length === 0);
      await status(chat, 'idle');
    });
  }

  it('with HOOK_ASKS=all asks about all that no rule allows, for a subagent too', async (test) => {
    const { client, relay, token, startChat } = await openHookedScene(test, { env: { HOOK_ASKS: 'all' } });
    const chat = await startChat();
    assert.equal(
      (await relay.api(token, 'POST', '/api/guard', { chatId: chat.id, autoApprove: true })).status,
      200,
    );
    const first = chat.shell('npm test');
    const { handles } = await client.request('npm test', 'always');
    assert.equal((await client.command('click_action', { selectorPath: handles.always })).ok, true);
    assert.deepEqual([await first, await chat.shell('npm test')], ['ran', 'ran']);

    const third = chat.shell('ls', { subagent: true });
    assert.equal((await client.request('ls')).chatId, chat.id);
    await tap(client, 'ls', 'reject');
    assert.equal(await third, 'denied');
    assert.equal(client.state.chats.length, 1);
  });

  it("does nothing twice beside a project's hooks", async (test) => {
    const { client, relay, folder, startChat, status } = await openHookedScene(test);
    await integrate(relay, folder);
    const chat = await startChat();
    const running = chat.shell(RISKY);
    assert.equal((await tap(client, RISKY, 'approve')).ok, true);
    assert.equal(await running, 'ran');
    await chat.finish('Pushed.');
    await status(chat, 'idle');
    await client.done(client.emit('send_message', { chatId: chat.id, text: 'Next' }));
    await assertPrompts(chat, ['Fix the cart', 'Next']);
    const { events } = (await client.command('list_activity')).data;
    assert.equal(events.filter(({ kind }) => kind === 'command').length, 1);
  });

  it("guards Cursor's command-line agent, but never holds it", async (test) => {
    const { client, relay } = await openHookedScene(test);
    const call = async (payload) => {
      const input = JSON.stringify({ ...payload, cursor_version: '2026.10.01-e373342' });
      const { HOME, DATA_DIR } = relay.env;
      return JSON.parse((await runCli(['hook', '--user'], { env: { HOME, DATA_DIR }, input })).stdout);
    };
    assert.equal((await call(shellPayload(RISKY))).permission, 'ask');
    assert.deepEqual(await call(hookPayload('stop', { status: 'completed' })), {});
    await client.command('ping');
    assert.deepEqual(client.state.chats, []);
  });

  it("keeps a subagent's card when its chat's own is answered, and drops it when the subagent goes on", async (test) => {
    const { client, startChat } = await openHookedScene(test, { env: { AWAY: 'off' } });
    const chat = await startChat();
    const own = chat.shell(RISKY);
    await until(() => chat.card);
    const delegated = chat.shell('git reset --hard', { subagent: true });
    await client.waitFor(({ inbox }) => inbox.length === 2);
    chat.answerCard('run');
    await own;
    await client.waitFor(({ inbox }) => inbox.map(({ command }) => command).join() === 'git reset --hard');
    await until(() => chat.card);
    chat.answerCard('skip');
    await delegated;
    await client.waitFor(({ inbox }) => inbox.length === 0);
  });

  it("shows no card in the turn that replaces a held command's", async (test) => {
    const { client, cursor, startChat, status } = await openHookedScene(test);
    const chat = await startChat();
    chat.shell(RISKY);
    await client.request(RISKY);
    await chat.prompt('Do not push', { lateStop: true });
    await until(() => cursor.hooks().length === 0);
    await chat.say('I will not.');
    await client.waitFor(({ messages }) => messages.at(-1).text?.includes('I will not.'));
    await status(chat, 'generating');
  });

  it("keeps HOOK_ASKS=all from the app's environment when the app has gone", async (test) => {
    const { relay, startChat } = await openHookedScene(test, { env: { HOOK_ASKS: 'all' } });
    const chat = await startChat();
    await relay.stop('SIGKILL');
    chat.shell('npm run deploy');
    await until(() => chat.card);
  });

  it('shows a native question with its options', async (test) => {
    const { client, startChat, status } = await openHookedScene(test);
    const chat = await startChat();
    const options = ['Postgres', 'SQLite'].map((label) => ({ id: label, label }));
    const asking = chat.ask({
      title: 'Storage',
      questions: [{ id: 'db', prompt: 'Which database?', options }],
    });
    await client.waitFor(({ inbox }) =>
      /at the desk.\nWhich database\?\n• Postgres\n• SQLite$/.test(inbox[0]?.description),
    );
    await status(chat, 'waiting_approval');
    chat.answerQuestion();
    await asking;
    await status(chat, 'generating');
  });

  it('stops a turn by denying each further step, also after our restart, and not the next turn', async (test) => {
    const { client, relay, startChat, status } = await openHookedScene(test);
    const chat = await startChat();
    const held = chat.shell(RISKY);
    await client.request(RISKY);
    assert.equal((await client.command('stop', { chatId: chat.id })).ok, true);
    assert.equal(await held, 'denied');
    await client.waitFor(({ agentActivityText }) => agentActivityText === 'Stopping at the next step');
    assert.equal(await chat.edit('a.js', { oldText: '', newText: 'x' }), 'denied');
    await relay.stop();
    await relay.start();
    assert.deepEqual([await chat.shell('ls'), await chat.mcp('search', {})], ['denied', 'denied']);
    await chat.finish('Stopped.');
    await status(chat, 'idle');
    assert.equal((await client.command('stop', { chatId: chat.id })).code, 'not_running');
    await chat.prompt('Go on');
    assert.equal(await chat.shell('ls'), 'ran');
  });
});
