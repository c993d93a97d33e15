import assert from 'node:assert/strict';
import { test } from 'node:test';
import { refused, setUp } from './fixture.js';

const inTopic = (id) => ({ message_thread_id: id });
const place = (message) => [
  message.message_thread_id,
  message.is_topic_message,
  message.reply_to_message?.message_id,
];

test('a topic has the id of its first message, to which plain messages reply', async (t) => {
  const { api, ann, forum, newMessages } = await setUp(t);
  const { message_thread_id: id, name } = await api.createForumTopic(forum.id, 'é'.repeat(130));
  assert.deepEqual(forum.topics(), [{ id, name: 'é'.repeat(128), closed: false, byBot: true }]);
  const plain = ann.say(forum, 'a', { topic: id });
  ann.say(forum, 'b', { replyTo: plain });
  const general = ann.say(forum, 'c');
  const messages = await newMessages();
  assert.deepEqual([messages[0].message_id, messages[0].from.is_bot], [id, true]);
  assert.equal(messages[1].reply_to_message.forum_topic_created.name, name);
  assert.deepEqual(messages.map(place), [
    [id, true, undefined],
    [id, true, id],
    [id, true, plain.id],
    [undefined, undefined, undefined],
  ]);
  assert.deepEqual([forum.messages({ topic: id }).length, forum.messages({ topic: null })], [2, [general]]);
  await refused(api.createForumTopic(forum.id, ' '), 'name must be non-empty');
});

test('reply chains carry a thread id without being topics', async (t) => {
  const { api, ann, addGroup, newMessages } = await setUp(t);
  const group = addGroup({ kind: 'supergroup' });
  const root = ann.say(group, 'a');
  const reply = ann.say(group, 'b', { replyTo: root });
  ann.say(group, 'c', { replyTo: reply });
  assert.deepEqual(place((await newMessages())[2]), [root.id, undefined, reply.id]);
  assert.equal((await api.sendMessage(group.id, 'a', inTopic(99))).message_thread_id, undefined);
  await refused(api.createForumTopic(group.id, 'a'), 'the chat is not a forum');
});

test('General has no id to send to, but needs one for typing', async (t) => {
  const { api, forum } = await setUp(t);
  await refused(api.sendMessage(forum.id, 'a', inTopic(1)), 'message thread not found');
  await api.sendChatAction(forum.id, 'typing');
  assert.equal(forum.action(), undefined);
  await api.sendChatAction(forum.id, 'typing', inTopic(1));
  assert.equal(forum.action(), 'typing');
});

test('a deleted topic goes unannounced, with its messages', async (t) => {
  const { api, forum, news } = await setUp(t);
  const { message_thread_id: id } = await api.createForumTopic(forum.id, 'a');
  const sent = await api.sendMessage(forum.id, 'a', inTopic(id));
  await news();
  forum.deleteTopic(id);
  assert.deepEqual(await news(), []);
  await refused(api.sendMessage(forum.id, 'a', inTopic(id)), 'message thread not found');
  await refused(api.editMessageText(forum.id, sent.message_id, 'b'), 'message to edit not found');
  await refused(api.editForumTopic(forum.id, id, { name: 'b' }), 'TOPIC_ID_INVALID');
  await refused(api.deleteForumTopic(forum.id, id), 'TOPIC_ID_INVALID');
  assert.equal(await api.sendChatAction(forum.id, 'typing', inTopic(id)), true);
});

test('without rights the bot manages only its own topics', async (t) => {
  const { api, ann, forum, newMessages } = await setUp(t);
  const { message_thread_id: own } = await api.createForumTopic(forum.id, 'a');
  const foreign = forum.createTopic(ann, 'a').id;
  forum.closeTopic(foreign);
  await api.sendMessage(forum.id, 'a', inTopic(foreign));
  forum.setBotRights({ rights: [] });
  await newMessages();
  await refused(api.sendMessage(forum.id, 'a', inTopic(foreign)), 'TOPIC_CLOSED');
  await refused(api.createForumTopic(forum.id, 'a'), 'not enough rights to create a topic');
  await refused(api.reopenForumTopic(forum.id, foreign), 'not enough rights to edit the topic');
  await refused(api.deleteForumTopic(forum.id, own), 'not enough rights to delete the topic');
  await refused(api.editForumTopic(forum.id, own, { name: 'a' }), 'TOPIC_NOT_MODIFIED');
  await api.editForumTopic(forum.id, own, { name: 'b' });
  await api.closeForumTopic(forum.id, own);
  await api.sendMessage(forum.id, 'a', inTopic(own));
  await api.reopenForumTopic(forum.id, own);
  assert.deepEqual(
    (await newMessages()).map((message) => Object.keys(message).at(-1)),
    ['forum_topic_edited', 'forum_topic_closed', 'forum_topic_reopened'],
  );
});

test('a private chat has topics once they are switched on, and cannot close them', async (t) => {
  const { telegram, api, ann } = await setUp(t);
  assert.equal((await api.getMe()).has_topics_enabled, false);
  await refused(api.createForumTopic(ann.id, 'a'), 'the chat is not a forum');
  telegram.setPrivateTopics(true);
  assert.equal((await api.getMe()).has_topics_enabled, true);
  const { message_thread_id: id } = await api.createForumTopic(ann.id, 'a');
  assert.deepEqual(place(await api.sendMessage(ann.id, 'a', inTopic(id))), [id, true, id]);
  await refused(api.closeForumTopic(ann.id, id), 'the chat is not a supergroup');
  await api.deleteForumTopic(ann.id, id);
  assert.deepEqual([ann.chat.topics(), ann.chat.messages()], [[], []]);
});
