import { checkFields, isObject } from './arguments.js';
import { badRequest } from './errors.js';

const MAX_DATA_BYTES = 64;
const MAX_IN_ROW = 8;
const MAX_IN_ALL = 100;
const MAX_MARKUP_BYTES = 10_000;
const STYLES = ['success', 'danger', 'primary'];
const BAD_BUTTON = "can't parse inline keyboard button: ";

const MARKUP_FIELDS = {
  inline_keyboard: 'object',
  force_reply: 'boolean',
  input_field_placeholder: 'string',
  selective: 'boolean',
};
const BUTTON_FIELDS = {
  text: 'string',
  callback_data: 'string',
  url: 'string',
  style: 'string',
  copy_text: 'object',
  disabled: 'object',
};

function readButton(button, violate) {
  if (!isObject(button)) throw badRequest(`${BAD_BUTTON}InlineKeyboardButton must be an Object`);
  checkFields(button, BUTTON_FIELDS, violate, BAD_BUTTON);
  const { text, callback_data: data, url, style, copy_text: copyText, disabled } = button;
  if (text === undefined) throw badRequest(`${BAD_BUTTON}Can't find field "text"`);
  if (style && !STYLES.includes(style)) throw badRequest(`${BAD_BUTTON}Invalid button style specified`);
  if (!data && !url && !copyText && !disabled)
    throw badRequest(`${BAD_BUTTON}Text buttons are unallowed in the inline keyboard`);
  if (data && Buffer.byteLength(data) > MAX_DATA_BYTES) throw badRequest('BUTTON_DATA_INVALID');
  if (url && !/^(https?|tg):\/\/./.test(url)) throw badRequest('BUTTON_URL_INVALID');
  const extras = Object.entries({ data, url, style, copyText, disabled }).filter(([, value]) => value);
  return { label: text, ...Object.fromEntries(extras) };
}

/** Returns the rows of `{ label, data }` that Telegram keeps. */
export function readButtons(markup = {}, violate) {
  checkFields(markup, MARKUP_FIELDS, violate);
  const { inline_keyboard: rows = [] } = markup;
  if (!Array.isArray(rows) || !rows.every(Array.isArray))
    throw badRequest('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays');
  let room = MAX_IN_ALL;
  const kept = rows.map((row) => {
    const buttons = row.map((button) => readButton(button, violate)).filter(({ label }) => label);
    const fitting = buttons.slice(0, Math.min(MAX_IN_ROW, room));
    room -= fitting.length;
    return fitting;
  });
  const content = kept.flat().map(({ label, data, url }) => label + (data ?? url ?? ''));
  if (Buffer.byteLength(content.join('')) > MAX_MARKUP_BYTES) throw badRequest('reply markup is too long');
  const dropped = rows.flat().length - content.length;
  if (dropped) violate('dropped-buttons', dropped);
  return kept.filter((row) => row.length);
}

export function describeButtons(buttons) {
  const describe = ({ label, data, copyText, ...rest }) => ({
    text: label,
    callback_data: data,
    copy_text: copyText,
    ...rest,
  });
  return buttons.length ? { inline_keyboard: buttons.map((row) => row.map(describe)) } : undefined;
}
