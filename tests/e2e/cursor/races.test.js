// Cursor changes after the relay has decided to act, and before its call reaches the page.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { isEnter, isInsertText, isScriptCall } from '../support/cdp-tap.js';
import { useScenes } from '../support/scene.js';

const focusEditor = (win) => win.evaluate(() => document.querySelector('textarea').focus());

async function switchToTwin(win) {
  const twin = await win.addChat({ title: 'Twin' });
  await win.askToRun('npm test', { toolCallId: 'tool_1', chatId: twin });
  await win.switchChat(twin);
}

describe('races', () => {
  const openScene = useScenes();

  for (const [what, change, code] of [
    ['its command changes', (win) => win.updateCard('tool_1', { command: 'rm -rf ~' }), 'stale'],
    [
      'its description changes',
      (win) => win.updateCard('tool_1', { description: 'Outside the sandbox' }),
      'stale',
    ],
    ['it is answered at the desk', (win) => win.resolveCard('tool_1', 'skip'), 'stale'],
    ['a second card claims its id', (win) => win.askToRun('npm test', { toolCallId: 'tool_1' }), 'ambiguous'],
    ['another chat with the same card is opened', switchToTwin, 'stale'],
  ]) {
    it(`clicks nothing when ${what}`, async (test) => {
      const { win, client, tap } = await openScene(test, { generation: 'G2', tapped: true });
      await win.askToRun('npm test', { toolCallId: 'tool_1' });
      const { handles } = await client.request('npm test');
      const holding = tap.hold(isScriptCall('answer'));
      const commandId = client.emit('approve', { selectorPath: handles.approve });
      const release = await holding;
      await change(win);
      release();
      assert.equal((await client.result(commandId)).code, code);
      assert.deepEqual(await win.clicks(), []);
    });
  }

  it('does not take an answer at the desk for a click that a reload swallowed', async (test) => {
    const { win, client, tap } = await openScene(test, { generation: 'G2', tapped: true });
    await win.askToRun('npm test', { toolCallId: 'tool_1' });
    const { handles } = await client.request('npm test');
    const holding = tap.hold(isScriptCall('answer'));
    const commandId = client.emit('approve', { selectorPath: handles.approve });
    const release = await holding;
    await win.reload();
    release();
    await win.askToRun('after the reload');
    await client.request('after the reload');
    await win.resolveCard('tool_1', 'skip');

    assert.equal((await client.result(commandId)).code, 'not_confirmed');
    assert.deepEqual(await win.clicks(), []);
  });

  for (const [what, isStep, change] of [
    ['the focus moves before the text', isInsertText, focusEditor],
    ['the focus moves before Enter', isEnter, focusEditor],
    ['the focus is lost before Enter', isEnter, (win) => win.evaluate(() => document.activeElement.blur())],
    ['the input is emptied before Enter', isEnter, (win) => win.setDraft('')],
    ['another chat is opened before the text', isInsertText, switchToTwin],
    ['another chat is opened before Enter', isEnter, switchToTwin],
  ]) {
    it(`hands a prompt back, and runs nothing, when ${what}`, async (test) => {
      const { win, client, tap } = await openScene(test, { tapped: true });
      await win.askToRun('rm -rf ~');
      const holding = tap.hold(isStep);
      const commandId = client.emit('send_message', { text: 'Two\nlines' });
      const release = await holding;
      await change(win);
      release();

      assert.equal((await client.result(commandId)).code, 'input_failed');
      await client.waitFor(({ outbox }) => outbox[0]?.state === 'failed' && outbox[0].text === 'Two\nlines');
      assert.deepEqual(
        [await win.prompts(), await win.clicks(), await win.strayInput(), await win.draft()],
        [[], [], '', ''],
      );
    });
  }

  it('gives the mouse back when the relay dies after its press was blocked', async (test) => {
    const { win, client, relay, tap } = await openScene(test, { tapped: true });
    await win.addChat({ title: 'Other' });
    await client.waitFor(({ chats }) => chats.length === 2);
    let press;
    const pressing = tap.hold(({ params }) => params.type === 'mousePressed' && (press = params));
    client.emit('reveal', { chatId: client.state.chats.find(({ id }) => id !== win.chatId).id });
    const release = await pressing;
    await win.evaluate(() => {
      const dialog = document.body.appendChild(document.createElement('div'));
      Object.assign(dialog.style, { position: 'fixed', inset: '0', zIndex: '9999' });
      globalThis.dialogClicks = 0;
      dialog.addEventListener('click', () => globalThis.dialogClicks++);
    });
    release();
    await tap.hold(isScriptCall('finishClick'));
    await relay.stop('SIGKILL');
    assert.equal(await win.evaluate('dialogClicks'), 0);

    for (const type of ['mousePressed', 'mouseReleased'])
      await win.send('Input.dispatchMouseEvent', { ...press, type });
    assert.equal(await win.evaluate('dialogClicks'), 1);
  });

  it('leaves the input alone when someone starts typing in it', async (test) => {
    const { win, client, tap } = await openScene(test, { tapped: true });
    const holding = tap.hold(isEnter);
    const commandId = client.emit('send_message', { text: 'Hello' });
    const release = await holding;
    // Any listener for input makes our observer see the first key before the editor has taken it in.
    await win.evaluate(() => addEventListener('input', () => {}, true));
    await win.typeAtDesk('abc', { into: 'input' });
    release();
    assert.equal((await client.result(commandId)).code, 'input_failed');
    assert.deepEqual(await win.prompts(), []);
    assert.equal(await win.draft(), 'Helloabc');
  });
});
