// Reads single tags of Telegram's HTML.
import { badRequest } from './errors.js';

export const ENTITY_TYPES = new Map([
  ...['b', 'strong'].map((name) => [name, 'bold']),
  ...['i', 'em'].map((name) => [name, 'italic']),
  ...['u', 'ins'].map((name) => [name, 'underline']),
  ...['s', 'strike', 'del'].map((name) => [name, 'strikethrough']),
  ...['tg-spoiler', 'span'].map((name) => [name, 'spoiler']),
  ...['code', 'pre', 'blockquote'].map((name) => [name, name]),
  ['a', 'text_link'],
  ['tg-emoji', 'custom_emoji'],
  ['tg-time', 'date_time'],
]);

const NAMED_CHARACTERS = { lt: '<', gt: '>', amp: '&', quot: '"' };
const REFERENCE = /&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#x([0-9a-fA-F]+)|#([0-9]+))(;?)/g;
const LONGEST_REFERENCE = 9;
const SPACES = /[ \t\r\n\v]*/y;
const TAG_NAME = /[^ \t\r\n\v>]*/y;
const ATTRIBUTE_NAME = /[^ \t\r\n\v=>/"']*/y;
const UNQUOTED_VALUE = /[a-zA-Z0-9.-]*/y;

export const parseError = (reason) => badRequest(`can't parse entities: ${reason}`);
export const lowerAscii = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

function decodeReferences(text) {
  return text.replace(REFERENCE, (whole, name, hex, decimal, semicolon) => {
    if (name) return NAMED_CHARACTERS[name];
    const code = hex ? parseInt(hex, 16) : Number(decimal);
    if (code === 0 || code >= 0x10ffff || whole.length - semicolon.length > LONGEST_REFERENCE) return whole;
    if (code >= 0xd800 && code <= 0xdfff) return '\udc00\udc00';
    return String.fromCodePoint(code);
  });
}

export class TagReader {
  position = 0;

  constructor(html) {
    this.html = html;
  }

  get next() {
    return this.html[this.position];
  }

  get atEndTag() {
    return this.html.startsWith('</', this.position);
  }

  where(position) {
    return `at byte offset ${Buffer.byteLength(this.html.slice(0, position))}`;
  }

  readText() {
    return decodeReferences(this.#take(/[^<]*/y));
  }

  readStartTag() {
    const start = this.position++;
    const name = lowerAscii(this.#take(TAG_NAME));
    if (!this.next) throw parseError(`Unclosed start tag ${this.where(start)}`);
    if (!ENTITY_TYPES.has(name)) throw parseError(`Unsupported start tag "${name}" ${this.where(start)}`);
    const attributes = new Map();
    for (this.#take(SPACES); this.next !== '>'; this.#take(SPACES))
      attributes.set(...this.#readAttribute(name, start));
    this.position++;
    if (name === 'span' && attributes.get('class') !== 'tg-spoiler')
      throw parseError(`Tag "span" must have class "tg-spoiler" ${this.where(start)}`);
    return { name, attributes };
  }

  /** `</>` closes whatever is open. */
  readEndTag(expected) {
    const start = this.position;
    if (!expected) throw parseError(`Unexpected end tag ${this.where(start)}`);
    this.position += 2;
    const name = lowerAscii(this.#take(TAG_NAME));
    this.#take(SPACES);
    if (this.next !== '>') throw parseError(`Unclosed end tag ${this.where(start)}`);
    if (name && name !== expected)
      throw parseError(
        `Unmatched end tag ${this.where(start)}, expected "</${expected}>", found "</${name}>"`,
      );
    this.position++;
  }

  #readAttribute(tag, start) {
    const name = this.#take(ATTRIBUTE_NAME);
    if (!name) throw parseError(`Empty attribute name in the tag "${tag}" ${this.where(start)}`);
    this.#take(SPACES);
    const hasValue = this.next === '=';
    if (hasValue) this.#take(/=[ \t\r\n\v]*/y);
    if (!this.next) throw parseError(`Unclosed start tag "${tag}" ${this.where(start)}`);
    const value = hasValue ? this.#readValue() : '';
    if (!this.next) throw parseError(`Unclosed start tag ${this.where(start)}`);
    return [name, value];
  }

  #readValue() {
    const start = this.position;
    const quoted = this.#take(/"[^"]*"?|'[^']*'?|/y);
    if (quoted) return decodeReferences(quoted.slice(1, -1));
    const value = lowerAscii(this.#take(UNQUOTED_VALUE));
    if (this.next && !' \t\r\n\v>'.includes(this.next))
      throw parseError(`Unexpected end of name token ${this.where(start)}`);
    return value;
  }

  #take(pattern) {
    pattern.lastIndex = this.position;
    const [text] = pattern.exec(this.html);
    this.position += text.length;
    return text;
  }
}
