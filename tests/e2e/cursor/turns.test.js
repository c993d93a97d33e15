// When a turn has gone wrong, and when it only looks that way.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useScenes } from '../support/scene.js';
import { handle, succeed } from './widgets/helpers.js';

async function startTurn({ win, client }) {
  await win.addHuman('Go');
  await win.setBusy(true);
  await client.waitFor((state) => state.agentActivityLive);
}

describe('turns', () => {
  const openScene = useScenes();

  it('is no error when the status reads completed while a request waits', async (test) => {
    const scene = await openScene(test);
    const { win, client } = scene;
    await startTurn(scene);
    await win.askToRun('make');
    await win.setBusy(false);
    await succeed(client, 'approve', { selectorPath: (await client.request('make')).handles.approve });
    await client.waitFor((state) => state.agentStatus === 'idle');
  });

  it('is no error when it is stopped at the desk, in a window with no status', async (test) => {
    const scene = await openScene(test, { kind: 'agents' });
    await startTurn(scene);
    await scene.win.evaluate(() => document.querySelector('[aria-label="Stop generation"]').click());
    await scene.client.waitFor((state) => state.agentStatus === 'idle');
  });

  it('is an error when it ended unanswered in the background, and Continue can be tried again', async (test) => {
    const scene = await openScene(test);
    const { win, client } = scene;
    await startTurn(scene);
    const other = await win.addChat({ title: 'Other' });
    await win.switchChat(other);
    await client.waitFor((state) => state.activeChatId === other);
    await win.setBusy(false, { chatId: win.chatId });
    await win.switchChat(win.chatId);
    const failure = await client.waitFor(({ inbox }) => inbox.find(({ kind }) => kind === 'error'));

    await win.configure({ stealFocus: true });
    assert.equal((await client.command('approve', { selectorPath: handle(failure, 'approve') })).ok, false);
    await win.configure({ stealFocus: false });
    await succeed(client, 'approve', { selectorPath: handle(failure, 'approve') });
    assert.equal((await win.prompts()).length, 1);
  });
});
