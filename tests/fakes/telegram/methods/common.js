import { checkFields, boolean, object, string } from '../arguments.js';
import { badRequest } from '../errors.js';
import { checkMessage } from '../html.js';

const PREVIEW_FIELDS = {
  is_disabled: 'boolean',
  url: 'string',
  prefer_small_media: 'boolean',
  prefer_large_media: 'boolean',
  show_above_text: 'boolean',
};

export const MARKUP = { reply_markup: object("can't parse reply keyboard markup JSON object") };
export const TEXT = {
  text: string,
  parse_mode: string,
  link_preview_options: object("can't parse link preview options JSON object"),
  disable_web_page_preview: boolean,
};

function findChat({ chat_id: id }, { chats }) {
  if (id === undefined || id === '') throw badRequest('chat_id is empty');
  if (!chats.has(id)) throw badRequest('chat not found');
  return chats.get(id);
}

export function readableChat(params, world) {
  const chat = findChat(params, world);
  chat.checkBotReads();
  return chat;
}

export function writableChat(params, world) {
  const chat = findChat(params, world);
  chat.checkBotWrites();
  return chat;
}

/** A write counts against the budget even if it is refused afterwards. */
export function chargedChat(params, world) {
  const chat = writableChat(params, world);
  chat.writes.spend(world.violate);
  return chat;
}

export function readText(raw = '', { parse_mode: parseMode = '' }, kind, violate) {
  if (/^markdown(v2)?$/i.test(parseMode)) violate('not-modelled', parseMode);
  const { text, entities, droppedEntities } = checkMessage(raw, { parseMode, kind });
  if (droppedEntities) violate('dropped-entities', droppedEntities);
  return { text, entities };
}

export function allowsPreview(params, violate) {
  const { link_preview_options: options = { is_disabled: params.disable_web_page_preview ?? false } } =
    params;
  checkFields(options, PREVIEW_FIELDS, violate);
  return !options.is_disabled;
}
