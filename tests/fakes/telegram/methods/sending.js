import { boolean, chatId, checkFields, file, integer, object, string } from '../arguments.js';
import { GENERAL } from '../chat.js';
import { Upload } from '../envelope.js';
import { badRequest, TelegramError } from '../errors.js';
import { MIB } from '../files.js';
import { imageSize } from '../image-size.js';
import { readButtons } from '../keyboard.js';
import { allowsPreview, chargedChat, MARKUP, readText, TEXT, writableChat } from './common.js';

const ACTIONS =
  /^(typing|upload_(photo|document)|(record|upload)_(video|voice|video_note)|choose_sticker|find_location|cancel)$/;
const REPLY_FIELDS = { message_id: 'number', allow_sending_without_reply: 'boolean' };
const PLACE = { chat_id: chatId, message_thread_id: integer };
const SEND = {
  ...PLACE,
  ...MARKUP,
  disable_notification: boolean,
  protect_content: boolean,
  reply_parameters: object("can't parse reply parameters JSON object"),
};
const CAPTION = { caption: string, parse_mode: string };

function repliedMessage(chat, reply, violate) {
  if (!reply) return undefined;
  checkFields(reply, REPLY_FIELDS, violate);
  const message = chat.find(Number(reply.message_id));
  if (!message && !reply.allow_sending_without_reply) throw badRequest('message to be replied not found');
  return message;
}

function destinationTopic(chat, id) {
  if (!id || (!chat.hasTopics && chat.kind !== 'private')) return null;
  const topic = chat.findTopic(id);
  if (!topic) throw badRequest('message thread not found');
  if (topic.closed && !topic.byBot && !chat.botMay('manage_topics')) throw badRequest('TOPIC_CLOSED');
  return id;
}

function send(params, world, content, what) {
  const buttons = readButtons(params.reply_markup, world.violate);
  const chat = chargedChat(params, world);
  if (chat.botMember().status === 'restricted')
    throw badRequest(`not enough rights to send ${what} to the chat`);
  const replyTo = repliedMessage(chat, params.reply_parameters, world.violate);
  const message = chat.post({
    ...content,
    from: world.botUser.describe(),
    topic: destinationTopic(chat, params.message_thread_id || replyTo?.topic),
    replyTo,
    buttons,
    silent: params.disable_notification ?? false,
    forceReply: params.reply_markup?.force_reply ?? false,
  });
  return message.describe();
}

function readUpload(params, kind, { files }) {
  if (!params[kind]) throw badRequest(`there is no ${kind} in the request`);
  const upload = params[kind] instanceof Upload ? params[kind] : files.find(params[kind]);
  if (!upload) throw badRequest('wrong file identifier/HTTP URL specified');
  if (upload.bytes.length === 0) throw badRequest('file must be non-empty');
  if (upload.bytes.length > 50 * MIB) throw new TelegramError(413, 'Request Entity Too Large');
  return upload;
}

function checkPhoto({ bytes }) {
  if (bytes.length > 10 * MIB) throw badRequest(`file of size ${bytes.length} bytes is too big for a photo`);
  const { width, height } = imageSize(bytes) ?? {};
  if (!width || !height) throw badRequest('IMAGE_PROCESS_FAILED');
  if (width + height > 10_000 || width > 20 * height || height > 20 * width)
    throw badRequest('PHOTO_INVALID_DIMENSIONS');
}

export const sendMessage = {
  takes: { ...SEND, ...TEXT },
  run(params, world) {
    const text = readText(params.text, params, 'message', world.violate);
    return send(
      params,
      world,
      { ...text, linkPreview: allowsPreview(params, world.violate) },
      'text messages',
    );
  },
};

export const sendPhoto = {
  takes: { ...SEND, ...CAPTION, photo: file },
  run(params, world) {
    const upload = readUpload(params, 'photo', world);
    checkPhoto(upload);
    const caption = readText(params.caption, params, 'caption', world.violate);
    return send(params, world, { ...caption, photo: world.files.add('photo', upload) }, 'photos');
  },
};

export const sendDocument = {
  takes: { ...SEND, ...CAPTION, document: file, disable_content_type_detection: boolean },
  run(params, world) {
    const upload = readUpload(params, 'document', world);
    const caption = readText(params.caption, params, 'caption', world.violate);
    const document = world.files.add('document', upload, { file_name: upload.name, mime_type: upload.type });
    return send(params, world, { ...caption, document }, 'documents');
  },
};

export const sendChatAction = {
  takes: { ...PLACE, action: string },
  run(params, world) {
    const chat = writableChat(params, world);
    if (!ACTIONS.test(params.action)) throw badRequest('wrong parameter action in request');
    chat.typing.spend(world.violate);
    const thread = chat.hasTopics ? params.message_thread_id : undefined;
    // In a forum, General shows an action only under its internal id.
    if (thread || chat.kind !== 'forum')
      chat.showAction(
        thread > GENERAL ? thread : null,
        params.action === 'cancel' ? undefined : params.action,
      );
    return true;
  },
};
