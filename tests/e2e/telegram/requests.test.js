// Approving and answering from Telegram.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fromBot, labelsOf, matching, useBotScenes, withGreeting } from '../support/bot-scene.js';

const clicksOf = async (win) => (await win.clicks()).map(({ control, command }) => `${control} ${command}`);

describe('requests', () => {
  const openBot = useBotScenes();

  it('runs, skips and allows, and then shows who did', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { win, user } = bot;
    for (const [command, label, outcome] of [
      ['npm test', 'Run', /✅ Run, by Dev on Telegram$/],
      ['rm -rf build', 'Skip', /⏭ Skip, by Dev on Telegram$/],
      ['git status', 'Always Run', /✅ Always Run, by Dev on Telegram$/],
    ]) {
      await win.askToRun(command, { always: 'Always Run' });
      const card = await bot.card(new RegExp(`\\$ ${command}`));
      assert.deepEqual(
        card.buttons.map((row) => row.map((button) => button.label)),
        [['Skip', 'Run'], ['Always Run']],
      );
      assert.deepEqual([card.silent, bot.topicNameOf(card)], [false, 'shop — Fix cart']);
      assert.equal((await user.tap(card, label)).text, `${label}…`);
      await bot.soon(() => card.buttons.length === 0);
      assert.match(card.text, outcome);
    }
    assert.deepEqual(await clicksOf(win), ['run npm test', 'skip rm -rf build', 'always git status']);
  });

  it("posts a background window's request once, and lets a phone or the desk settle it", async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    await bot.openWindow({ project: 'blog' });
    const third = await bot.openWindow({ project: 'docs', chat: { title: 'Links' } });
    const callId = await third.askToRun('make check');
    const first = await bot.card(/make check/);
    assert.equal(bot.topicNameOf(first), 'docs — Links');
    await third.redraw(callId);
    await bot.client.command('approve', {
      selectorPath: (await bot.client.request('make check')).handles.approve,
    });
    await bot.soon(() => /✅ Run, by Test phone$/.test(first.text));

    const secondId = await third.askToRun('make clean');
    const second = await bot.card(/make clean/);
    await third.resolveCard(secondId, 'skip');
    await bot.soon(() => second.buttons.length === 0);
    assert.match(second.text, /No longer waiting/);
    assert.equal(matching(/🖥[^]*make check/, bot.home).length, 1);
    assert.deepEqual([await clicksOf(third), await clicksOf(bot.win)], [['run make check'], []]);
  });

  it('keeps its buttons over a restart, and an old one clicks nothing', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { win, user } = bot;
    const callId = await win.askToRun('npm test');
    const card = await bot.card(/npm test/);
    const [run] = card.buttons.flat();
    await bot.drained();
    await bot.restart('SIGKILL');
    assert.equal((await user.tap(card, 'Run')).text, 'Run…');
    await bot.soon(() => /✅ Run/.test(card.text));
    assert.equal(matching(/🖥[^]*npm test/, bot.home).length, 1);

    await win.removeRow(callId);
    await win.askToRun('git clean -fd', { toolCallId: callId });
    await bot.card(/git clean -fd/);
    const refusal = await user.tapData(card, run.data);
    assert.deepEqual([/nothing was clicked/.test(refusal.text), refusal.showAlert], [true, true]);
    assert.deepEqual(await clicksOf(win), ['run npm test']);
  });

  it('never edits another command in under a button', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const callId = await bot.win.askToRun('ls');
    const first = await bot.card(/\$ ls/);
    await bot.win.updateCard(callId, { command: 'ls; rm -rf src' });
    assert.notEqual(await bot.card(/rm -rf/), first);
    await bot.soon(() => first.buttons.length === 0);
    assert.match(first.text, /\$ ls\nThis request has changed/);
  });

  it('shows all of a long command, hidden characters too, before it offers Run', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const words = Array.from({ length: 900 }, (_, at) => `<file${at}>`);
    await bot.win.askToRun(`echo ${words.join(' ')} \u202e; reboot`);
    const last = await bot.card(/Read all of it first/);
    const parts = matching(/<file|reboot/, bot.home);
    assert.deepEqual(
      parts.map((part) => labelsOf(part).length),
      [0, 0, 2],
    );
    const shown = parts.map(({ text }) => text).join(' ');
    assert.deepEqual(shown.match(/<file\d+>/g), words);
    assert.match(shown, /U\+202E.*; reboot/);
    await bot.user.tap(last, 'Run');
    await bot.soon(() => /✅ Run/.test(last.text));
  });

  it('answers questions with taps and typed words', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { win, user } = bot;
    await win.askQuestions([
      { text: 'Which database?', options: ['SQLite', 'Postgres'] },
      { text: 'Which name?', options: ['Cart'], other: true },
    ]);
    const card = await bot.sees(/❓[^]*Which database\?[^]*Which name\?/);
    assert.deepEqual([card.silent, labelsOf(card).includes('Continue')], [false, false]);
    await user.tap(card, /Postgres/);
    await bot.soon(() => labelsOf(card).some((label) => /✅.*Postgres/.test(label)));
    await user.tap(card, /Other/);
    const question = await bot.sees(/Reply to this message/);
    assert.match((await bot.ask('Basket', { topic: card.topic, replyTo: question })).text, /Typed in/);
    await bot.soon(() => labelsOf(card).includes('Continue') && /Basket/.test(card.text));
    await user.tap(card, 'Continue');
    await bot.soon(() => card.buttons.length === 0);
    assert.deepEqual((await win.answers())[0].answers, [['Postgres'], ['Basket']]);
    assert.deepEqual([matching(/❓/, bot.home).length, await win.prompts()], [1, []]);
  });

  it('says so when a click has no effect', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    await bot.win.askToRun('npm test', { ignoreClicks: true });
    const card = await bot.card(/npm test/);
    await bot.user.tap(card, 'Run');
    assert.equal((await bot.sees(/⚠️ Cursor has not reacted/)).silent, false);
    assert.deepEqual([labelsOf(card), await clicksOf(bot.win)], [['Skip', 'Run'], ['run npm test']]);
  });

  it('copies what waits to /inbox, where it can be answered', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { user, win } = bot;
    assert.equal((await bot.ask('/inbox')).text, 'Nothing waits for you.');
    await win.askOther('fetch', { target: 'https://example.com' });
    const card = await bot.soon(() => fromBot(bot.home).find(({ buttons }) => buttons.length));
    assert.equal((await bot.ask('/inbox', { chat: user.chat })).text, 'Waiting for you: 1.');
    const copy = await bot.sees(/^shop — Fix cart\n.*example\.com/, { chat: user.chat });
    await user.tap(copy, labelsOf(copy)[0]);
    await bot.soon(() => card.buttons.length + copy.buttons.length === 0);
    assert.equal((await win.clicks()).length, 1);
  });

  it('never edits Run in where there was only Skip', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const callId = await bot.win.askToRun('');
    const blank = await bot.card(/🖥/, 'Skip');
    await bot.win.updateCard(callId, { command: 'rm -rf build' });
    const whole = await bot.card(/rm -rf build/);
    assert.deepEqual([whole === blank, whole.silent], [false, false]);
  });

  it('does not mix the parts of two very long commands', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const blog = await bot.openWindow({ project: 'blog' });
    await Promise.all([bot.win.askToRun('aaa '.repeat(3500)), blog.askToRun('bbb '.repeat(3500))]);
    await bot.card(/from shop/);
    await bot.card(/from blog/);
    const order = matching(/aaa|bbb/, bot.home).map(({ text }) => /aaa|bbb/.exec(text)[0][0]);
    assert.match(order.join(''), /^(a+b+|b+a+)$/);
  });
});
