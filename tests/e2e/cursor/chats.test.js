// Several chats in one window, and what Cursor keeps of them on disk.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { DECOY_SECRET, writeCursorDatabase } from '../../fakes/cursor/database.js';
import { isScriptCall } from '../support/cdp-tap.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';
import { controlsClicked, element, handle, press, succeed } from './widgets/helpers.js';

const texts = (state) => state.messages.map((message) => message.text ?? message.details);

function databasePath(test) {
  const folder = mkdtempSync(join(tmpdir(), 'cursor-db-'));
  test.after(() => rmSync(folder, { recursive: true }));
  return join(folder, 'state.vscdb');
}

describe('chats', () => {
  const openScene = useScenes();

  it('keeps two chats that are on screen at once apart', async (test) => {
    const { win, client } = await openScene(test);
    const beside = await win.openChatAsEditorTab({ title: 'Beside' });
    await win.askToRun('make', { toolCallId: 'tool_1' });
    await win.askToRun('make', { toolCallId: 'tool_1', chatId: beside });
    const theirs = await client.waitFor(
      ({ inbox }) => inbox.length === 2 && inbox.find(({ chatId }) => chatId === beside),
    );
    await press(client, handle(theirs, 'approve'));
    await client.done(client.emit('send_message', { text: 'Hello', chatId: beside }));
    assert.deepEqual(
      [...(await win.clicks()), ...(await win.prompts())].map(({ chatId }) => chatId),
      [beside, beside],
    );
    assert.deepEqual(client.state.chats.map(({ title }) => title).sort(), ['Beside', 'New Chat']);
  });

  it("lists a third window's request once, and moves nothing", async (test) => {
    const { client, openWindow } = await openScene(test);
    await openWindow({ project: 'blog' });
    const third = await openWindow({ project: 'docs', kind: 'agents' });
    const focus = () => third.evaluate(() => document.activeElement.outerHTML);
    const before = await focus();
    await third.askToRun('make');
    await client.request('make');
    assert.deepEqual([client.state.inbox.length, await focus(), await third.clicks()], [1, before, []]);
  });

  it('refuses to guess between two tabs with one title and no id', async (test) => {
    const { win, client } = await openScene(test, { generation: 'G1' });
    for (let twins = 0; twins < 2; twins++) await win.addChat({ title: 'Fix tests' });
    const tabs = await client.waitFor(({ chatTabs }) => chatTabs.length === 3 && chatTabs);
    assert.equal((await client.command('switch_tab', { tabTitle: 'Fix tests' })).code, 'ambiguous');
    const { selectorPath } = tabs.find(({ isActive }) => !isActive);
    assert.equal((await client.command('click_action', { selectorPath })).code, 'ambiguous');
    assert.deepEqual(await win.clicks(), []);
  });

  it('opens each of four chats, although their titles wrap', async (test) => {
    const { win, client } = await openScene(test, { generation: 'G2' });
    const titles = ['Fix the total of the cart', 'Write the release notes', 'Make the search quicker'];
    for (const title of titles) await win.addChat({ title });
    await client.waitFor(({ chatTabs }) => chatTabs.length === 4);
    for (const tabTitle of [...titles, 'New Chat']) await succeed(client, 'switch_tab', { tabTitle });
  });

  it('reveals a waiting chat by itself, but not while someone is at the desk', async (test) => {
    const { win, client } = await openScene(test, { env: { AUTO_REVEAL_AFTER_S: '3' } });
    const other = await win.addChat({ title: 'Deploy' });
    await win.askToRun('make deploy', { chatId: other });
    const atDeskUntil = Date.now() + 4500;
    await until(async () => {
      await win.typeAtDesk('x', { into: 'editor' });
      return Date.now() > atDeskUntil;
    });
    assert.deepEqual([await win.activeChat(), client.state.inbox[0].kind], [win.chatId, 'attention']);
    await client.request('make deploy');
    assert.deepEqual(await controlsClicked(win), ['tab']);
  });

  it('does not undo a switch made from the phone', async (test) => {
    const { win, client, tap } = await openScene(test, { tapped: true, env: { AUTO_REVEAL_AFTER_S: '6' } });
    const other = await win.addChat({ title: 'Other' });
    const first = await win.askToRun('first', { chatId: other });
    await client.request('first');
    await succeed(client, 'switch_tab', { chatId: win.chatId });
    await win.resolveCard(first, 'skip');
    await win.askToRun('second', { chatId: other });
    // Waiting chats are looked for once in every two polls.
    for (let polls = 0; polls < 4; polls++) (await tap.hold(isScriptCall('reconcile')))();
    assert.equal(await win.activeChat(), win.chatId);
    await client.request('second');
  });

  it('does not pull the user back to a chat whose prompt waits behind a draft', async (test) => {
    const { win, client, tap } = await openScene(test, { tapped: true });
    const other = await win.addChat({ title: 'Other' });
    await win.setDraft('Mine');
    const { commandId } = await client.command('send_message', { text: 'Hello' });
    await win.switchChat(other);
    await client.waitFor((state) => state.activeChatId === other);
    // The prompt is tried as often as the window is polled.
    for (let polls = 0; polls < 4; polls++) (await tap.hold(isScriptCall('reconcile')))();
    assert.deepEqual(await win.clicks(), []);

    await succeed(client, 'approve', { selectorPath: handle(client.state.inbox[0], 'approve') });
    await client.done(commandId);
    assert.deepEqual(
      (await win.prompts()).map(({ chatId }) => chatId),
      [win.chatId],
    );
  });

  it('scrolls to the end before a prompt, so that an old row with its words proves nothing', async (test) => {
    const prepare = async (win) => {
      await win.addRows(
        Array.from({ length: 60 }, (_, n) => ({
          kind: n === 58 ? 'human' : 'assistant',
          text: n === 58 ? 'Go' : `Row ${n}`,
        })),
      );
      await win.scrollTo('top');
      await win.configure({ swallowEnter: true });
    };
    const { client } = await openScene(test, { prepare });
    assert.equal((await client.command('send_message', { text: 'Go' })).code, 'not_confirmed');
    assert.equal(texts(client.state).at(-1), 'Row 59');
  });

  it("takes older history and unmounted chats from Cursor's database, and says so", async (test) => {
    const path = databasePath(test);
    const { win, client } = await openScene(test, { env: { CURSOR_DB_PATH: path } });
    const other = await win.addChat({ title: 'Other' });
    await win.addAssistant('On screen', { id: 'b3' });
    await writeCursorDatabase(path, [
      {
        id: win.chatId,
        title: 'Mine',
        messages: [
          { id: 'b1', kind: 'human', text: 'Long ago' },
          { id: 'b2', kind: 'tool', command: 'ctest' },
          { id: 'b3', kind: 'assistant', text: 'On screen' },
        ],
      },
      {
        id: other,
        title: 'Other',
        messages: [{ id: 'c1', kind: 'assistant', text: '**Hi** <script>x</script>\n\n```js\na < b\n```' }],
      },
    ]);
    await element(client, ({ id }) => id === 'b3');
    await succeed(client, 'load_older');
    await client.waitFor((state) => texts(state).join() === 'Long ago,ctest,On screen');
    assert.deepEqual(
      client.state.messages.map(({ origin }) => origin),
      ['database', 'database', undefined],
    );
    assert.equal((await client.command('load_older')).code, 'nothing_older');

    await client.waitFor(({ chats }) => chats.length === 2);
    await succeed(client, 'switch_window', { chatId: other });
    const stored = await element(client, ({ id }) => id === 'c1');
    assert.deepEqual([stored.text, stored.codeBlocks[0].code], ['Hi <script>x</script>\n', 'a < b']);
    assert.match(client.state.health.detail, /database, which can be late/);
    assert.deepEqual(await win.clicks(), []);
    assert.ok(!JSON.stringify(client.events).includes(DECOY_SECRET));
  });

  for (const generation of ['G1', 'G4']) {
    it(`${generation}: gives the whole plan from its file, and no other file`, async (test) => {
      const { win, client, relay } = await openScene(test, { generation });
      const plans = join(relay.folder, '.cursor', 'plans');
      mkdirSync(plans, { recursive: true });
      writeFileSync(
        join(plans, 'cache_feeds_0a1b2c3d.plan.md'),
        '---\nname: Cache feeds\ntodos:\n  - content: Write\n    status: pending\n---\n# Steps\n\nAll of it.',
      );
      writeFileSync(join(relay.folder, 'secret.plan.md'), '# Secret');
      const planId = await win.addPlan({
        title: 'Cache feeds',
        description: 'Short.',
        todos: [],
        filename: 'cache_feeds_0a1b2c3d.plan.md',
      });
      const hostileId = await win.addPlan({
        title: '../../secret',
        description: '',
        todos: [],
        filename: '../../secret.plan.md',
      });
      await element(client, ({ id }) => id === hostileId);

      const plan = await succeed(client, 'get_plan', { planId });
      assert.match(plan.html, /Steps<\/h1>.*All of it/s);
      assert.deepEqual(plan.todos, [{ text: 'Write', status: 'pending' }]);
      assert.equal((await client.command('get_plan', { planId: hostileId })).ok, false);
      await press(client, handle(await element(client, ({ id }) => id === planId), 'view_plan'));
    });
  }

  it("picks a plan's model, and leaves the chat's alone", async (test) => {
    const { win, client } = await openScene(test, { generation: 'G1' });
    const planId = await win.addPlan({
      title: 'Cache',
      description: 'Short.',
      todos: [],
      model: 'Model 5.5',
    });
    await element(client, ({ model }) => model === 'Model 5.5');
    await succeed(client, 'set_model', { planId, modelId: 'Model 5' });
    const { model, openMenus } = await win.selection();
    assert.deepEqual([await win.planModel(planId), model, openMenus], ['Model 5', 'Auto', 0]);
  });
});
