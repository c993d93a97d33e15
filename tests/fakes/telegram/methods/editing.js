import { isDeepStrictEqual } from 'node:util';
import { array, chatId, integer } from '../arguments.js';
import { badRequest } from '../errors.js';
import { readButtons } from '../keyboard.js';
import { allowsPreview, chargedChat, MARKUP, readText, TEXT } from './common.js';

const DELETABLE_FOR_MS = 48 * 3600_000;
const TARGET = { chat_id: chatId, message_id: integer };
const NOT_MODIFIED =
  'message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message';

function edit(params, world, content) {
  const buttons = readButtons(params.reply_markup, world.violate);
  if (params.reply_markup?.force_reply) throw badRequest('inline keyboard expected');
  const message = chargedChat(params, world).find(params.message_id);
  if (!message) throw badRequest('message to edit not found');
  if (!message.fromBot || message.service || message.forceReply) throw badRequest("message can't be edited");
  if (content.text && message.media) throw badRequest('there is no text in the message to edit');
  const changes = { ...content, buttons };
  const isSame = (field) => !(field in changes) || isDeepStrictEqual(changes[field], message[field]);
  if (['text', 'entities', 'buttons'].every(isSame)) throw badRequest(NOT_MODIFIED);
  message.edit(changes);
  return message.describe();
}

function checkDeletable(message, { clock }) {
  if (message.service?.forum_topic_created || !(message.fromBot || message.chat.botMay('delete_messages')))
    throw badRequest("message can't be deleted");
  if (clock.now() - message.sentAt >= DELETABLE_FOR_MS)
    throw badRequest("message can't be deleted for everyone");
}

function remove(messages, world) {
  for (const message of messages) checkDeletable(message, world);
  for (const message of messages) message.deleted = true;
  return true;
}

export const editMessageText = {
  takes: { ...TARGET, ...TEXT, ...MARKUP },
  run(params, world) {
    const text = readText(params.text, params, 'edit', world.violate);
    return edit(params, world, { ...text, linkPreview: allowsPreview(params, world.violate) });
  },
};

export const editMessageReplyMarkup = {
  takes: { ...TARGET, ...MARKUP },
  run: (params, world) => edit(params, world, {}),
};

export const deleteMessage = {
  takes: TARGET,
  run(params, world) {
    const message = chargedChat(params, world).find(params.message_id);
    if (!message) throw badRequest('message to delete not found');
    return remove([message], world);
  },
};

export const deleteMessages = {
  takes: { chat_id: chatId, message_ids: array("can't parse message identifiers JSON object") },
  run({ message_ids: ids = [], ...params }, world) {
    if (ids.length === 0) throw badRequest('message identifiers are not specified');
    if (ids.length > 100) throw badRequest('too many message identifiers specified');
    const chat = chargedChat(params, world);
    return remove(ids.map((id) => chat.find(Number(id))).filter(Boolean), world);
  },
};
