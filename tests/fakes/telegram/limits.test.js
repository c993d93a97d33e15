import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fails, setUp } from './fixture.js';

const throttled = (call, seconds = 30) =>
  fails(call, 429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });

async function repeat(times, action) {
  for (let index = 0; index < times; index++) await action(index);
}

test('sends, edits and topic changes share 20 a minute in a group, in a sliding window', async (t) => {
  const { hasty, forum, addGroup, pass } = await setUp(t, { retryAfter: 1 });
  await repeat(4, async () => {
    const { message_thread_id: topic } = await hasty.createForumTopic(forum.id, 'a');
    const { message_id: id } = await hasty.sendMessage(forum.id, 'a');
    await hasty.editMessageText(forum.id, id, 'b');
    pass(5);
    await hasty.editForumTopic(forum.id, topic, { name: 'b' });
    await hasty.deleteForumTopic(forum.id, topic);
    pass(5);
  });
  pass(19);
  await throttled(hasty.sendMessage(forum.id, 'a'), 1);
  await hasty.sendMessage(addGroup().id, 'a');
  pass(1);
  await repeat(3, () => hasty.sendMessage(forum.id, 'a'));
  pass(2);
  await throttled(hasty.sendMessage(forum.id, 'a'), 1);
});

for (const [allowed, gap] of [
  [3, 0],
  [8, 0.5],
  [60, 0.75],
])
  test(`a private chat takes ${allowed} messages ${gap} s apart`, async (t) => {
    const { hasty, ann, pass } = await setUp(t);
    await repeat(allowed, async () => {
      await hasty.sendMessage(ann.id, 'a');
      pass(gap);
    });
    await throttled(hasty.sendMessage(ann.id, 'a'));
  });

test('a write during a wait that the bot was told of is refused and recorded', async (t) => {
  const { telegram, hasty, forum, pass } = await setUp(t);
  telegram.flood(forum, 45);
  await throttled(hasty.sendMessage(forum.id, 'a'), 45);
  assert.deepEqual(telegram.violations, []);
  pass(44.5);
  await throttled(hasty.createForumTopic(forum.id, 'a'), 1);
  assert.deepEqual(telegram.violations, [
    { kind: 'ignored-wait', method: 'createForumTopic', detail: '500 ms early' },
  ]);
  pass(0.5);
  await hasty.sendMessage(forum.id, 'a');
  assert.equal(forum.messages().length, 1);
});

test('typing has a budget of its own, and shows for 5 s or until a message', async (t) => {
  const { hasty, ann, pass } = await setUp(t, { retryAfter: 5 });
  const type = () => hasty.sendChatAction(ann.id, 'typing');
  await repeat(20, type);
  await throttled(type(), 5);
  assert.equal(ann.chat.action(), 'typing');
  await hasty.sendMessage(ann.id, 'a');
  assert.equal(ann.chat.action(), undefined);
  pass(5);
  await repeat(20, type);
  pass(5);
  assert.equal(ann.chat.action(), undefined);
  await throttled(type(), 5);
});
