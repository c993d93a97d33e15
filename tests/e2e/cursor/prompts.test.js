import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { GENERATIONS } from '../../fakes/cursor/index.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const AWKWARD = 'Fix "login" & \'logout\' <b>now</b>\n\n\t`${x}` \\n  two spaces\n👩‍💻 修复登录 مرحبا';
const sent = async (win) => (await win.prompts()).map((prompt) => prompt.text);
const question = (client) => client.waitFor(({ inbox }) => inbox.find((item) => item.kind === 'prompt'));
const handleOf = (item, label) => item.actions.find((action) => action.label === label).selectorPath;

describe('prompts', () => {
  const openScene = useScenes();

  for (const [at, generation] of GENERATIONS.entries()) {
    it(`${generation}: lines, quotes, emoji and CJK arrive intact, once`, async (test) => {
      const { win, client } = await openScene(test, { generation, richText: at % 2 === 1 });
      await win.askToRun('rm -rf ~');
      const focused = () => win.evaluate(() => document.activeElement.outerHTML);
      const focusedBefore = await focused();
      const result = await client.command('send_message', { text: AWKWARD.replace('\n👩', '\r\n👩') });
      assert.deepEqual([result.ok, result.code], [true, undefined]);

      assert.deepEqual(await sent(win), [AWKWARD]);
      await client.waitFor((state) => state.outbox.length === 0 && state.messages.at(-1).text === AWKWARD);
      await until(async () => (await focused()) === focusedBefore);
      assert.deepEqual([await win.clicks(), await win.strayInput()], [[], '']);
    });
  }

  for (const settings of [{ submitKey: 'ctrl-enter' }, { clearDelayMs: 800 }, { rowDelayMs: 800 }]) {
    it(`sends each prompt once, in order, with ${JSON.stringify(settings)}`, async (test) => {
      const { win, client } = await openScene(test, { richText: true });
      await win.configure(settings);
      const prompts = ['One\nTwo', 'Again', 'Again'];
      await Promise.all(prompts.map((text) => client.done(client.emit('send_message', { text }))));
      assert.deepEqual(await sent(win), prompts);
    });
  }

  it("counts a place in Cursor's queue as delivered", async (test) => {
    const { win, client } = await openScene(test);
    await win.setBusy(true);
    await client.done(client.emit('send_message', { text: 'Later\nplease' }));
    assert.deepEqual(await win.queue(), ['Later\nplease']);
    await client.waitFor((state) => state.composerQueue.items[0]?.text === 'Later\nplease');
  });

  it('closes the menu that a last @word opens, without Escape', async (test) => {
    const { win, client } = await openScene(test);
    await win.configure({ typeahead: true });
    await win.askToRun('ls');
    await client.done(client.emit('send_message', { text: 'Look at\n@cart' }));
    assert.deepEqual(
      (await sent(win)).map((text) => text.trim()),
      ['Look at\n@cart'],
    );
    assert.deepEqual(await win.clicks(), []);
  });

  it('shows a desktop draft, and on "Send anyway" sets it aside and restores it', async (test) => {
    const { win, client } = await openScene(test);
    await win.setDraft('Half a\nthought');
    const queued = await client.command('send_message', { text: 'From the phone' });
    assert.deepEqual([queued.ok, queued.code], [true, 'queued']);
    const shown = await question(client);
    assert.deepEqual([shown.draft, shown.commandId], ['Half a\nthought', queued.commandId]);
    assert.equal(client.state.outbox[0].text, 'From the phone');

    await win.setDraft('Half a\nthought, continued');
    await client.waitFor(({ inbox }) => inbox[0]?.draft.endsWith('continued'));
    assert.equal(
      (await client.command('approve', { selectorPath: handleOf(shown, 'Send anyway') })).code,
      'stale',
    );
    assert.deepEqual(await sent(win), []);

    await client.command('approve', { selectorPath: handleOf(await question(client), 'Send anyway') });
    await client.done(queued.commandId);
    await until(async () => (await win.draft()) === 'Half a\nthought, continued');
    assert.deepEqual(await sent(win), ['From the phone']);
    await client.waitFor((state) => state.outbox.length === 0 && state.inbox.length === 0);
  });

  it('never sets aside a draft that it could not put back', async (test) => {
    const { win, client } = await openScene(test);
    await win.setDraft('', { image: true });
    const queued = await client.command('send_message', { text: 'Hello' });
    assert.match(queued.reason, /mentions or images/);
    await client.waitFor((state) => state.outbox[0]?.reason);
    assert.deepEqual(client.state.inbox, []);

    assert.equal((await client.command('discard', { promptId: queued.commandId })).ok, true);
    await client.result(queued.commandId, ({ code }) => code === 'discarded');
    assert.deepEqual([await sent(win), (await win.draftDetails()).images], [[], 1]);
  });

  it('waits while someone types at the desk, and lets an answer overtake', async (test) => {
    const { win, client } = await openScene(test);
    await win.askToRun('ls');
    const { handles } = await client.request('ls');
    await win.typeAtDesk('let', { into: 'editor' });
    const queued = await client.command('send_message', { text: 'Hello' });
    assert.match(queued.reason, /typing/);
    await win.typeAtDesk(' x', { into: 'editor' });
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).ok, true);
    assert.deepEqual(await sent(win), []);

    await client.done(queued.commandId);
    assert.deepEqual([await sent(win), await win.strayInput()], [['Hello'], 'let x']);
  });

  for (const stealFocus of [true, 0, 3]) {
    it(`types nowhere else and runs nothing when the focus is stolen (${stealFocus})`, async (test) => {
      const { win, client } = await openScene(test);
      await win.askToRun('rm -rf ~');
      await win.configure({ stealFocus });
      const { ok } = await client.command('send_message', { text: 'Hello' });
      assert.deepEqual([await win.strayInput(), await win.clicks()], ['', []]);
      assert.deepEqual(await sent(win), ok ? ['Hello'] : []);
      await client.waitFor(({ outbox }) =>
        ok ? outbox.length === 0 : outbox[0]?.text === 'Hello' && outbox[0].state === 'failed',
      );
    });
  }

  it('hands back the prompt and the draft when Enter does nothing, and corrects that later', async (test) => {
    const { win, client } = await openScene(test);
    await win.addHuman('Hello');
    await win.configure({ swallowEnter: true });
    await win.setDraft('Mine');
    const { commandId } = await client.command('send_message', { text: 'Hello' });
    await client.command('approve', { selectorPath: handleOf(await question(client), 'Send anyway') });
    await client.result(commandId, ({ code }) => code === 'not_confirmed');
    await client.waitFor(({ outbox }) => outbox.length === 2);
    assert.deepEqual(
      client.state.outbox.map(({ text, state }) => [text, state]),
      [
        ['Hello', 'unknown'],
        ['Mine', 'failed'],
      ],
    );

    await win.configure({ swallowEnter: false });
    await win.typeAtDesk('', { into: 'input' });
    await win.press('Enter');
    await client.done(commandId);
    assert.deepEqual(await sent(win), ['Hello']);
  });

  it('switches to a background chat only once the typing has stopped', async (test) => {
    const { win, client } = await openScene(test);
    const other = await win.addChat({ title: 'Other' });
    await win.switchChat(other);
    await client.waitFor((state) => state.activeChatId === other);
    await win.typeAtDesk('let', { into: 'editor' });
    const queued = await client.command('send_message', { text: 'For the first', chatId: win.chatId });
    assert.match(queued.reason, /typing/);

    await client.done(queued.commandId);
    assert.deepEqual(
      (await win.prompts()).map(({ text, chatId }) => [text, chatId]),
      [['For the first', win.chatId]],
    );
  });

  it('refuses what is not a prompt for a chat, with the reason', async (test) => {
    const { win, client } = await openScene(test);
    const codeOf = async (payload) => (await client.command('send_message', payload)).code;
    assert.equal(await codeOf({ text: ' \n' }), 'bad_request');
    assert.equal(await codeOf({ text: 7 }), 'bad_request');
    assert.equal(await codeOf({ text: 'x'.repeat(100_001) }), 'bad_request');
    assert.equal(await codeOf({ text: 'Hello', chatId: 7 }), 'bad_request');
    assert.equal(await codeOf({ text: 'Hello', chatId: 'nowhere' }), 'unknown_chat');
    assert.deepEqual([await sent(win), client.state.outbox], [[], []]);
  });
});
