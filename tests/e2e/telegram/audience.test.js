// The bot posts in a group only before readers whom its owner has agreed to.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { matching, useBotScenes, withGreeting } from '../support/bot-scene.js';

const AGREE = 'Let them read';

describe("a group's readers", () => {
  const openBot = useBotScenes();

  /** Resolves when the bot has had its chance to post a request. */
  async function expectSilence(bot, group, command) {
    await bot.win.askToRun(command);
    await bot.client.request(command);
    await bot.ask('/inbox', { chat: bot.user.chat });
    await bot.card(new RegExp(command), 'Run', { chat: bot.user.chat });
    await bot.drained();
    assert.deepEqual(matching(new RegExp(command), group), []);
  }

  it('asks before the first post, takes only the yes of who asked, and counts again', async (test) => {
    const bot = await openBot(test, { where: 'private', prepare: withGreeting });
    const { telegram, user } = bot;
    const [stranger, colleague] = [telegram.addUser(), telegram.addUser()];
    await bot.register(colleague);
    const group = telegram.addGroup({ members: [user, stranger, colleague] });
    const question = await bot.ask('/sync', { chat: group });
    assert.match(question.text, /1 member who is not registered/);
    assert.match((await stranger.tap(question, AGREE)).text, /not registered/);
    assert.match((await colleague.tap(question, AGREE)).text, /Only the user who chose/);

    group.join(telegram.addUser());
    await user.tap(question, AGREE);
    const again = await bot.card(/2 members who are not registered/, AGREE, { chat: group });
    assert.deepEqual([group.topics(), matching(/Hello|Fix cart/, group)], [[], []]);
    await user.tap(again, AGREE);
    await bot.sees(/Hello/, { chat: group });
    await bot.restart();
    await bot.win.askToRun('npm test');
    await bot.card(/npm test/, 'Run', { chat: group });
    await bot.soon(() => question.deleted && again.deleted);
  });

  it('holds everything when someone joins, even in the place of another, and loses nothing', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { telegram, user, home, win } = bot;
    await bot.sees(/Hello/);
    const first = telegram.addUser();
    home.join(first);
    const question = await bot.card(/1 member/, AGREE);
    await win.addAssistant('Said meanwhile');
    await expectSilence(bot, home, 'npm test');
    await bot.check('telegram chat', /posts nothing until you agree.*Let them read/);
    assert.deepEqual(matching(/Said meanwhile/, home), []);
    await user.tap(question, AGREE);
    await bot.card(/npm test/);
    await bot.sees(/Said meanwhile/);
    await bot.soon(() => question.deleted);

    const second = telegram.addUser();
    await bot.restart('SIGINT', async () => {
      home.leave(first);
      home.join(second);
      await win.askToRun('make secrets');
    });
    await bot.card(/1 member/, AGREE);
    await expectSilence(bot, home, 'npm run lint');
    assert.deepEqual(matching(/make secrets/, home), []);
    home.leave(second);
    await bot.card(/npm run lint/);
  });

  it('asks once about readers that it finds at the start, as after an upgrade', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { telegram, user, home } = bot;
    await bot.sees(/Hello/);
    await bot.restart('SIGINT', () => home.members.push(telegram.addUser()));
    const question = await bot.card(/1 member/, AGREE);
    await bot.drained();
    await bot.restart();
    await expectSilence(bot, home, 'npm test');
    assert.deepEqual(matching(/1 member/, home), [question]);
    await user.tap(question, AGREE);
    await bot.card(/npm test/);
    assert.equal(home.topics().length, 1);
  });

  it('notices a group made public, and takes what it held along to a private chat', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { user, home, clock } = bot;
    await bot.sees(/Hello/);
    home.username = 'our_agents';
    clock.advance(61);
    user.say(home, '/status');
    await bot.card(/anyone on Telegram/, AGREE);
    await bot.win.askToRun('npm test');
    await bot.ask('/sync', { chat: user.chat });
    await bot.card(/npm test/, 'Run', { chat: user.chat });
    await bot.ask('/help');
    assert.deepEqual(matching(/npm test|Fix cart/, home), []);
  });

  it('counts a removed user as a stranger, and posts nothing while it cannot count', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { telegram, home, relay } = bot;
    const colleague = telegram.addUser();
    await bot.register(colleague);
    home.join(colleague);
    await bot.drained();
    await bot.sees(/Hello/);
    const callOff = telegram.failNext('getChatMemberCount', 'html-502', { times: Infinity });
    await relay.cli('telegram-users', 'remove', String(colleague.id));
    await expectSilence(bot, home, 'npm test');
    await bot.check('telegram chat', /cannot tell who reads/);
    callOff();
    await bot.card(/1 member/, AGREE);
    assert.deepEqual(matching(/npm test/, home), []);
  });
});
