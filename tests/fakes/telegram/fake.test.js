// The envelope, injected faults, the proxy and the picture.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { test } from 'node:test';
import { Bot } from 'grammy';
import { until } from '../../e2e/support/until.js';
import { button, fails, keyboard, refused, setUp } from './fixture.js';
import { imageSize } from './image-size.js';
import { drawChat, savePicture } from './picture.js';
import { startProxy } from './proxy.js';

const urlOf = (telegram, method) => `${telegram.url}/bot${telegram.token}/${method}`;
const textsIn = (chat) => chat.messages().map(({ text }) => text);

test('a whole grammY bot holds a conversation', async (t) => {
  const { telegram, ann } = await setUp(t);
  const bot = new Bot(telegram.token, { client: { apiRoot: telegram.url } });
  bot.command('start', (context) => context.reply(`Run ${context.match}?`, keyboard([button('Run')])));
  bot.callbackQuery('Run', (context) => context.answerCallbackQuery('Running'));
  const running = bot.start();
  ann.openLink(`https://t.me/${telegram.bot.username}?start=tests`);
  const question = await until(() => ann.chat.messages({ fromBot: true })[0]);
  const answer = await ann.tap(question, 'Run');
  await until(() => telegram.polling);
  ann.say(ann.chat, 'Bye');
  await Promise.all([bot.stop(), running]);
  assert.equal(question.text, 'Run tests?');
  assert.deepEqual(answer, { text: 'Running', showAlert: false });
  assert.deepEqual(telegram.violations, []);
});

test('arguments come as query, form, JSON or multipart, and method names in any case', async (t) => {
  const { telegram, ann, pass } = await setUp(t);
  const fields = { chat_id: ann.id, text: 'é &+\n1', disable_notification: true };
  const multipart = new FormData();
  for (const [name, value] of Object.entries(fields)) multipart.set(name, value);
  const headers = { 'content-type': 'application/json' };
  await fetch(urlOf(telegram, `SENDmessage?${new URLSearchParams(fields)}`));
  for (const options of [
    { body: new URLSearchParams(fields) },
    { body: JSON.stringify(fields), headers },
    { body: multipart },
  ]) {
    pass(1);
    await fetch(urlOf(telegram, 'sendMessage'), { method: 'POST', ...options });
  }
  assert.deepEqual(textsIn(ann.chat), Array(4).fill(fields.text));
  assert.deepEqual(
    telegram.calls.map(({ method, params, status }) => [
      method,
      params.chat_id,
      params.disable_notification,
      status,
    ]),
    Array(4).fill(['sendMessage', ann.id, true, 200]),
  );
  assert.deepEqual(telegram.violations, []);
});

test('bad paths, methods and tokens are refused', async (t) => {
  const { telegram, api, clientFor } = await setUp(t);
  const reply = await fetch(`${telegram.url}/getMe`);
  assert.equal(reply.status, 404);
  assert.deepEqual(await reply.json(), { ok: false, error_code: 404, description: 'Not Found' });
  await fails(api.raw.getTopics({}), 404, 'Not Found: method not found');
  await fails(clientFor('nonsense').getMe(), 401, 'Unauthorized: invalid token specified');
  const poll = api.getUpdates({ timeout: 50 });
  await until(() => telegram.polling);
  const token = telegram.revokeToken();
  await fails(poll, 401, 'Unauthorized');
  await fails(api.getMe(), 401, 'Unauthorized');
  assert.deepEqual(await clientFor(token).getMe(), telegram.bot);
});

test('unknown arguments and wrong types pass or fail as in Telegram, and are recorded', async (t) => {
  const { telegram, api, ann } = await setUp(t);
  assert.equal((await api.sendMessage(ann.id, 12, { silent: true })).text, '12');
  await refused(
    api.sendMessage(ann.id, 'a', { reply_markup: '{' }),
    "can't parse reply keyboard markup JSON object",
  );
  await refused(
    api.sendMessage(ann.id, 'a', { link_preview_options: { is_disabled: 'yes' } }),
    'Field "is_disabled" must be of type Boolean',
  );
  assert.deepEqual(
    telegram.violations.map(({ kind, detail }) => `${kind} ${detail}`),
    ['wrong-type text', 'unknown-argument silent', 'wrong-type reply_markup', 'wrong-type is_disabled'],
  );
});

