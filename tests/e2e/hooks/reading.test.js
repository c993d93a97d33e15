import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { DECOY_SECRET } from '../../fakes/cursor/database.js';
import { assertPrompts, integrate, openHookedScene } from '../support/hooked-scene.js';
import { until } from '../support/until.js';
import { qtPath } from '../support/system.js';

const lineOf = (element) =>
  element.type === 'tool'
    ? [
        element.action,
        element.details || element.filename?.split('/').at(-1),
        element.outcome,
        element.summaryText,
      ]
        .filter(Boolean)
        .join(' | ')
    : `${element.type}: ${(element.text ?? element.command).trim()}`;

/** Resolves once the client shows exactly these lines. */
const shows = (client, lines) =>
  until(
    () => client.state && JSON.stringify(client.state.messages.map(lineOf)) === JSON.stringify(lines),
    () => JSON.stringify(client.state?.messages.map(lineOf), null, 1),
  );

const earlier = [{ prompt: 'Go on', steps: [{ shell: 'ls', output: 'cart.js' }, { say: 'One file.' }] }];

describe('reading chats through hooks', () => {
  it('shows a turn as it happens, with its results, edits and status', async (test) => {
    const { client, startChat, status, cursor } = await openHookedScene(test);
    const chat = await startChat('Fix the <b>cart</b>', { window: 'agents' });
    await status(chat, 'generating');
    await chat.say('Running the **tests**.');
    await shows(client, ['human: Fix the <b>cart</b>', 'assistant: Running the tests.']);

    await chat.shell('npm test', { output: '1 failed', exitCode: 1 });
    await chat.read('cart.js');
    await chat.edit('cart.js', { oldText: 'a\nb\nc\n', newText: 'a\nB\nc\n' });
    await chat.shell('npm test', { output: '4 passed' });
    await chat.finish('All pass.');
    const listed = await status(chat, 'idle');
    await client.waitFor(({ messages }) => messages.length === 7);
    const lines = client.state.messages.map(lineOf);
    assert.match(lines[2], /^Shell \| npm test \| failed \| .*1 failed/s);
    assert.match(lines[3], /^Read \| .*cart\.js$/);
    assert.deepEqual(lines.slice(4), [
      'Edit | cart.js | ran',
      'Shell | npm test | ran | 4 passed',
      'assistant: All pass.',
    ]);
    const edit = client.state.messages[4];
    assert.deepEqual([edit.additions, edit.deletions, edit.diffBlock.code], [1, 1, ' a\n-b\n+B\n c\n']);
    assert.equal(listed.project, 'shop');
    assert.equal(client.state.connected, true);
    await client.waitFor(({ chats }) => chats[0].title === 'Cart');

    const calls = cursor.record.filter(({ type }) => type === 'hook').map(({ event }) => event);
    assert.deepEqual(calls.slice(0, 8), [
      'beforeSubmitPrompt',
      ...['beforeShellExecution', 'postToolUseFailure'],
      ...['preToolUse', 'afterFileEdit'],
      ...['beforeShellExecution', 'postToolUse'],
      'afterAgentResponse',
    ]);
  });

  for (const options of [{}, { transcripts: 'none' }, { transcripts: 'no-tools', layout: 'old' }]) {
    it(`keeps repeated prompts apart, and has the chat after a restart: ${JSON.stringify(options)}`, async (test) => {
      const { client, relay, cursor, startChat, status } = await openHookedScene(test, options);
      const chat = await startChat('Go on', { history: earlier });
      await chat.shell('ls', { output: 'cart.js tax.js' });
      await chat.finish('Two files.');
      await status(chat, 'idle');
      await cursor.flushDatabase();
      await chat.prompt('Go on');
      await chat.finish('Two files.');
      const lines = [
        ...['human: Go on', 'Shell | ls | ran | cart.js', 'assistant: One file.'],
        ...['human: Go on', 'Shell | ls | ran | cart.js tax.js', 'assistant: Two files.'],
        ...['human: Go on', 'assistant: Two files.'],
      ];
      await cursor.flushDatabase();
      await client.command('switch_window', { chatId: chat.id });
      await shows(client, lines);
      const ids = client.state.messages.map(({ id }) => id);

      await relay.stop('SIGKILL');
      await until(() => !client.state);
      await relay.start();
      await status(chat, 'idle');
      await client.command('switch_window', { chatId: chat.id });
      await shows(client, lines);
      assert.deepEqual(
        client.state.messages.map(({ id }) => id),
        ids,
      );
      assert.ok(!JSON.stringify(client.events).includes(DECOY_SECRET));
    });
  }

  for (const transcripts of ['full', 'none']) {
    it(`lists a recent chat that no hook has told of, and pages back through it: ${transcripts}`, async (test) => {
      const history = Array.from({ length: 150 }, (_, turn) => ({
        prompt: `Step ${turn}`,
        steps: [{ say: `Did ${turn}` }],
      }));
      const prepare = async ({ cursor, folder }) => {
        cursor.openChat({ id: 'long', title: 'Long', folder, history });
        cursor.openChat({
          id: 'old',
          title: 'Old',
          folder,
          history: earlier,
          updatedAt: Date.now() - 30 * 86_400_000,
        });
        await cursor.flushDatabase();
      };
      const { client } = await openHookedScene(test, { prepare, transcripts });
      await client.waitFor(({ chats }) => chats.length > 0);
      assert.deepEqual(
        client.state.chats.map(({ title, project }) => [title, project]),
        [['Long', 'shop']],
      );
      await client.command('switch_window', { chatId: 'long' });
      await client.waitFor(({ messages }) => messages.length === 100);
      for (const count of [200, 300]) {
        assert.equal((await client.command('load_older', { chatId: 'long' })).ok, true);
        await client.waitFor(({ messages }) => messages.length === count);
      }
      assert.equal(client.state.messages[0].text, 'Step 0');
      assert.equal((await client.command('load_older', { chatId: 'long' })).code, 'nothing_older');
    });
  }

  it('goes on with a turn that began before our start', async (test) => {
    let chat;
    const prepare = async ({ cursor, folder }) => {
      chat = cursor.openChat({ title: 'Cart', folder });
      await chat.prompt('Test it');
      await chat.shell('npm test', { output: 'first' });
      await chat.say('Once more.');
      await cursor.flushDatabase();
    };
    const { client, status } = await openHookedScene(test, { prepare });
    await chat.shell('npm test', { output: 'second' });
    await status(chat, 'generating');
    await client.command('switch_window', { chatId: chat.id });
    await shows(client, [
      'human: Test it',
      'Shell | npm test | ran | first',
      'assistant: Once more.',
      'Shell | npm test | ran | second',
    ]);
  });

  it('is never idle while a prompt at the desk replaces a turn', async (test) => {
    const { client, startChat, status, cursor } = await openHookedScene(test, { env: { DEBOUNCE_MS: '0' } });
    const chat = await startChat();
    await status(chat, 'generating');
    await chat.prompt('No, the tax', { lateStop: true });
    await until(() => cursor.record.some(({ event }) => event === 'stop'));
    await chat.say('On it.');
    await client.waitFor(({ messages }) => messages.at(-1).text?.includes('On it.'));
    assert.equal(client.state.agentStatus, 'generating');
    assert.deepEqual(cursor.hooks(), []);
  });

  it('shows an error with Continue, and says unknown once Cursor has died in a turn', async (test) => {
    const { client, cursor, startChat, status } = await openHookedScene(test);
    const chat = await startChat();
    await chat.finish('', { status: 'error' });
    await status(chat, 'error');
    const [failure] = await client.waitFor(({ inbox }) => inbox.length > 0 && inbox);
    assert.equal(
      (await client.command('click_action', { selectorPath: failure.actions[0].selectorPath })).ok,
      true,
    );
    await assertPrompts(chat, ['Fix the cart', 'Continue']);

    await cursor.kill();
    await client.waitFor(({ connected }) => !connected);
    assert.equal((await status(chat, 'unknown')).health.state, 'disconnected');
    await cursor.restart();
    await client.waitFor(({ connected, chats }) => connected && chats[0].health.state === 'stale');
    assert.equal(client.state.chats[0].status, 'unknown');
  });

  it("takes a chat's worktree for its folder", async (test) => {
    const { relay, cursor, client, startChat } = await openHookedScene(test, { databaseDelayMs: 60_000 });
    const worktree = join(relay.folder, 'trees', 'k3x');
    mkdirSync(worktree, { recursive: true });
    execFileSync('sh', ['-c', 'git init -q && touch new.js'], { cwd: worktree });
    const chat = await startChat('Clean up', { worktree });
    await chat.edit('new.js', { oldText: '', newText: 'x' });
    assert.equal((await client.command('list_changes', { chatId: chat.id, base: 'head' })).code, 'no_folder');
    await cursor.flushDatabase();
    await client.waitFor(({ chats }) => chats[0].title === 'Cart');
    assert.equal(client.state.chats[0].project, 'shop');
    const { data } = await client.command('list_changes', { chatId: chat.id, base: 'head' });
    assert.deepEqual(
      data.files.map(({ path }) => path),
      ['new.js'],
    );
    assert.equal((await client.command('list_changes', { chatId: chat.id, base: 'turn' })).code, 'no_turn');
    assert.equal(await chat.shell(`rm -rf ${qtPath(worktree)}`), 'denied');
  });

  it('lets go of its chats and hooks when the hooks are removed', async (test) => {
    const { client, relay, cursor, startChat, heldHook } = await openHookedScene(test);
    const chat = await startChat();
    await chat.finish('Done.');
    await heldHook(chat, 'stop');
    await integrate(relay, '--user', '--remove');
    await client.waitFor(({ connected, chats }) => !connected && chats.length === 0);
    await until(() => cursor.hooks().length === 0);
  });
});
