// The relay is killed with SIGKILL at each step of a command.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { isEnter, isInsertText, isScriptCall } from '../support/cdp-tap.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const sent = async (win) => (await win.prompts()).map((prompt) => prompt.text);

describe('recovery', () => {
  const openScene = useScenes();

  async function restart({ relay, client, connect }, whileDead) {
    client.close();
    await relay.stop('SIGKILL');
    await whileDead?.();
    await relay.start();
    return connect();
  }

  it('repeats outcomes, not commands, and keeps handles', async (test) => {
    const scene = await openScene(test);
    const { win, client } = scene;
    await win.askToRun('first');
    await win.askToRun('second');
    await win.askToRun('nameless', { noToolCallId: true });
    const [first, second, nameless] = await Promise.all(
      ['first', 'second', 'nameless'].map((command) => client.request(command)),
    );
    const click = { commandId: 'click', selectorPath: first.handles.approve };
    const prompt = { commandId: 'prompt', text: 'Once' };
    assert.equal((await client.command('approve', click)).ok, true);
    assert.equal((await client.command('send_message', prompt)).ok, true);

    const again = await restart(scene);
    assert.notDeepEqual((await again.request('nameless')).handles, nameless.handles);
    assert.equal(
      (await again.command('approve', { ...click, selectorPath: second.handles.approve })).ok,
      true,
    );
    assert.equal((await again.command('send_message', prompt)).ok, true);
    assert.equal((await win.clicks()).length, 1);

    assert.equal((await again.command('reject', { selectorPath: second.handles.reject })).ok, true);
    assert.deepEqual(
      [(await win.clicks()).map((one) => one.control), await sent(win)],
      [['run', 'skip'], ['Once']],
    );
  });

  it('does not repeat a click that was on its way', async (test) => {
    const scene = await openScene(test, { tapped: true });
    const { win, client, tap } = scene;
    await win.askToRun('ls', { ignoreClicks: true });
    const click = { commandId: 'click', selectorPath: (await client.request('ls')).handles.approve };
    const holding = tap.hold(isScriptCall('answer'));
    client.emit('approve', click);

    const again = await restart(scene, await holding);
    await again.request('ls');
    assert.equal((await again.command('approve', click)).code, 'unknown');
    assert.equal((await win.clicks()).length, 1);
  });

  it('sends a prompt that was only stored', async (test) => {
    const scene = await openScene(test, { tapped: true });
    const holding = scene.tap.hold(isScriptCall('holdInput'));
    const commandId = scene.client.emit('send_message', { text: 'Stored' });
    await holding;

    const again = await restart(scene, () => scene.tap.drop());
    await again.done(again.emit('send_message', { commandId, text: 'Stored' }));
    assert.deepEqual(await sent(scene.win), ['Stored']);
  });

  for (const isBusy of [false, true]) {
    it(`finds a prompt whose Enter landed, in the ${isBusy ? 'queue' : 'transcript'}`, async (test) => {
      const scene = await openScene(test, { tapped: true });
      await scene.win.setBusy(isBusy);
      const holding = scene.tap.hold(isEnter);
      const commandId = scene.client.emit('send_message', { text: 'Landed' });

      const again = await restart(scene, await holding);
      await again.done(again.emit('send_message', { commandId, text: 'Landed' }));
      await again.waitFor((state) => state.outbox.length === 0);
      assert.deepEqual(await sent(scene.win), ['Landed']);
    });
  }

  it('hands back as unknown a prompt that it cannot find, though an older one has the same words', async (test) => {
    const scene = await openScene(test, { tapped: true, prepare: (win) => win.addHuman('Continue') });
    const holding = scene.tap.hold(isEnter);
    const commandId = scene.client.emit('send_message', { text: 'Continue' });
    await holding;

    const again = await restart(scene, () => scene.tap.drop());
    assert.equal((await again.command('send_message', { commandId, text: 'Continue' })).code, 'unknown');
    await again.waitFor(({ outbox }) => outbox[0]?.state === 'unknown' && outbox[0].text === 'Continue');
    assert.deepEqual(await sent(scene.win), []);
  });

  it('keeps a desktop draft that was set aside', async (test) => {
    const scene = await openScene(test, { tapped: true });
    const { win, client, tap } = scene;
    await win.setDraft('Precious');
    await client.command('send_message', { text: 'Hello' });
    const { actions } = await client.waitFor(({ inbox }) => inbox[0]);
    const holding = tap.hold(isInsertText);
    client.emit('approve', {
      selectorPath: actions.find((action) => action.type === 'approve').selectorPath,
    });
    await holding;
    assert.equal(await win.draft(), '');

    const again = await restart(scene, () => tap.drop());
    assert.deepEqual(
      again.state.outbox.map((entry) => entry.text),
      ['Hello', 'Precious'],
    );
  });

  it('loses and repeats no accepted prompt, whenever it is killed', async (test) => {
    const scene = await openScene(test);
    const { win } = scene;
    const texts = [];
    for (let round = 0; round < 4; round++) {
      const batch = [0, 1, 2].map((n) => `Prompt ${round}.${n}`);
      const ids = batch.map((text) => scene.client.emit('send_message', { text, chatId: win.chatId }));
      assert.equal((await scene.client.result(ids.at(-1))).code, 'queued');
      texts.push(...batch);
      // A prompt that was typed but not sent would stand in the way of the rest, as a draft.
      scene.client = await restart(scene, () => win.setDraft(''));
    }
    await until(() => scene.client.state.outbox.every((entry) => entry.state === 'unknown'));

    const delivered = await sent(win);
    const handedBack = scene.client.state.outbox.map((entry) => entry.text);
    assert.deepEqual([...delivered, ...handedBack].sort(), texts);
  });
});
