// Each way in which Telegram fails: the bot recovers, or `doctor` says what to do.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { startProxy } from '../../fakes/telegram/proxy.js';
import { matching, useBotScenes, withGreeting } from '../support/bot-scene.js';
import { useSystemProxy } from '../support/system-proxy.js';

const isOurPoll = ({ method }) => method === 'getUpdates';

describe('failures', () => {
  const openBot = useBotScenes();

  it('says that a revoked token must be replaced, and stops asking', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    bot.telegram.revokeToken();
    const check = await bot.check('telegram bot', /does not accept the bot's token.*BotFather/);
    assert.equal(check.state, 'unavailable');
    await bot.restart();
    await bot.check('telegram bot', /does not accept/);
    assert.equal(
      bot.telegram.calls.filter(({ method, status }) => method === 'getMe' && status === 401).length,
      1,
    );
  });

  it('says so when it has no token, or one that could not be one', async (test) => {
    const bot = await openBot(test, { where: 'nowhere', env: { TELEGRAM_BOT_TOKEN: '' } });
    await bot.check('telegram bot', /has no token.*\/newbot/);
    await bot.relay.stop();
    await bot.relay.start({ TELEGRAM_BOT_TOKEN: '1:a/../b?c' });
    await bot.check('telegram bot', /characters that no token has/);
    assert.deepEqual(bot.telegram.calls, []);
  });

  it('keeps a request while it is blocked or kicked, and sends it when let back in', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { user, win } = bot;
    user.block();
    await win.askToRun('npm test');
    await bot.check('telegram chat', /cannot write.*Unblock it/);
    user.unblock();
    await bot.card(/npm test/);

    const group = bot.telegram.addGroup({ members: [user] });
    await bot.ask('/sync', { chat: group });
    group.kickBot();
    await win.askToRun('npm run lint');
    await bot.check('telegram chat', /cannot write.*Add it to the group again/);
    group.setBotRights({ admin: true, rights: ['manage_topics', 'delete_messages'] });
    await bot.card(/npm run lint/, 'Run', { chat: group });
    await bot.check('telegram chat', /A group/);
  });

  it('names a rival program, and takes over from a webhook', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { telegram } = bot;
    await bot.soon(() => telegram.polling);
    const rival = new AbortController();
    const pollAsRival = () =>
      fetch(`${telegram.url}/bot${telegram.token}/getUpdates?timeout=50`, { signal: rival.signal });
    const rivalry = (async () => {
      for (;;) await (await pollAsRival()).text();
    })().catch(() => {});
    await bot.check('telegram bot', /Another program is using this Telegram bot/);
    rival.abort();
    await rivalry;
    await bot.soon(() => telegram.polling);
    await bot.drained();
    await bot.check('telegram bot', /Connected as @cursor_remote_test_bot/);

    telegram.setWebhook('https://example.com/hook');
    await bot.drained();
    assert.ok(!telegram.webhook);
  });

  it('outlasts server errors, pages that are not JSON, and broken connections', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { telegram, win } = bot;
    const faults = [{ status: 500, description: 'Internal Server Error: restart' }, 'html-502', 'reset'];
    for (const fault of faults) {
      telegram.failNext('sendMessage', fault);
      telegram.failNext(isOurPoll, fault);
    }
    await win.askToRun('npm test');
    await bot.card(/npm test/);
    await bot.drained();
    await bot.drained();
    assert.equal(telegram.calls.filter(({ fault }) => fault).length, 6);
    assert.equal(matching(/npm test/, bot.home).length, 1);
  });

  it('says when Telegram is out of reach, at the start too, and loses nothing', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { telegram, win, relay } = bot;
    await telegram.stop();
    await win.askToRun('npm test');
    await bot.check('telegram bot', /cannot be reached.*proxy/);
    await bot.restart();
    await bot.check('telegram bot', /cannot be reached/);
    assert.ok(!(await relay.cli('doctor')).stdout.includes(telegram.token.split(':')[1]));
    await telegram.start();
    await bot.card(/npm test/);
  });

  it('keeps the token out of an error that quotes it', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { telegram } = bot;
    telegram.failNext(
      isOurPoll,
      { status: 502, description: `No route to /bot${telegram.token}/getUpdates` },
      { times: Infinity },
    );
    await bot.drained();
    await bot.check('telegram bot', /No route to \/bot\d+:\[token\]/);
  });

  it('gives up a poll that hangs', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const { telegram, clock } = bot;
    telegram.failNext(isOurPoll, 'hang');
    await bot.drained();
    await bot.soon(() => telegram.calls.some(({ fault }) => fault));
    clock.advance(40);
    await bot.drained();
  });

  it('waits as long as Telegram says, through a restart', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting, mayFlood: true });
    const { telegram, win, clock, home } = bot;
    await bot.sees(/Hello/);
    telegram.flood(home, 600);
    await win.askToRun('npm test');
    await bot.check('telegram chat', /told the bot to wait \d+ s/);
    await bot.restart();
    await bot.check('telegram chat', /told the bot to wait \d+ s/);
    clock.advance(550);
    await bot.card(/npm test/);
    assert.equal(telegram.calls.filter(({ status }) => status === 429).length, 1);
  });

  it('reopens a closed topic, and replaces a deleted one with what waited in it', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { telegram, home, win } = bot;
    const topic = await bot.topic(/Fix cart/);
    await bot.sees(/Hello/);
    home.closeTopic(topic);
    telegram.failNext('sendMessage', { status: 400, description: 'Bad Request: TOPIC_CLOSED' });
    await win.askToRun('npm test');
    await bot.card(/npm test/, 'Run', { topic });
    assert.equal(home.topics()[0].closed, false);

    home.deleteTopic(topic);
    await win.addAssistant('Still here');
    const said = await bot.sees(/Still here/);
    assert.deepEqual([bot.topicNameOf(said), said.topic === topic.id], [topic.name, false]);
    await bot.card(/npm test/, 'Run', { topic: said.topic });
    assert.equal(home.topics().length, 1);
  });

  it('writes in General while it may not make topics', async (test) => {
    const bot = await openBot(test);
    bot.home.setBotRights({ admin: true, rights: ['delete_messages'] });
    await bot.win.askToRun('npm test');
    await bot.card(/^shop — Fix cart\n[^]*npm test/, 'Run', { topic: null });
    await bot.check('telegram chat', /cannot make topics.*Manage Topics/);
  });

  it('follows a group that Telegram says has moved', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { telegram, user, win } = bot;
    await bot.sees(/Hello/);
    const moved = telegram.addGroup({ members: [user] });
    telegram.failNext(
      ({ params }) => params.chat_id === bot.home.id,
      {
        status: 400,
        description: 'Bad Request: group chat was upgraded to a supergroup chat',
        parameters: { migrate_to_chat_id: moved.id },
      },
      { times: Infinity },
    );
    await win.askToRun('npm test');
    await user.tap(await bot.card(/npm test/, 'Run', { chat: moved }), 'Run');
    await bot.soon(async () => (await win.clicks()).length);
  });

  it('goes on when update ids start anew', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    await bot.soon(() => bot.telegram.pendingUpdates.length === 0);
    bot.telegram.restartUpdateIds(5);
    await bot.drained();
    await bot.drained();
  });

  it("goes through the system's proxy", async (test) => {
    let proxy;
    const env = async (telegram) => {
      proxy = await startProxy(telegram);
      test.after(() => proxy.close());
      return { TELEGRAM_API_URL: proxy.telegramUrl, ...(await useSystemProxy(test, proxy.url)) };
    };
    const bot = await openBot(test, { where: 'private', env });
    await bot.win.askToRun('npm test');
    await bot.card(/npm test/);
    assert.ok(
      proxy.requests.length >= bot.telegram.calls.length && proxy.requests.every(({ relayed }) => relayed),
    );
  });

  it('takes a tap on a message that Telegram has not yet reported as sent', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    await bot.client.waitFor(({ chats }) => chats.length);
    let report;
    bot.telegram.failNext('sendMessage', new Promise((resolve) => (report = resolve)));
    const tap = bot.user.tap(await bot.ask('/use'), /Fix cart/);
    await bot.soon(() => bot.telegram.pendingUpdates.length === 0);
    report();
    assert.ok(!(await tap).showAlert);
    await bot.sees(/now go to shop/);
  });

  it('stops making topics that Telegram refuses', async (test) => {
    const bot = await openBot(test);
    const isToTopic = ({ method, params }) => method === 'sendMessage' && params.message_thread_id;
    const refusal = { status: 400, description: 'Bad Request: message thread not found' };
    bot.telegram.failNext(isToTopic, refusal, { times: Infinity });
    await bot.win.askToRun('npm test');
    await bot.card(/npm test/, 'Run', { topic: null });
    assert.equal(bot.home.topics().length, 2);
  });

  for (const fault of ['html-502', { status: 400, description: 'Bad Request: SOMETHING_NEW' }]) {
    it(`says that its writes meet ${fault.status ?? fault}, and sends a request when that is over`, async (test) => {
      const bot = await openBot(test, { where: 'private' });
      const callOff = bot.telegram.failNext('sendMessage', fault, { times: Infinity });
      await bot.win.askToRun('npm test');
      await bot.soon(
        () => (bot.clock.advance(1), bot.telegram.calls.filter((call) => call.fault).length > 3),
      );
      await bot.check('telegram chat', /not getting through/);
      callOff();
      await bot.soon(() => (bot.clock.advance(1), matching(/npm test/, bot.home)[0]?.buttons.length));
      await bot.check('telegram chat', /Your private chat/);
    });
  }
});
