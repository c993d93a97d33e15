import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const texts = (state) => state.messages.map((message) => message.text);
const isHidden = (win) => win.evaluate(() => document.hidden);

describe('windows', () => {
  const openScene = useScenes();

  it('reads all windows at once, and gives each client its own view', async (test) => {
    const { win, client, connect, openWindow } = await openScene(test, { generation: 'G1', project: 'shop' });
    const blog = await openWindow({ generation: 'G3', project: 'blog' });
    await blog.askToRun('make');
    const request = await client.request('make');
    assert.deepEqual([request.chatId, client.state.activeChatId], [blog.chatId, win.chatId]);
    assert.deepEqual([client.state.pendingApprovals, client.state.agentStatus], [[], 'idle']);

    const other = await connect({ windowId: win.targetId });
    assert.equal((await other.command('switch_window', { windowId: 'nowhere' })).code, 'unknown_window');
    assert.equal((await other.command('switch_window', { windowId: blog.targetId })).ok, true);
    assert.deepEqual([other.state.activeWindowId, other.state.pendingApprovals.length], [blog.targetId, 1]);
    assert.equal(client.state.activeWindowId, win.targetId);

    await Promise.all([
      client.done(client.emit('send_message', { text: 'To shop' })),
      other.done(other.emit('send_message', { text: 'To blog' })),
    ]);
    assert.equal((await client.command('approve', { selectorPath: request.handles.approve })).ok, true);
    assert.deepEqual([(await win.prompts())[0].text, (await blog.prompts())[0].text], ['To shop', 'To blog']);
    assert.deepEqual([(await win.clicks()).length, (await blog.clicks()).length], [0, 1]);
  });

  it('drops a window that closes, with its chats and requests', async (test) => {
    const { win, client, cursor } = await openScene(test);
    const blog = await cursor.openWindow({ project: 'blog' });
    await blog.askToRun('make');
    await client.request('make');
    await client.command('switch_window', { windowId: blog.targetId });
    await blog.close();
    await client.waitFor((state) => state.chats.length === 1 && state.activeChatId === win.chatId);
    assert.deepEqual([client.state.windows.length, client.state.inbox], [1, []]);
  });

  it('lists a chat that is open in two windows once, and acts on it once', async (test) => {
    const { win, client, cursor } = await openScene(test, { chat: { id: 'shared' } });
    const twin = await cursor.openWindow({ chat: { id: 'shared' } });
    for (const window of [win, twin]) await window.askToRun('make', { toolCallId: 'tool_1' });
    await client.waitFor((state) => state.windows.length === 2);
    const { handles } = await client.request('make');
    assert.deepEqual([client.state.chats.length, client.state.inbox.length], [1, 1]);
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).ok, true);
    assert.equal((await win.clicks()).length + (await twin.clicks()).length, 1);
    await twin.close();
  });

  it('carries on after a reload', async (test) => {
    const { win, client } = await openScene(test);
    await win.addHuman('Before');
    await win.askToRun('make');
    const { handles } = await client.request('make');
    await win.reload();
    await win.addAssistant('After');
    await client.waitFor((state) => texts(state).at(-1) === 'After' && state.health.state === 'ok');
    assert.equal(client.state.messages.length, 3);
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).ok, true);
  });

  it('shows a window that does not answer as stale, and reads the others meanwhile', async (test) => {
    const { win, client, openWindow } = await openScene(test);
    const blog = await openWindow({ project: 'blog' });
    await client.waitFor((state) => state.agentStatus === 'idle' && state.chats.length === 2);
    await win.freeze();
    await client.waitFor((state) => state.health.state === 'stale' && state.agentStatus === 'unknown');
    assert.equal((await client.command('stop')).code, 'unavailable');
    const queued = await client.command('send_message', { text: 'Hello' });
    assert.equal(queued.code, 'queued');
    await blog.askToRun('make');
    await client.request('make');

    await win.thaw();
    await client.done(queued.commandId);
    await client.waitFor((state) => state.health.state === 'ok');
  });

  it('says when Cursor is gone, keeps a prompt for it, and reconnects', async (test) => {
    const { win, client, tap } = await openScene(test, { tapped: true });
    await win.askToRun('make');
    const { handles } = await client.request('make');
    tap.setUp(false);
    await client.waitFor((state) => /--remote-debugging-port/.test(state.health.detail));
    const { connected, health, agentStatus, inbox } = client.state;
    assert.deepEqual([connected, health.state, agentStatus, inbox], [false, 'disconnected', 'unknown', []]);
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).ok, false);
    const queued = await client.command('send_message', { text: 'Hello' });
    assert.equal(queued.code, 'queued');

    tap.setUp(true);
    await client.done(queued.commandId);
    await client.request('make');
    const statuses = client.events.filter(({ name }) => name === 'connection:status');
    assert.deepEqual(
      statuses.slice(-2).map(({ payload }) => payload.connected),
      [false, true],
    );
    assert.deepEqual([(await win.prompts()).length, await win.clicks()], [1, []]);
  });

  it('keeps a minimised window drawing only while its agent works', async (test) => {
    const { win, client } = await openScene(test);
    await win.minimise();
    await until(() => isHidden(win));
    await win.setBusy(true);
    await until(async () => !(await isHidden(win)));
    await win.askToRun('make');
    assert.equal(
      (await client.command('approve', { selectorPath: (await client.request('make')).handles.approve })).ok,
      true,
    );
    await win.setBusy(false);
    await until(() => isHidden(win));
  });

  it('drives the menus, tabs and input of a minimised window', async (test) => {
    const { win, client } = await openScene(test, { kind: 'agents' });
    const other = await win.addChat({ title: 'Other' });
    await client.waitFor(({ chats }) => chats.length === 2);
    await win.minimise();
    await until(() => isHidden(win));
    assert.equal((await client.command('set_model', { modelId: 'Model 5' })).ok, true);
    await client.done(client.emit('send_message', { text: 'Hello', chatId: other }));
    assert.equal((await client.command('screenshot')).ok, true);
    assert.deepEqual(
      (await win.prompts()).map(({ chatId }) => chatId),
      [other],
    );
    await until(() => isHidden(win));
  });

  it("leaves nothing of itself where Cursor's own scripts could reach it", async (test) => {
    const { win } = await openScene(test);
    assert.deepEqual(
      await win.evaluate(() => Object.keys(globalThis).filter((name) => /cursorRemote/i.test(name))),
      [],
    );
  });
});
