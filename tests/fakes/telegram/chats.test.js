import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fails, refused, setUp } from './fixture.js';

const statusChanges = (updates) =>
  updates.flatMap(({ my_chat_member: change }) =>
    change ? [`${change.old_chat_member.status} > ${change.new_chat_member.status}`] : [],
  );

test('the bot cannot write where it is unknown or unwanted', async (t) => {
  const { telegram, api, ann, forum, addGroup, news } = await setUp(t);
  const forbids = (chat, reason) => fails(api.sendMessage(chat.id, 'a'), 403, `Forbidden: ${reason}`);
  await refused(api.sendMessage('', 'a'), 'chat_id is empty');
  await refused(api.sendMessage(5, 'a'), 'chat not found');
  await forbids(telegram.addUser(), "bot can't initiate conversation with a user");
  await forbids(addGroup({ bot: null }), 'bot is not a member of the supergroup chat');
  ann.block();
  await forbids(ann, 'bot was blocked by the user');
  ann.unblock();
  await api.sendMessage(ann.id, 'a');
  forum.setBotRights({ muted: true });
  await refused(api.sendMessage(forum.id, 'a'), 'not enough rights to send text messages to the chat');
  forum.kickBot();
  await forbids(forum, 'bot was kicked from the supergroup chat');
  forum.delete();
  await forbids(forum, 'the group chat was deleted');
  ann.deactivate();
  await forbids(ann, 'user is deactivated');
  assert.deepEqual(statusChanges(await news()), [
    'member > kicked',
    'kicked > member',
    'administrator > restricted',
    'restricted > kicked',
  ]);
});

test('privacy mode hides most messages from a bot that is no admin', async (t) => {
  const { telegram, api, ann, addGroup, newMessages } = await setUp(t);
  const group = addGroup({ bot: { admin: false } });
  const addressed = `/help@${telegram.bot.username}`;
  for (const text of ['chatter', '/early', '/help@other_bot', addressed]) ann.say(group, text);
  await api.sendMessage(group.id, 'a');
  ann.say(group, '/late');
  ann.say(group, 'reply', { replyTo: group.messages({ fromBot: true })[0] });
  group.setBotRights({ admin: true });
  ann.say(group, 'all');
  assert.deepEqual(
    (await newMessages()).map(({ text }) => text),
    [addressed, '/late', 'reply', 'all'],
  );
});

test('a basic group becomes a new chat when topics are turned on', async (t) => {
  const { api, addGroup, newMessages } = await setUp(t);
  const group = addGroup({ kind: 'group' });
  const forum = group.migrate({ forum: true });
  const [last, first] = await newMessages();
  assert.deepEqual([last.chat.id, last.migrate_to_chat_id], [group.id, forum.id]);
  assert.deepEqual([first.chat.id, first.migrate_from_chat_id], [forum.id, group.id]);
  await refused(api.sendMessage(group.id, 'a'), 'group chat was upgraded to a supergroup chat', {
    migrate_to_chat_id: forum.id,
  });
  assert.match(String(forum.id), /^-100\d{10}$/);
  assert.equal((await api.getChat(forum.id)).is_forum, true);
});

test('messages tell who sent them, when, and where their commands are', async (t) => {
  const { ann, forum, newMessages } = await setUp(t);
  ann.say(forum, 'a', { anonymous: true });
  ann.say(forum, 'a', { asChannel: true });
  ann.say(forum, '/use 😀 /usr/bin a/b /x', { forwarded: true, secondsAgo: 90 });
  const [anonymous, channel, old] = await newMessages();
  assert.deepEqual([anonymous.from.id, anonymous.sender_chat.id], [1087968824, forum.id]);
  assert.deepEqual([channel.from.id, channel.sender_chat.type], [136817688, 'channel']);
  assert.deepEqual(
    [old.from.id, anonymous.date - old.date, old.forward_origin.type],
    [ann.id, 90, 'hidden_user'],
  );
  assert.deepEqual(
    old.entities.map(({ offset, length }) => [offset, length]),
    [
      [0, 4],
      [21, 2],
    ],
  );
});

test('deep links start the private chat, or add the bot to a group', async (t) => {
  const { telegram, api, ann, addGroup, news } = await setUp(t, { username: 'my_bot' });
  const group = addGroup({ bot: null });
  ann.openLink('https://t.me/my_bot?start=a-B_1');
  ann.openLink('https://t.me/my_bot?startgroup=b&admin=manage_topics+pin_messages', { group });
  const updates = await news();
  assert.deepEqual(
    [updates[0].message.text, updates.at(-1).message.text],
    ['/start a-B_1', '/start@my_bot b'],
  );
  assert.deepEqual(statusChanges(updates), ['left > administrator']);
  const member = await api.getChatMember(group.id, telegram.bot.id);
  assert.deepEqual([member.can_manage_topics, member.can_delete_messages], [true, false]);
  assert.equal((await api.getChatMember(group.id, ann.id)).status, 'creator');
  assert.throws(() => ann.openLink(`https://t.me/my_bot?start=${'a'.repeat(65)}`), /start parameter/);
  assert.throws(() => ann.openLink('https://t.me/other_bot?start=a'), /Not a link/);
});

test('a group counts its members, and tells who comes and goes', async (t) => {
  const { telegram, api, forum } = await setUp(t);
  const bob = telegram.addUser({ firstName: 'Bob' });
  await api.getUpdates({ allowed_updates: ['message', 'chat_member'] });
  forum.join(bob);
  assert.equal(await api.getChatMemberCount(forum.id), 3);
  forum.leave(bob);
  assert.equal(await api.getChatMemberCount(forum.id), 2);
  const [joined, joinNotice, left, leaveNotice] = await api.getUpdates();
  assert.deepEqual(
    [joined, left].map((update) => update.chat_member.new_chat_member.status),
    ['member', 'left'],
  );
  assert.deepEqual(
    [joinNotice.message.new_chat_members[0].id, leaveNotice.message.left_chat_member.id],
    [bob.id, bob.id],
  );
});
