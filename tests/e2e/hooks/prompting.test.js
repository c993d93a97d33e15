import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertPrompts, openHookedScene } from '../support/hooked-scene.js';
import { until } from '../support/until.js';

const send = (client, chat, text, more) => client.emit('send_message', { chatId: chat.id, text, ...more });
const queued = (client, pattern) =>
  client.waitFor(({ outbox }) =>
    outbox.find(({ state, reason }) => state === 'queued' && pattern.test(reason)),
  );
/** Resolves once the relay holds the chat's stop hook. */
const wakeable = (client) =>
  client.waitFor(
    ({ agentStatus, capabilities }) =>
      agentStatus === 'idle' && capabilities.some(({ name, state }) => name === 'type' && state === 'works'),
  );

describe('prompting through hooks', () => {
  it("keeps a busy chat's prompts for its next stops, in order and word for word", async (test) => {
    const { client, startChat } = await openHookedScene(test);
    const chat = await startChat();
    const texts = ['Añade "tests" 🙂\n\n  $(indented) \\n', 'Again', 'Again'];
    const ids = texts.map((text) => send(client, chat, text));
    await queued(client, /when the turn ends/);
    for (const [at, id] of ids.entries()) {
      assert.equal(chat.prompts.length, at + 1);
      await chat.finish('Done.');
      await client.done(id);
      await assertPrompts(chat, ['Fix the cart', ...texts.slice(0, at + 1)]);
    }
  });

  it('steers a prompt into the running turn if the user chooses, once, and not into a subagent', async (test) => {
    const { client, cursor, startChat, status } = await openHookedScene(test);
    const chat = await startChat();
    const id = send(client, chat, 'Use the staging database');
    const { steerHandle } = await queued(client, /when the turn ends/);
    await chat.shell('ls');
    assert.equal((await client.command('click_action', { selectorPath: steerHandle })).ok, true);
    await queued(client, /next command/);
    await chat.shell('ls', { subagent: true });
    const contexts = () => cursor.record.filter(({ type }) => type === 'context');
    await chat.shell('ls');
    await client.done(id);
    await chat.shell('ls');
    await chat.finish('Done.');
    await status(chat, 'idle');
    assert.deepEqual(
      contexts().map(({ text }) => text.split('\n').at(-1)),
      ['Use the staging database'],
    );
    assert.deepEqual(chat.prompts, ['Fix the cart']);
    const carrier = cursor.record.find(({ reply }) => reply?.additional_context);
    assert.equal(carrier.payload.conversation_id, chat.id);
    assert.ok(client.state.messages.some(({ action }) => action === 'Steered'));
  });

  it('keeps a waiting prompt out of the turn that a prompt at the desk begins', async (test) => {
    const { client, cursor, startChat } = await openHookedScene(test);
    const chat = await startChat();
    const id = send(client, chat, 'From afar');
    await queued(client, /when the turn ends/);
    await chat.prompt('At the desk', { lateStop: false });
    await until(() => cursor.record.some(({ event }) => event === 'stop'));
    await chat.abort();
    await client.done(id);
    await until(() => chat.prompts.length === 3);
    assert.ok(!cursor.record.some(({ type }) => type === 'queued'));
  });

  it('does not call a steered prompt delivered if its turn was aborted meanwhile', async (test) => {
    const { client, startChat } = await openHookedScene(test);
    const chat = await startChat();
    const id = send(client, chat, 'Use the staging database');
    await client.command('click_action', { selectorPath: (await queued(client, /turn ends/)).steerHandle });
    await queued(client, /next command/);
    chat.shell('ls');
    await client.waitFor(({ outbox }) => outbox[0].state === 'sending');
    await chat.abort();
    assert.equal((await client.result(id, ({ code }) => code !== 'queued')).code, 'not_confirmed');
  });

  it('holds one stop hook for each chat, up to twelve, and lets it go at any other prompt', async (test) => {
    const { client, cursor, startChat } = await openHookedScene(test);
    const chats = [];
    for (let count = 0; count < 13; count++) {
      chats.push(await startChat(`Task ${count}`));
      await chats.at(-1).finish('Done.');
      await wakeable(client);
    }
    const holders = () =>
      cursor
        .hooks()
        .map(({ chatId }) => chatId)
        .sort()
        .join();
    const idsFrom = (first) =>
      chats
        .slice(first)
        .map(({ id }) => id)
        .sort()
        .join();
    await until(() => holders() === idsFrom(1));
    await chats[1].prompt('At the desk');
    await until(() => holders() === idsFrom(2));
  });

  it('says why a chat with no hook cannot be woken, and sends after its next turn', async (test) => {
    const { client, cursor, startChat, status } = await openHookedScene(test);
    const chat = await startChat();
    await chat.finish('Done.');
    await wakeable(client);
    cursor.hooks()[0].kill();
    await client.waitFor(({ capabilities }) =>
      capabilities.some(({ name, state }) => name === 'type' && state !== 'works'),
    );
    const id = send(client, chat, 'And the tax');
    await queued(client, /must be started at the desk/);
    await chat.prompt('Hello');
    await status(chat, 'generating');
    await chat.finish('Hi.');
    await client.done(id);
    await assertPrompts(chat, ['Fix the cart', 'Hello', 'And the tax']);
  });

  it('wakes a chat through a hook from before our restart, unless the desk has prompted it meanwhile', async (test) => {
    const { client, relay, cursor, startChat, status } = await openHookedScene(test);
    const chats = [];
    for (const prompt of ['One', 'Two']) {
      chats.push(await startChat(prompt));
      await chats.at(-1).finish('Done.');
      await wakeable(client);
    }
    await relay.stop('SIGKILL');
    await until(() => !client.state);
    await chats[1].prompt('At the desk');
    await relay.start();
    await status(chats[1], 'generating');
    send(client, chats[1], 'Later');
    await client.done(send(client, chats[0], 'Wake up'));
    await queued(client, /when the turn ends/);
    await assertPrompts(chats[0], ['One', 'Wake up']);
    await assertPrompts(chats[1], ['Two', 'At the desk']);
    assert.ok(!cursor.record.some(({ type }) => type === 'queued' || type === 'aborted'));
  });

  it('hands back a prompt that Cursor never reports, and one with a picture', async (test) => {
    const { client, cursor, startChat } = await openHookedScene(test);
    const chat = await startChat();
    await chat.finish('Done.');
    await wakeable(client);
    const images = [{ name: 'a.png', mimeType: 'image/png', data: 'iVBORw0KGgo=' }];
    assert.match(
      (await client.result(send(client, chat, 'Look', { images }), ({ ok }) => !ok)).error,
      /pictures/,
    );

    // Frozen, it takes the follow-up and never prints it.
    const [hook] = cursor.hooks();
    process.kill(-hook.pid, 'SIGSTOP');
    const result = await client.result(send(client, chat, 'Lost'), ({ ok }) => !ok);
    hook.kill();
    assert.equal(result.code, 'not_confirmed');
    await client.waitFor(({ outbox }) =>
      outbox.some(({ text, state }) => text === 'Lost' && state === 'unknown'),
    );
    assert.deepEqual(chat.prompts, ['Fix the cart']);
  });
});
