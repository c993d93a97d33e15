// All that a message carries reaches the agent, once.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useBotScenes, withGreeting } from '../support/bot-scene.js';

const JPEG = Buffer.concat([Buffer.from('ffd8ffe0', 'hex'), Buffer.alloc(2000, 7)]);
const LOG = Array.from({ length: 100 }, (_, at) => `line ${at} ${'x'.repeat(42)}`).join('\n');

describe('prompts', () => {
  const openBot = useBotScenes();

  /** As [text, pictures], once there are that many. */
  async function promptsOf(bot, count, win = bot.win) {
    await bot.soon(async () => (await win.prompts()).length >= count);
    return (await win.prompts()).map(({ text, images = [] }) => [text, images.length]);
  }

  it('carries a long paste, a quote, a reply, a hidden link and forwards', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { user, home, win } = bot;
    const topic = await bot.topic(/Fix cart/);
    await win.addAssistant('Either cache the total, or drop the index.');
    const answer = await bot.sees(/Either cache/);
    const photo = user.sendPhoto(home, JPEG, { caption: 'The old page' });

    assert.equal(user.paste(home, LOG, { topic }).length, 2);
    user.say(home, 'do this one', { replyTo: answer, quote: 'drop the index' });
    const entities = [{ type: 'text_link', offset: 5, length: 4, url: 'https://example.com/a' }];
    user.say(home, 'Like this', { topic, replyTo: photo, entities });
    assert.deepEqual(await promptsOf(bot, 3), [
      [LOG, 0],
      ['> drop the index\n\ndo this one', 0],
      ['> The old page\n\nLike [this](https://example.com/a)', 1],
    ]);

    user.say(home, 'Fix what she reports', { topic });
    user.say(home, '/stop does nothing', { topic, forwarded: true });
    user.sendPhoto(home, JPEG, { topic, forwarded: true, caption: 'See' });
    assert.deepEqual((await promptsOf(bot, 4)).slice(3), [
      ['Fix what she reports\n\nForwarded from Someone:\n/stop does nothing\n\nSee', 1],
    ]);
  });

  it('sends a paste once and whole, wherever a crash falls', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { user, home, telegram } = bot;
    await bot.ask('/use cart');
    await bot.drained();
    const callOff = telegram.failNext('sendMessage', 'html-502', { times: Infinity });
    const [first] = user.paste(home, `/new ${LOG}${LOG}`);
    await bot.soon(() => telegram.pendingUpdates.length === 0);
    await bot.restart('SIGKILL');
    await promptsOf(bot, 1);
    await bot.client.waitFor(({ outbox }) => outbox.length === 0);
    await bot.restart('SIGKILL', () => {
      callOff();
      telegram.redeliver(3);
    });
    await bot.replyTo(first);
    await bot.drained();
    assert.deepEqual(await promptsOf(bot, 1), [[LOG + LOG, 0]]);
  });

  it('keeps what is written before a chat is chosen, through a crash, unless it is discarded', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { user, home } = bot;
    await bot.client.waitFor(({ chats }) => chats.length);
    const list = await bot.replyTo(user.sendPhoto(home, JPEG, { caption: 'First' }));
    await user.tap(await bot.ask('Never mind'), 'Discard it');
    await bot.ask('/plan Second');
    await bot.drained();
    await bot.restart('SIGKILL');
    await bot.drained();
    await user.tap(list, /Fix cart/);
    await promptsOf(bot, 2);
    await bot.client.waitFor(({ outbox }) => outbox.length === 0);
    await bot.restart('SIGKILL');
    await bot.ask('/use cart');
    assert.deepEqual(await promptsOf(bot, 2), [
      ['First', 1],
      ['Second', 0],
    ]);
  });

  it("keeps /new's album, and what follows it, until a window is chosen", async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { user, home } = bot;
    const blog = await bot.openWindow({ project: 'blog' });
    await blog.addHuman('Earlier');
    await bot.client.waitFor(({ chats }) =>
      chats.some(({ project, health }) => project === 'blog' && health.state === 'ok'),
    );
    const command = user.sendPhoto(home, JPEG, { caption: '/new Copy these', album: 'one' });
    user.sendPhoto(home, JPEG, { album: 'one' });
    const list = await bot.replyTo(command);
    await bot.ask('In blue');
    await user.tap(list, 'blog');
    assert.deepEqual(await promptsOf(bot, 2, blog), [
      ['Copy these', 2],
      ['In blue', 0],
    ]);
  });
});
