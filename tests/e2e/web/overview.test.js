// What the lists of agents, requests and activity are made from.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useScenes } from '../support/scene.js';

describe('overview', () => {
  const openScene = useScenes();

  /** Resolves with the deltas that the words cost. */
  async function stream({ win, client }, id, words) {
    const since = client.events.length;
    for (const word of words) {
      await win.appendText(id, ` ${word}`);
      await client.waitFor(({ messages }) => messages.some(({ text }) => text?.includes(word)));
    }
    return client.events.slice(since).map(({ payload }) => payload);
  }

  it('has each chat’s last line, which does not follow streamed text', async (test) => {
    const scene = await openScene(test, { auth: { deltas: true } });
    const { win, client } = scene;
    const reads = (line) => client.waitFor(({ chats }) => chats[0].lastLine === line);
    // Cursor's status does not always say that it works.
    const early = await win.addAssistant('Hello');
    await reads('Hello');
    assert.deepEqual(
      (await stream(scene, early, ['alpha', 'beta'])).filter(({ set }) => set),
      [],
    );

    await win.addHuman('Go');
    await reads('You: Go');
    await win.setBusy(true);
    await win.addTool({ action: 'Read', details: 'cart.js' });
    await reads('Read cart.js');
    const answer = await win.addAssistant('**All**');
    await stream(scene, answer, ['tests']);
    assert.deepEqual(
      (await stream(scene, answer, ['pass', 'now'])).filter(({ set }) => set),
      [],
    );
    await win.setBusy(false);
    await reads('All tests pass now');
  });

  it('says since when a request waits, and who answered it', async (test) => {
    const { win, client, relay } = await openScene(test);
    for (let paired = 0; paired < 50; paired++) await relay.pair(`Phone ${paired}`);
    const askedAt = Date.now();
    await win.askToRun('make');
    const { since, handles } = await client.request('make');
    assert.ok(Date.parse(since) >= askedAt && Date.parse(since) <= Date.now());
    await client.command('approve', { selectorPath: handles.approve });

    const newest = (await client.command('list_activity')).data;
    const { at, ...event } = newest.events[0];
    assert.ok(at >= since);
    assert.deepEqual(event, {
      sequence: 52,
      kind: 'approve',
      actor: 'Test phone',
      chatId: win.chatId,
      detail: 'Run: make',
      result: 'ok',
      title: client.state.chats[0].display.title,
      project: 'shop',
    });
    assert.deepEqual([newest.events.length, newest.more], [50, true]);
    const older = (await client.command('list_activity', { before: newest.events.at(-1).sequence })).data;
    assert.deepEqual([older.events.map(({ sequence }) => sequence), older.more], [[2, 1], false]);
    assert.equal((await client.command('list_activity', { before: '3' })).code, 'bad_request');
  });
});
