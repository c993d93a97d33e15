import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../../e2e/support/until.js';
import { fails, HOUR, setUp } from './fixture.js';

const RIVAL =
  'Conflict: terminated by other getUpdates request; make sure that only one bot instance is running';

const texts = async (poll) => (await poll).map(({ message }) => message.text).join('');
const kinds = async (poll) => (await poll).map((update) => Object.keys(update)[1]);

test('an offset confirms, a limit cuts, and the rest comes again', async (t) => {
  const { api, hasty, ann } = await setUp(t);
  for (const text of 'abcd') ann.say(ann.chat, text);
  const [{ update_id: first }] = await api.getUpdates();
  assert.equal(await texts(hasty.getUpdates()), 'a', 'the same offset at once gets one update');
  assert.equal(await texts(api.getUpdates({ limit: 2 })), 'ab');
  assert.equal(await texts(api.getUpdates({ limit: -5 })), 'a');
  assert.equal(await texts(api.getUpdates({ offset: first + 1 })), 'bcd');
  assert.equal(await texts(api.getUpdates({ offset: first + 100 })), 'bcd');
  assert.equal(await texts(api.getUpdates({ offset: -2 })), 'cd');
  assert.equal(await texts(api.getUpdates()), 'cd');
});

test('a poll waits for an update, for 50 s at most, and for 3 s when it is repeated', async (t) => {
  const { telegram, api, hasty, ann, pass } = await setUp(t);
  async function assertWaits(poll, seconds) {
    await until(() => telegram.polling);
    pass(seconds - 1);
    await hasty.getMe();
    assert.ok(telegram.polling);
    pass(1);
    await hasty.getMe();
    assert.ok(!telegram.polling);
    assert.deepEqual(await poll, []);
  }
  await assertWaits(api.getUpdates({ timeout: 500 }), 50);
  assert.deepEqual(await api.getUpdates(), []);
  await assertWaits(hasty.getUpdates(), 3);
  const poll = api.getUpdates({ timeout: 30 });
  await until(() => telegram.polling);
  ann.say(ann.chat, 'a');
  assert.equal(await texts(poll), 'a');
});

test('presses expire after 150 s and messages after 24 h', async (t) => {
  const { hasty, ann, pass } = await setUp(t);
  ann.tapDataWithoutWaiting(ann.say(ann.chat, 'a'), 'data');
  pass(149);
  assert.deepEqual(await kinds(hasty.getUpdates()), ['message', 'callback_query']);
  pass(1);
  assert.deepEqual(await kinds(hasty.getUpdates()), ['message']);
  pass(24 * HOUR - 151);
  assert.equal((await hasty.getWebhookInfo()).pending_update_count, 1);
  pass(1);
  assert.deepEqual(await hasty.getUpdates(), []);
});

test('allowed_updates sticks until an empty list', async (t) => {
  const { api, ann, news } = await setUp(t);
  await api.getUpdates({ allowed_updates: ['edited_message'] });
  await api.getUpdates();
  ann.edit(ann.say(ann.chat, 'a'), 'b');
  assert.deepEqual(await kinds(news()), ['edited_message']);
  await api.getUpdates({ allowed_updates: [] });
  ann.say(ann.chat, 'c');
  assert.equal(await texts(news()), 'c');
});

test('the older of two polls gets the conflict, and a second conflict is held back', async (t) => {
  const { telegram, hasty, ann, pass } = await setUp(t);
  const first = fails(hasty.getUpdates({ timeout: 50 }), 409, RIVAL);
  await until(() => telegram.polling);
  const second = fails(hasty.getUpdates({ timeout: 50 }), 409, RIVAL);
  await first;
  const third = hasty.getUpdates({ timeout: 50 });
  await until(() => telegram.calls.length === 3);
  assert.equal(telegram.calls[1].status, undefined);
  pass(3);
  await second;
  ann.say(ann.chat, 'a');
  assert.equal(await texts(third), 'a');
});

test('a webhook shuts polling out until it is deleted', async (t) => {
  const { telegram, api, ann } = await setUp(t);
  const poll = fails(api.getUpdates({ timeout: 50 }), 409, 'Conflict: terminated by setWebhook request');
  await until(() => telegram.polling);
  await api.setWebhook('https://hook.test/');
  await poll;
  await fails(
    api.getUpdates(),
    409,
    "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
  );
  assert.equal((await api.getWebhookInfo()).url, 'https://hook.test/');
  ann.say(ann.chat, 'a');
  await api.deleteWebhook();
  assert.equal(await texts(api.getUpdates()), 'a');
  await api.deleteWebhook({ drop_pending_updates: true });
  assert.deepEqual(await api.getUpdates(), []);
});

test('confirmed updates can come again, and ids can restart lower', async (t) => {
  const { telegram, api, ann } = await setUp(t);
  for (const text of 'ab') ann.say(ann.chat, text);
  const updates = await api.getUpdates();
  const offset = updates[1].update_id + 1;
  assert.deepEqual(await api.getUpdates({ offset }), []);
  telegram.redeliver();
  assert.deepEqual(await api.getUpdates({ offset }), updates);
  assert.deepEqual(await api.getUpdates({ offset }), []);
  telegram.restartUpdateIds(40);
  ann.say(ann.chat, 'c');
  assert.equal((await api.getUpdates({ offset }))[0].update_id, 40);
});
