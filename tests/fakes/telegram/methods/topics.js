import { chatId, integer, string } from '../arguments.js';
import { TOPIC_COLOUR } from '../chat.js';
import { badRequest } from '../errors.js';
import { chargedChat } from './common.js';

const MAX_NAME_LENGTH = 128;
const TARGET = { chat_id: chatId, message_thread_id: integer };
const LOOKS = { name: string, icon_custom_emoji_id: string };

function readName(raw = '') {
  const name = [...raw.replace(/\s+/g, ' ').trim()].slice(0, MAX_NAME_LENGTH).join('').trim();
  if (!name) throw badRequest('name must be non-empty');
  return name;
}

function forum(params, world) {
  const chat = chargedChat(params, world);
  if (!chat.hasTopics) throw badRequest('the chat is not a forum');
  return chat;
}

function existingTopic(chat, params) {
  const topic = chat.findTopic(params.message_thread_id);
  if (!topic) throw badRequest('TOPIC_ID_INVALID');
  return topic;
}

function editableTopic(chat, params) {
  const topic = existingTopic(chat, params);
  if (!topic.byBot && !chat.botMay('manage_topics')) throw badRequest('not enough rights to edit the topic');
  return topic;
}

function setClosed(closed, params, world) {
  const chat = forum(params, world);
  if (chat.kind === 'private') throw badRequest('the chat is not a supergroup');
  const topic = editableTopic(chat, params);
  if (topic.closed === closed) throw badRequest('TOPIC_NOT_MODIFIED');
  if (closed) chat.closeTopic(topic, world.botUser);
  else chat.reopenTopic(topic, world.botUser);
  return true;
}

export const createForumTopic = {
  takes: { chat_id: chatId, icon_color: integer, ...LOOKS },
  run({ icon_color: colour = TOPIC_COLOUR, ...params }, world) {
    const chat = forum(params, world);
    if (!chat.botMay('manage_topics')) throw badRequest('not enough rights to create a topic');
    const { id, name } = chat.createTopic(world.botUser, readName(params.name), colour);
    return { message_thread_id: id, name, icon_color: colour };
  },
};

export const editForumTopic = {
  takes: { ...TARGET, ...LOOKS },
  run(params, world) {
    const chat = forum(params, world);
    const topic = editableTopic(chat, params);
    if (!params.name) return true;
    const name = readName(params.name);
    if (name === topic.name) throw badRequest('TOPIC_NOT_MODIFIED');
    chat.renameTopic(topic, name, world.botUser);
    return true;
  },
};

export const closeForumTopic = { takes: TARGET, run: (params, world) => setClosed(true, params, world) };
export const reopenForumTopic = { takes: TARGET, run: (params, world) => setClosed(false, params, world) };

export const deleteForumTopic = {
  takes: TARGET,
  run(params, world) {
    const chat = forum(params, world);
    if (!chat.botMay('delete_messages')) throw badRequest('not enough rights to delete the topic');
    chat.deleteTopic(existingTopic(chat, params));
    return true;
  },
};
