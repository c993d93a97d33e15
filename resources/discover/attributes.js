// What a capture keeps of an element's attributes.
import { filler } from './anonymiser.js';
import { ENUM_ATTRIBUTE } from './stable-selectors.js';

/**
 * @typedef {object} Place
 * @property {boolean} isTrusted Only Cursor can have written this element's markup.
 * @property {boolean} isControl It is a button or a menu item, or inside one.
 */

const KEPT =
  /^(data-.*|aria-.*|class|id|role|type|title|tabindex|contenteditable|disabled|placeholder|href)$/;
const FLAG = /^(|true|false)$/;
const POSITION = /^(tabindex|data-([a-z-]+-)?index|aria-(level|posinset|setsize))$/;
const ENUM_VALUE = /^[a-z][a-z_-]{0,40}$/i;
const LABEL = /^(aria-label|title)$/;
const WORDS = /(label|title|placeholder|description|query|text|mention-name)$/;
const THE_USERS = /(name|path|ur[il]|href|value|command|content)$/;

/**
 * @param {Attr} attribute
 * @param {Place} place
 * @param {import('./anonymiser.js').Anonymiser} anonymiser
 */
function valueOf({ name, value }, { isTrusted, isControl }, anonymiser) {
  /** @param {(token: string) => string} replace */
  const eachToken = (replace) => value.replace(/\S+/g, replace);
  if (FLAG.test(value)) return value;
  if (name === 'class') return eachToken((token) => anonymiser.name(token, isTrusted));
  if (POSITION.test(name) && /^-?\d{1,5}$/.test(value)) return value;
  if (ENUM_ATTRIBUTE.test(name) && ENUM_VALUE.test(value)) return anonymiser.name(value, isTrusted);
  if (LABEL.test(name) && isControl) return anonymiser.label(value);
  if (WORDS.test(name)) return filler(value);
  if (!THE_USERS.test(name) && anonymiser.isKnownName(value)) return value;
  return eachToken((token) => anonymiser.id(token));
}

/**
 * @param {Element} element
 * @param {Place} place
 * @param {import('./anonymiser.js').Anonymiser} anonymiser
 */
export function attributesOf(element, place, anonymiser) {
  /** @param {string} name */
  const nameOf = (name) =>
    name.replace(/(?<=^(data|aria)-).+/s, (rest) => anonymiser.name(rest, place.isTrusted));
  return Object.fromEntries(
    [...element.attributes]
      .filter(({ name }) => KEPT.test(name))
      .map((attribute) => [nameOf(attribute.name), valueOf(attribute, place, anonymiser)]),
  );
}