test('commands are checked and kept per scope', async (t) => {
  const { telegram, api } = await setUp(t);
  const commands = [{ command: 'new_chat', description: 'Start a chat' }];
  await api.setMyCommands(commands);
  assert.deepEqual([await api.getMyCommands(), telegram.commands], [commands, commands]);
  assert.deepEqual(await api.getMyCommands({ scope: { type: 'all_group_chats' } }), []);
  await refused(api.setMyCommands([{ command: 'New-chat', description: 'a' }]), 'BOT_COMMAND_INVALID');
});

test('faults strike the calls that they were planned for', async (t) => {
  const { telegram, api, ann } = await setUp(t);
  telegram.failNext('getMe', { status: 500, description: 'Internal Server Error: restart' }, { times: 2 });
  telegram.failNext('getMe', 'html-502');
  telegram.failNext(({ params }) => params.text === 'lost', 'reset');
  telegram.failNext(({ params }) => params.text === 'unconfirmed', 'reset-after-effect');
  await api.sendMessage(ann.id, 'fine');
  await assert.rejects(api.sendMessage(ann.id, 'lost'), { name: 'HttpError' });
  await assert.rejects(api.sendMessage(ann.id, 'unconfirmed'), { name: 'HttpError' });
  assert.deepEqual(textsIn(ann.chat), ['fine', 'unconfirmed']);
  await fails(api.getMe(), 500, 'Internal Server Error: restart');
  await fails(api.getMe(), 500, 'Internal Server Error: restart');
  const gateway = await fetch(urlOf(telegram, 'getMe'));
  assert.deepEqual([gateway.status, (await gateway.text()).slice(0, 6)], [502, '<html>']);
});

test('a hung call lasts until the server stops, and a restart keeps the state', async (t) => {
  const { telegram, api, ann, newMessages } = await setUp(t);
  telegram.failNext('getMe', 'hang');
  const hung = assert.rejects(api.getMe(), { name: 'HttpError' });
  await until(() => telegram.calls.length);
  await telegram.stop();
  await hung;
  await assert.rejects(api.getMe(), ({ error }) => error.code === 'ECONNREFUSED');
  ann.say(ann.chat, 'meanwhile');
  await telegram.start();
  assert.equal((await newMessages())[0].text, 'meanwhile');
});

test('the proxy relays to its fake alone', async (t) => {
  const [{ telegram }, { telegram: other }] = [await setUp(t), await setUp(t)];
  const proxy = await startProxy(telegram);
  t.after(() => proxy.close());
  const urls = [
    urlOf(telegram, 'getMe'),
    `${proxy.telegramUrl}/bot${telegram.token}/getMe`,
    urlOf(other, 'getMe'),
  ];
  const statuses = [];
  for (const path of urls)
    statuses.push((await once(get(proxy.url, { path }), 'response'))[0].resume().statusCode);
  assert.deepEqual(statuses, [200, 200, 403]);
  assert.deepEqual(
    proxy.requests.map(({ url }) => url),
    urls,
  );
  assert.deepEqual([telegram.calls.length, other.calls.length], [2, 0]);
});

test('a chat can be drawn', async (t) => {
  const { api, ann } = await setUp(t);
  await api.sendMessage(ann.id, '<b>a<i>&lt;</i></b>c', { parse_mode: 'HTML', ...keyboard([button('Run')]) });
  assert.match(drawChat(ann.chat), /"bold">a<span class="italic">&#60;<\/span><\/span>c.*>Run</);
  assert.equal(imageSize(await savePicture(ann.chat)).width, 780);
});
