// Telegram's HTML parse mode, and its limits on the text of a message.
import { cleanCharacters, repairNesting, sortEntities, trim } from './entities.js';
import { badRequest } from './errors.js';
import { ENTITY_TYPES, parseError, TagReader } from './html-tags.js';
import { linkTarget } from './link-target.js';

const MAX_RAW_BYTES = 32768;
const MAX_ENTITIES = 100;
const MAX_ENTITY_BYTES = 9500;
const LONE_SURROGATE = /\p{Surrogate}/u;

const LIMITS = {
  message: { codePoints: 4096, refusal: 'message is too long' },
  edit: { codePoints: 4096, refusal: 'MESSAGE_TOO_LONG' },
  caption: { codePoints: 1024, refusal: 'message caption is too long', mayBeEmpty: true },
};

function linkDetails(href) {
  const [, userId] = /^tg:(?:\/\/)?user\/?\?id=([1-9]\d*)$/i.exec(href) ?? [];
  if (userId) return { type: 'text_mention', user: { id: Number(userId) } };
  const url = linkTarget(href);
  return url && { url };
}

/** What a tag adds to its entity, or nothing when it makes none. */
function detailsOf({ name, attributes }, content) {
  if (name === 'a') return linkDetails(attributes.get('href') || content);
  if (name === 'blockquote' && attributes.has('expandable')) return { type: 'expandable_blockquote' };
  if (name === 'code') {
    const [, language] = /^language-(.+)/s.exec(attributes.get('class') ?? '') ?? [];
    return language ? { language } : {};
  }
  if (name === 'tg-emoji') {
    const id = attributes.get('emoji-id') ?? '';
    if (!/^-?[1-9]\d*$/.test(id)) throw parseError('Invalid custom emoji identifier specified');
    return { custom_emoji_id: id };
  }
  if (name === 'tg-time') {
    if (!/^([rR]|[tTdDwW]*)$/.test(attributes.get('format') ?? ''))
      throw parseError('Invalid date format used');
    const time = parseInt(attributes.get('unix'));
    return time > 0 ? { unix_time: time } : undefined;
  }
  return {};
}

function addEntity(entities, entity) {
  const inner = entities.at(-1);
  const filled = inner?.offset === entity.offset && inner.length === entity.length;
  const pair = filled ? [inner, entity] : [];
  const language = pair.find(({ type }) => type === 'code')?.language;
  if (language && pair.some((each) => each.type === 'pre' && !each.language))
    Object.assign(inner, { type: 'pre', language });
  else entities.push(entity);
}

/** Parsing alone: returns `{ text, entities }` in the Bot API's shape, or throws a `TelegramError`. */
export function parseHtml(html) {
  const reader = new TagReader(html);
  const open = [];
  const entities = [];
  let text = reader.readText();
  for (; reader.next; text += reader.readText()) {
    if (!reader.atEndTag) {
      open.push({ ...reader.readStartTag(), offset: text.length });
      continue;
    }
    const tag = open.pop();
    reader.readEndTag(tag?.name);
    const length = text.length - tag.offset;
    const details = length > 0 && detailsOf(tag, text.slice(tag.offset));
    if (details)
      addEntity(entities, { type: ENTITY_TYPES.get(tag.name), offset: tag.offset, length, ...details });
  }
  if (open.length) throw parseError(`Can't find end tag corresponding to start tag "${open.at(-1).name}"`);
  if (LONE_SURROGATE.test(text))
    throw parseError(
      'Text contains invalid Unicode characters after decoding HTML entities, check for unmatched surrogate code units',
    );
  for (const entity of entities) if (entity.type === 'code') delete entity.language;
  return { text, entities: sortEntities(entities) };
}

function parse(raw, parseMode) {
  if (/^(none)?$/i.test(parseMode)) return { text: raw, entities: [] };
  if (parseMode.toLowerCase() !== 'html') throw badRequest('unsupported parse_mode');
  return parseHtml(raw);
}

/**
 * Returns what Telegram would store, `{ text, entities, droppedEntities }`, or throws its refusal.
 * `droppedEntities` counts those past the hundredth. `kind` is 'message', 'edit' or 'caption'.
 */
export function checkMessage(raw, { parseMode = 'HTML', kind = 'message' } = {}) {
  const { codePoints, refusal, mayBeEmpty } = LIMITS[kind];
  if (!raw && !mayBeEmpty) throw badRequest('message text is empty');
  if (Buffer.byteLength(raw) > MAX_RAW_BYTES) throw badRequest('text is too long');
  if (LONE_SURROGATE.test(raw)) throw badRequest('text must be encoded in UTF-8');
  const { text, entities } = trim(repairNesting(cleanCharacters(parse(raw, parseMode))));
  if (/^[\s\u200b-\u200f]*$/.test(text) && !mayBeEmpty) throw badRequest('text must be non-empty');
  if ([...text].length > codePoints) throw badRequest(refusal);
  const kept = entities.slice(0, MAX_ENTITIES);
  const entityData = kept.map(({ url, language }) => url ?? language ?? '').join('');
  if (Buffer.byteLength(entityData) > MAX_ENTITY_BYTES) throw badRequest('ENTITIES_TOO_LONG');
  return { text, entities: kept, droppedEntities: entities.length - kept.length };
}
