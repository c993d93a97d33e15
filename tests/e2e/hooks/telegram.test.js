// Telegram, with chats that come by hooks.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { labelsOf, matching, useBotScenes } from '../support/bot-scene.js';
import { openHookedScene } from '../support/hooked-scene.js';
import { withOldChats } from '../support/old-chats.js';

const RISKY = 'git push --force';

describe('Telegram, by hooks', () => {
  const openBot = useBotScenes((test, { env, prepare, runMode = 'everything' }) =>
    openHookedScene(test, { env, prepare, runMode }),
  );

  async function botWithChat(test, options) {
    const bot = await openBot(test, options);
    const chat = await bot.startChat();
    const { topic } = await bot.sees(/You: Fix the cart/);
    return { bot, chat, topic };
  }

  it('leaves old chats alone until one is used, and then posts only what is new', async (test) => {
    let old;
    async function prepare({ cursor, folder }) {
      const history = [{ prompt: 'Old question', steps: [{ say: 'Old answer' }] }];
      old = cursor.openChat({ title: 'Woken', folder, history });
      await withOldChats(5)({ cursor, folder });
    }
    const bot = await openBot(test, { prepare });
    await bot.client.waitFor(({ chats }) => chats.filter(({ lastLine }) => lastLine).length === 6);
    assert.match((await bot.ask('/sync')).text, /Chats with a topic: 0/);
    assert.match((await bot.ask('/status')).text, /Other recent chats: 6/);

    await old.prompt('And now?');
    await bot.sees(/You: And now\?/);
    await old.finish('All done.');
    await bot.sees(/Finished/);
    assert.deepEqual(
      bot.home.topics().map(({ name }) => name),
      ['shop — Woken'],
    );
    assert.equal(matching(/All done/, bot.home).length, 1);
    assert.deepEqual(matching(/Old (question|answer)/, bot.home), []);
  });

  it('warns before Run, posts the card of the desk aloud, and marks a skipped command', async (test) => {
    const { bot, chat } = await botWithChat(test, { runMode: 'allowlist' });
    const running = chat.shell(RISKY);
    await bot.user.tap(await bot.card(/git push[^]*may ask again at the desk/), 'Run');
    const card = await bot.sees(/Answer this at the desk[^]*\$ git push --force/);
    assert.deepEqual([labelsOf(card), card.silent], [[], false]);
    await chat.answerCard('run');
    assert.equal(await running, 'ran');

    const skipping = chat.shell('git reset --hard');
    await bot.user.tap(await bot.card(/git reset/), 'Skip');
    assert.equal(await skipping, 'denied');
    await bot.sees(/⏭ Skipped: .*git reset --hard/);
  });

  it('steers, stops at the next step, and says why it cannot do the rest', async (test) => {
    const { bot, chat, topic } = await botWithChat(test);
    bot.user.say(bot.home, 'Use the other API', { topic });
    const receipt = await bot.card(/Not sent yet/, 'Steer now');
    await bot.user.tap(receipt, 'Steer now');
    await bot.client.waitFor(({ outbox }) => outbox[0] && !outbox[0].steerHandle);
    await chat.shell('ls');
    await bot.soon(() => /^Sent to/.test(receipt.text) && receipt.buttons.length === 0);

    for (const [command, answer] of [
      ['/mode', /mode cannot be changed from here.*A hook cannot change the mode/],
      ['/plan Think first', /mode cannot be changed from here, so nothing was done/],
      ['/model', /model cannot be changed from here/],
      ['/screenshot', /No picture of this chat/],
      ['/new Start over', /cannot open a chat/],
      ['/tangent Write docs', /needs a new chat/],
      ['/stop', /stops at its next step/],
    ])
      assert.match((await bot.ask(command, { topic })).text, answer);
    assert.deepEqual(bot.client.state.outbox, []);
    assert.equal(await chat.shell('ls'), 'denied');
  });
});
