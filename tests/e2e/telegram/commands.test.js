// Prompting and steering an agent from its topic.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { labelsOf, matching, useBotScenes, withGreeting } from '../support/bot-scene.js';
import { makeProject } from '../support/phone-project.js';

const JPEG = Buffer.concat([Buffer.from('ffd8ffe0', 'hex'), Buffer.alloc(2000, 7)]);

describe('commands', () => {
  const openBot = useBotScenes();

  async function openTopic(test, options) {
    const bot = await openBot(test, { prepare: withGreeting, ...options });
    const topic = await bot.topic(/Fix cart/);
    const prompts = (count) =>
      bot.soon(async () => (await bot.win.prompts()).length >= count && bot.win.prompts());
    return { bot, topic, prompts, ...bot, ask: (text) => bot.ask(text, { topic }) };
  }

  it('sends text and photos as prompts, and answers what it cannot send', async (test) => {
    const { bot, topic, prompts, user, home, win } = await openTopic(test);
    const text = '/src/a.js is <b>broken</b>\n$(reboot) 😀';
    const written = user.say(home, text, { topic });
    user.sendPhoto(home, JPEG, { topic, caption: 'Like this', album: 'one' });
    user.sendPhoto(home, JPEG, { topic, album: 'one' });
    const [first, second] = await prompts(2);
    assert.deepEqual([first.text, second.text], [text, 'Like this']);
    assert.deepEqual(
      second.images.map(({ size }) => size),
      [JPEG.length, JPEG.length],
    );

    assert.match((await bot.replyTo(user.sendVoice(home, JPEG, { topic }))).text, /cannot be sent/);
    assert.match((await bot.replyTo(user.sendSticker(home, { topic }))).text, /cannot be sent/);
    user.edit(written, 'Changed my mind');
    await bot.sees(/An edit does not reach the agent/);
    assert.match((await bot.ask('/frobnicate', { topic })).text, /no such command/);
    assert.match((await bot.ask('In General')).text, /No agent reads this topic/);
    assert.equal((await win.prompts()).length, 2);
  });

  it('asks before it sets a draft on the desk aside', async (test) => {
    const { bot, topic, prompts, user, home, win } = await openTopic(test);
    await win.setDraft('Half a thought');
    user.say(home, 'Urgent', { topic });
    await user.tap(await bot.card(/Half a thought[^]*Urgent/, 'Send anyway'), 'Send anyway');
    assert.equal((await prompts(1))[0].text, 'Urgent');
    await bot.soon(async () => (await win.draft()) === 'Half a thought');
  });

  it('/stop stops, unless it comes late', async (test) => {
    const { bot, topic, ask, win, client } = await openTopic(test);
    await win.setBusy(true);
    await client.waitFor(({ agentStatus }) => agentStatus !== 'idle');
    assert.match((await bot.ask('/stop', { topic, secondsAgo: 600 })).text, /reached the computer late/);
    assert.deepEqual(await win.clicks(), []);
    assert.match((await ask('/stop')).text, /Stopped/);
    assert.deepEqual(
      (await win.clicks()).map(({ control }) => control),
      ['stop'],
    );
  });

  it('/mode, /model, /plan and /agent steer, and /status shows it', async (test) => {
    const { bot, topic, ask, prompts, user, home, win } = await openTopic(test);
    await win.configure({ models: ['Quick', 'Deep'] });
    const modes = await ask('/mode');
    assert.ok(labelsOf(modes).includes('✓ Agent'));
    await user.tap(modes, 'Ask');
    await bot.soon(() => modes.text === 'Mode: Ask' && labelsOf(modes).includes('✓ Ask'));
    const models = await ask('/model');
    await user.tap(models, 'Deep');
    await bot.soon(() => models.text === 'Model: Deep');
    assert.match(
      (await ask('/status')).text,
      /Fix cart: Idle\nMode: Ask\nModel: Deep[^]*Sync: on, here[^]*Windows: 1, topics: 1/,
    );

    assert.match((await ask('/plan')).text, /Put the prompt after the command/);
    user.say(home, '/plan Think first', { topic });
    await prompts(1);
    assert.equal((await win.selection()).mode, 'plan');
    user.say(home, '/agent@cursor_remote_test_bot Now do it', { topic });
    assert.deepEqual(
      (await prompts(2)).map(({ text }) => text),
      ['Think first', 'Now do it'],
    );
    assert.equal((await win.selection()).mode, 'agent');
  });

  it('/history loads older messages', async (test) => {
    const prepare = async (win) => {
      await win.configure({ pageSize: 10 });
      await win.addRows(Array.from({ length: 30 }, (_, at) => ({ kind: 'human', text: `Row ${at}` })));
    };
    const { ask } = await openTopic(test, { generation: 'G2', prepare });
    const rowsIn = async (command) => (await ask(command)).text.match(/(?<=Row )\d+/g).map(Number);
    assert.deepEqual(await rowsIn('/history'), [25, 26, 27, 28, 29]);
    assert.deepEqual(
      await rowsIn('/history 15'),
      Array.from({ length: 15 }, (_, at) => 15 + at),
    );
    assert.match((await ask('/history many')).text, /Give a number/);
  });

  it('/diff sends a patch, and /screenshot a picture', async (test) => {
    const project = makeProject(test, { 'cart.js': 'old\n' });
    const { ask } = await openTopic(test, { path: project.path });
    assert.equal((await ask('/diff')).text, 'Nothing has changed.');
    project.write({ 'cart.js': 'new\n', 'tax.js': 'added\n' });
    const { document, text } = await ask('/diff');
    assert.match(text, /Changed files: 2, \+2 -1/);
    assert.equal(document.name, 'changes.patch');
    assert.match(
      String(document.bytes),
      /--- a\/cart\.js[^]*-old\n\+new\n[^]*\+\+\+ b\/tax\.js[^]*\+added\n/,
    );
    assert.equal((await ask('/screenshot')).photo.bytes.subarray(0, 2).toString('hex'), 'ffd8');
  });

  it('/new asks for the window if there are two, and /help lists the menu', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    const blog = await bot.openWindow({ project: 'blog' });
    await blog.addHuman('Earlier');
    await bot.client.waitFor(({ chats }) =>
      chats.some(({ project, health }) => project === 'blog' && health.state === 'ok'),
    );
    await bot.user.tap(await bot.ask('/new Start here'), 'blog');
    await bot.sees(/^Sent to blog/);
    assert.deepEqual(
      (await blog.prompts()).map(({ text }) => text),
      ['Start here'],
    );
    assert.deepEqual(await bot.win.clicks(), []);

    const { text } = await bot.ask('/help');
    assert.deepEqual(
      text.match(/^\/\w+/gm),
      bot.telegram.commands.map(({ command }) => `/${command}`),
    );
  });

  it('delivers a recent prompt after an outage, and asks about an old one', async (test) => {
    const { bot, topic, prompts, user, home, win, telegram } = await openTopic(test);
    // A reply whose answer from Telegram is cut off would be sent again.
    await bot.drained();
    await bot.restart('SIGINT', () => {
      user.say(home, 'From last night', { topic, secondsAgo: 9 * 3600 });
      user.say(home, 'From just now', { topic, secondsAgo: 30 });
    });
    const card = await bot.card(/From last night/, 'Send anyway');
    await prompts(1);
    await bot.drained();
    await bot.restart('SIGKILL', () => telegram.redeliver());
    await bot.drained();
    assert.deepEqual(
      (await win.prompts()).map(({ text }) => text),
      ['From just now'],
    );
    assert.deepEqual(matching(/From last night/, home), [card]);

    await user.tap(card, 'Send anyway');
    assert.equal((await prompts(2))[1].text, 'From last night');
    assert.equal(matching(/Sync is on/, home).length, 1);
  });

  it('finishes after a crash an update that it had taken but not dealt with', async (test) => {
    const { bot, topic, prompts, user, home, telegram } = await openTopic(test);
    telegram.failNext('getFile', 'hang');
    user.sendPhoto(home, JPEG, { topic, caption: 'Cut short' });
    await bot.soon(
      () => telegram.calls.some(({ method }) => method === 'getFile') && !telegram.pendingUpdates.length,
    );
    await bot.restart('SIGKILL');
    await prompts(1);
    await bot.restart('SIGKILL');
    await bot.drained();
    assert.deepEqual(
      (await prompts(1)).map(({ text }) => text),
      ['Cut short'],
    );
  });

  it('keeps an album with a command in its caption together', async (test) => {
    const { topic, prompts, user, home } = await openTopic(test);
    user.sendPhoto(home, JPEG, { topic, caption: '/plan Copy these', album: 'one' });
    user.sendPhoto(home, JPEG, { topic, album: 'one' });
    const [{ text, images }] = await prompts(1);
    assert.deepEqual([text, images.length], ['Copy these', 2]);
  });

  it('sends what follows /new to the new chat, or nowhere', async (test) => {
    const bot = await openBot(test, { where: 'private', prepare: withGreeting });
    const { user, home, win } = bot;
    await bot.ask('/use cart');
    user.say(home, '/new', { secondsAgo: 200 });
    const held = await bot.ask('After a late one');
    assert.match(held.text, /No chat is chosen/);
    await user.tap(held, 'Discard it');

    await bot.ask('/use cart');
    user.say(home, '/new');
    assert.match((await bot.ask('Right behind it')).text, /^Sent to/);
    const [{ text, chatId }] = await win.prompts();
    assert.deepEqual([text, chatId === win.chatId], ['Right behind it', false]);
  });

  it('does not deny, after a restart, a prompt that /new has sent', async (test) => {
    const bot = await openBot(test, { where: 'private', prepare: withGreeting });
    const callOff = bot.telegram.failNext('sendMessage', 'html-502', { times: Infinity });
    const command = bot.user.say(bot.home, '/new Deploy it');
    await bot.soon(async () => (await bot.win.prompts()).length);
    await bot.client.waitFor(({ outbox }) => outbox.length === 0);
    await bot.restart('SIGKILL', callOff);
    assert.match((await bot.replyTo(command)).text, /^Sent to/);
    assert.equal((await bot.win.prompts()).length, 1);
  });
});
