// Which Telegram topic, or which private message, belongs to which chat.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, it } from 'node:test';
import { fromBot, labelsOf, matching, useBotScenes, withGreeting } from '../support/bot-scene.js';

const textsOf = async (win) => (await win.prompts()).map(({ text }) => text);
const namesIn = (chat) =>
  chat
    .topics()
    .map(({ name }) => name)
    .sort();

describe('topics', () => {
  const openBot = useBotScenes();

  it('posts the last five elements on /sync, and gives later chats and windows a topic', async (test) => {
    const prepare = async (win) => {
      for (let turn = 1; turn <= 4; turn++) {
        await win.addHuman(`Question ${turn}`);
        await win.addAssistant(`Answer ${turn}`);
      }
      await win.addChat({ title: 'Unused' });
    };
    const bot = await openBot(test, { prepare });
    const { home, win } = bot;
    const topic = await bot.topic(/^shop — Fix cart$/);
    await bot.sees(/Answer 4/, { topic });
    const shown = fromBot(home, topic).flatMap(({ text }) => text.match(/(Question|Answer) \d/g));
    assert.deepEqual(shown, ['Answer 2', 'Question 3', 'Answer 3', 'Question 4', 'Answer 4']);

    const blog = await bot.openWindow({ project: 'blog', chat: { title: 'Feed' } });
    await blog.addHuman('In another window');
    await bot.sees(/In another window/, { topic: await bot.topic(/^blog — Feed$/) });
    await win.switchChat(await win.addChat({ title: 'Taxes' }));
    await win.addHuman('In another tab');
    await bot.sees(/In another tab/, { topic: await bot.topic(/Taxes/) });
    assert.deepEqual(namesIn(home), ['blog — Feed', 'shop — Fix cart', 'shop — Taxes']);

    await bot.ask('/sync_all');
    await bot.topic(/Unused/);
    assert.deepEqual([await win.clicks(), await blog.clicks()], [[], []]);
  });

  it('keeps two chats of one title apart, through a rename and a restart', async (test) => {
    const [shopChat, blogChat] = ['shop', 'blog'].map((project) => ({
      id: randomUUID(),
      title: 'Fix tests',
      project,
    }));
    const prepare = (win) => Promise.all([win.addHuman('Shop words'), win.addChat(blogChat)]);
    const bot = await openBot(test, { generation: 'G4', tabs: 'sidebar', chat: shopChat, prepare });
    const { win: shop, home, user } = bot;
    const blog = await bot.openWindow({ project: 'blog', tabs: 'sidebar', chat: blogChat });
    await blog.addChat(shopChat);
    await blog.addHuman('Blog words');
    const topic = await bot.topic(/^blog — Fix tests$/);
    await bot.sees(/Blog words/, { topic });

    user.say(home, 'For the blog', { topic });
    await bot.soon(async () => (await textsOf(blog)).length);
    await blog.renameChat(blogChat.id, 'Fix the feed');
    await blog.evaluate(() => (document.title = document.title.replace('blog', 'blog [WSL: Ubuntu]')));
    await bot.soon(() => /Fix the feed/.test(home.topics().find(({ id }) => id === topic.id).name));
    await bot.restart();
    user.say(home, 'Again', { topic });
    await bot.soon(async () => (await textsOf(blog)).length === 2);
    assert.deepEqual([await textsOf(shop), await textsOf(blog)], [[], ['For the blog', 'Again']]);
    assert.equal(home.topics().length, 2);
    assert.equal(matching(/Blog words/, home).length, 1);
  });

  it('keeps the topic of a new chat when that gets its id', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const first = await bot.topic(/Fix cart/);
    bot.user.say(bot.home, '/new Write the docs', { topic: first });
    const { topic } = await bot.sees(/A new chat/);
    await bot.soon(async () => (await textsOf(bot.win)).length);
    await bot.win.addAssistant('Writing them');
    await bot.sees(/Writing them/, { topic });
    const [{ text, chatId }] = await bot.win.prompts();
    assert.equal(text, 'Write the docs');
    assert.notEqual(chatId, bot.win.chatId);
    assert.equal(bot.home.topics().length, 2);
  });

  it('asks before deleting, and deletes only topics that it made', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { home, user } = bot;
    home.createTopic(user, 'Lunch');
    const blog = await bot.openWindow({ project: 'blog', chat: { title: 'Feed' } });
    await blog.addHuman('Soon gone');
    await bot.sees(/Soon gone/);
    await blog.close();
    await bot.client.waitFor(({ chats }) => chats.every(({ project }) => project !== 'blog'));

    const cleanup = await bot.ask('/cleanup');
    assert.match(cleanup.text, /no longer open[^]*\n• blog — Feed$/);
    assert.equal(home.topics().length, 3);
    await user.tap(cleanup, 'Delete 1 topic');
    await bot.sees(/^Deleted 1 topic/);
    assert.deepEqual(namesIn(home), ['Lunch', 'shop — Fix cart']);

    await user.tap(await bot.ask('/purge'), 'Cancel');
    await bot.sees(/^Nothing was deleted/);
    await user.tap(await bot.ask('/unsync'), 'Stop, and keep the topics');
    await bot.sees(/^Sync is off.*Nothing was deleted/);
    assert.match((await bot.ask('Ignored', { topic: await bot.topic(/Fix cart/) })).text, /Sync is off/);
    await user.tap(await bot.ask('/purge'), 'Delete 1 topic');
    await bot.sees(/^Sync is off.*Deleted 1 topic/);
    assert.deepEqual([namesIn(home), await textsOf(bot.win)], [['Lunch'], []]);
  });

  it('in a private chat, follows a reply, else /use, and never guesses', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { win: shop, user } = bot;
    const blog = await bot.openWindow({ project: 'blog', chat: { title: 'Feed' } });
    await blog.setBusy(true);
    await blog.addAssistant('From the blog');
    const said = await bot.sees(/^blog — Feed\nFrom the blog$/);
    await blog.setBusy(false);

    const list = await bot.ask('Before a choice');
    assert.deepEqual(labelsOf(list).sort(), ['Discard it', 'blog — Feed', 'shop — Fix cart']);
    await user.tap(list, 'shop — Fix cart');
    await bot.sees(/now go to shop — Fix cart/);
    assert.equal((await bot.ask('To the chosen one')).text, 'Sent to shop — Fix cart');
    assert.equal((await bot.ask('To the blog', { replyTo: said })).text, 'Sent to blog — Feed');
    assert.match((await bot.ask('/use feed')).text, /now go to blog — Feed/);
    await bot.restart();
    assert.equal((await bot.ask('After a restart')).text, 'Sent to blog — Feed');
    assert.deepEqual(await textsOf(shop), ['Before a choice', 'To the chosen one']);
    assert.deepEqual(await textsOf(blog), ['To the blog', 'After a restart']);
  });

  it('does not sound, after /sync, the finish of a turn that ended while sync was off', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { win, client, home } = bot;
    await win.setBusy(true);
    await win.addAssistant('Working on it');
    await bot.sees(/Working on it/);
    await bot.ask('/unsync');
    await win.setBusy(false);
    await client.waitFor(({ agentStatus }) => agentStatus === 'idle');
    // The turn is over once it has been at rest for a while, or after a restart.
    await bot.restart();
    await bot.ask('/sync');
    await win.addHuman('Later words');
    await bot.sees(/Later words/);
    // A finish would follow the last words, as soon as Telegram's pace allows.
    const writtenAt = bot.clock.now();
    await bot.soon(() => bot.clock.now() - writtenAt > 10_000);
    assert.deepEqual(matching(/Finished/, home), []);
  });

  it('uses topics in a private chat that has them', async (test) => {
    const bot = await openBot(test, {
      where: 'private',
      api: { privateTopics: true },
      prepare: withGreeting,
    });
    const topic = await bot.topic(/^shop — Fix cart$/);
    await bot.sees(/^Hello$/, { topic });
    bot.user.say(bot.home, 'In a private topic', { topic });
    await bot.soon(async () => (await textsOf(bot.win)).length);
    assert.deepEqual(await textsOf(bot.win), ['In a private topic']);
  });
});
