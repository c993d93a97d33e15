// Who may use the bot, and where it writes.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fromBot, matching, useBotScenes, withGreeting } from '../support/bot-scene.js';

describe('access to the bot', () => {
  const openBot = useBotScenes();
  const listUsers = async (relay) => JSON.parse((await relay.cli('telegram-users', '--json')).stdout);

  it('registers with a token that works once, expires, and cannot be guessed at', async (test) => {
    const bot = await openBot(test, { where: 'nowhere' });
    const { telegram, relay, user, clock } = bot;
    const stranger = telegram.addUser({ firstName: 'Stranger' });
    const tryAs = async (who, token) =>
      (await bot.ask(`/register ${token}`, { chat: who.chat, user: who })).text;
    await bot.check('telegram users', /Nobody is registered.*telegram-token/);
    assert.match((await bot.ask('/start')).text, /scan the QR code/);

    const token = await bot.newToken();
    assert.match(await tryAs(user, token), /You are registered\./);
    assert.doesNotMatch(await tryAs(stranger, token), /You are registered/);
    const old = await bot.newToken();
    clock.advance(11 * 60);
    assert.doesNotMatch(await tryAs(stranger, old), /You are registered/);

    const good = await bot.newToken();
    for (let guess = 0; guess < 12; guess++)
      stranger.say(stranger.chat, `/register ${String(guess).padStart(32, '0')}`);
    stranger.say(stranger.chat, `/register ${good}`);
    await bot.sees(/Too many/, { chat: stranger.chat });
    await bot.drained();
    assert.deepEqual(
      (await listUsers(relay)).map(({ id, name }) => [id, name]),
      [[user.id, 'Dev']],
    );
    assert.ok(telegram.commands.some(({ command }) => command === 'inbox'));
  });

  it('takes TELEGRAM_ALLOWED_USERS in place of tokens', async (test) => {
    const bot = await openBot(test, { where: 'nowhere', env: { TELEGRAM_ALLOWED_USERS: '7, 1001' } });
    const stranger = bot.telegram.addUser({ id: 555 });
    assert.match((await bot.ask('/start')).text, /requests come here/);
    const refusal = await bot.ask('/register 0123', { chat: stranger.chat, user: stranger });
    assert.match(refusal.text, /Only those in TELEGRAM_ALLOWED_USERS.*555/);
    assert.match((await bot.relay.cli('telegram-users', 'remove', '1001')).stderr, /take the id out there/);
  });

  it('does nothing for a stranger, an anonymous admin or a removed user', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { telegram, win, home, user, relay } = bot;
    const [stranger, colleague] = [telegram.addUser(), telegram.addUser({ firstName: 'Colleague' })];
    await bot.register(colleague);
    home.join(colleague);
    home.join(stranger);
    await user.tap(await bot.card(/1 member who is not registered/, 'Let them read'), 'Let them read');
    const topic = await bot.topic(/Fix cart/);
    await win.askToRun('npm test');
    const card = await bot.card(/npm test/);

    stranger.say(home, 'From a stranger', { topic });
    stranger.say(stranger.chat, '/status');
    assert.match((await stranger.tap(card, 'Run')).text, /not registered/);
    const anonymous = await bot.ask('From an admin', { topic, anonymous: true });
    assert.match(anonymous.text, /cannot tell who you are/);
    user.say(home, `/register ${await bot.newToken()}`, { anonymous: true });
    assert.equal((await relay.cli('telegram-users', 'remove', String(colleague.id))).status, 0);
    colleague.say(home, 'From a removed user', { topic });
    assert.match((await colleague.tap(card, 'Run')).text, /not registered/);

    await bot.drained();
    assert.deepEqual([await win.clicks(), await win.prompts(), fromBot(stranger.chat)], [[], [], []]);
    assert.deepEqual(
      (await listUsers(relay)).map(({ id }) => id),
      [user.id],
    );
  });

  it('does not take a topic of the same number in another group for its own', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { telegram, win, user } = bot;
    const topic = await bot.topic(/Fix cart/);
    const other = telegram.addGroup({ title: 'Other', members: [user] });
    let twin;
    do twin = other.createTopic(user, 'Twin');
    while (twin.id < topic.id);
    assert.equal(twin.id, topic.id);
    await win.askToRun('npm test');
    const [run] = (await bot.card(/npm test/)).buttons.flat();

    const refusal = await bot.ask('Wrong group', { chat: other, topic: twin });
    assert.match(refusal.text, /Sync is off in this group/);
    assert.match((await user.tapData(refusal, run.data)).text, /nothing was done/);
    assert.doesNotMatch((await bot.ask('/status', { chat: other })).text, /Fix cart/);
    assert.deepEqual([await win.clicks(), await win.prompts()], [[], []]);
  });

  it('names what a group lacks, and goes on by itself once that is mended', async (test) => {
    const bot = await openBot(test, { where: 'private', prepare: withGreeting });
    const basic = bot.telegram.addGroup({ kind: 'group', members: [bot.user], bot: { admin: false } });
    assert.match((await bot.ask('/sync@cursor_remote_test_bot', { chat: basic })).text, /Turn on Topics/);
    await bot.check('telegram chat', /Turn on Topics/);

    const forum = basic.migrate({ forum: true });
    await bot.sees(/not an admin/, { chat: forum });
    forum.setBotRights({ admin: true, rights: ['delete_messages'] });
    await bot.sees(/Give it Manage Topics/, { chat: forum });
    forum.setBotRights({ admin: true, rights: ['manage_topics', 'delete_messages'] });
    await bot.sees(/Sync is on[^]*Everyone in this group can read/, { chat: forum });
    await bot.sees(/Hello/, { chat: forum, topic: await bot.topic(/^shop — Fix cart$/, forum) });
    assert.equal((await bot.check('telegram chat', /A group/)).state, 'works');
  });

  it('stops writing in the chat of a user who is removed', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    await bot.relay.cli('telegram-users', 'remove', String(bot.user.id));
    await bot.win.askToRun('cat secrets');
    await bot.client.request('cat secrets');
    await bot.check('telegram chat', /no chat to write to/);
    await bot.ask('/start');
    assert.deepEqual(matching(/secrets/, bot.home), []);
  });

  it("tells a removed user nothing more through /inbox's copy of a request", async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const colleague = bot.telegram.addUser();
    await bot.register(colleague);
    const callId = await bot.win.askToRun('npm test');
    const card = await bot.card(/npm test/);
    colleague.say(colleague.chat, '/inbox');
    const copy = await bot.card(/npm test/, 'Run', { chat: colleague.chat });
    await bot.relay.cli('telegram-users', 'remove', String(colleague.id));
    await bot.win.resolveCard(callId, 'run');
    await bot.soon(() => card.buttons.length === 0);
    await bot.drained();
    assert.deepEqual(copy.edits, []);
  });

  it('does not move its home on a bare /start in a group', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const group = bot.telegram.addGroup({ members: [bot.user] });
    assert.match((await bot.ask('/start', { chat: group })).text, /Send \/sync/);
    await bot.check('telegram chat', /Your private chat/);
  });
});
