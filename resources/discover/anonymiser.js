// Replaces all that could be the user's. Each method keeps only what it positively recognises.
import { LABEL_WORDS, MARKUP_WORDS } from './known-words.js';
import { FILE_ICON_CLASS } from './stable-selectors.js';

const FILLER = 'lorem ipsum dolor sit amet consectetur adipiscing elit sed eiusmod tempor ';
const MAX_LABEL_LENGTH = 60;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const NAME = /^[\w-]{1,100}$/;
// Also a long number: an id, where a hash of Cursor's would be short.
const HOLDS_AN_ID = /[\da-f]{8}-[\da-f]{4}|[\da-f]{12}|\d{8}/i;
const UUID = /^(bc-)?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const LABEL_LETTERS = /^[A-Za-z\s()+^.,:'…⏎↩↵⇧⌘⌥⌃⌫\u200b-]*$/;
const COUNTER =
  /^(\d{1,3} (queued|files?|more|of \d{1,3}|subagents? running|background (tasks?|terminals?))|\d{1,3} ?(s|m|h|d|w|mo|y|(sec|min|second|minute|hour|day|week)s?) ago|just now|new messages? below)$/i;
// It tells a command that is cut short from one that is whole.
const ELLIPSIS = /(?:…|(?<![/\\])\.\.\.)$/;

/** @param {string} text */
const wordsOf = (text) => (text.match(WORD) ?? []).map((word) => word.toLowerCase());

/** The classes that Cursor's own style sheets name. An agent's markup would be in the body. */
function styledClasses() {
  const own = [...document.styleSheets].filter((sheet) => document.head.contains(sheet.ownerNode));
  return own.flatMap((sheet) => {
    try {
      const selectors = [...sheet.cssRules].map((rule) =>
        rule instanceof CSSStyleRule ? rule.selectorText : '',
      );
      return selectors.join().match(/(?<=\.)[\w-]+/g) ?? [];
    } catch {
      return []; // A sheet from another origin cannot be read.
    }
  });
}

/**
 * Filler of the same length. Only line breaks and the spaces around each line stay, not word lengths.
 * @param {string} text
 */
export function filler(text) {
  return text.replace(/\S(?:[^\n]*\S)?/g, (line) => {
    const ending = ELLIPSIS.exec(line)?.[0] ?? '';
    return ''.padEnd(line.length - ending.length, FILLER).replace(/ $/, 'a') + ending;
  });
}

export class Anonymiser {
  #numbers;
  #names;
  #markupWords;
  #labelWords;
  #labelPrefixes;

  /**
   * @param {import('./vocabulary.js').Vocabulary} vocabulary
   * @param {string[]} originals What was replaced in earlier windows.
   */
  constructor({ entries, selectorNames }, originals) {
    /** @param {string} prefix */
    const under = (prefix) =>
      Object.keys(entries)
        .filter((name) => name.startsWith(prefix))
        .flatMap((name) => entries[name]);
    const markup = [...selectorNames.flatMap((name) => entries[name]), ...under('status.')].join(' ');
    this.#numbers = new Map(originals.map((original, index) => [original, index + 1]));
    this.#names = new Set([...(markup.match(/[\w-]+/g) ?? []), ...styledClasses()]);
    this.#markupWords = new Set([...MARKUP_WORDS, ...LABEL_WORDS, ...wordsOf(markup)]);
    this.#labelWords = new Set([...LABEL_WORDS, ...wordsOf(under('label.').join(' '))]);
    this.#labelPrefixes = ["Allowlist '", ...under('label.').filter((label) => /['"‘“`]$/.test(label))];
  }

  get originals() {
    return [...this.#numbers.keys()];
  }

  /**
   * Text of Cursor's own, or of unknown origin.
   * @param {string} text
   */
  text(text) {
    if (COUNTER.test(text.trim())) return text;
    const sign = /^\s*\$(\s|$)/.exec(text)?.[0] ?? '';
    return sign + filler(text.slice(sign.length));
  }

  /**
   * Text on a button.
   * @param {string} text
   * @param {string} before The button's text up to here: a label may be in several pieces.
   */
  label(text, before = '') {
    // Cursor draws some labels twice, so a piece may start the label again.
    if (this.#labelPrefixes.some((one) => text.startsWith(one))) before = '';
    const whole = before + text;
    const prefix = this.#labelPrefixes.find((one) => whole.trimStart().startsWith(one));
    if (prefix) {
      // What is quoted is a command, however ordinary its words.
      const start = Math.max(0, whole.indexOf(prefix) + prefix.length - before.length);
      const end = /(['"’”`][\s⏎↩↵⇧⌘⌥⌃]*|[⏎↩↵⇧⌘⌥⌃]+)$/.exec(text.slice(start))?.[0] ?? '';
      return text.slice(0, start) + filler(text.slice(start, text.length - end.length)) + end;
    }
    // One letter may be a key or an option; more could spell something.
    const unknown = wordsOf(text).filter((word) => !this.#labelWords.has(word));
    const isKnown = unknown.join('').length <= (/[+⇧⌘⌥⌃][A-Z]\)?$/.test(text) ? 1 : 0);
    return isKnown && text.length <= MAX_LABEL_LENGTH && LABEL_LETTERS.test(text) ? text : this.text(text);
  }

  /**
   * A class, an attribute's name or an enumerated value.
   * @param {string} name
   * @param {boolean} isTrusted Whether only Cursor can have written it.
   */
  name(name, isTrusted) {
    if (!NAME.test(name) || HOLDS_AN_ID.test(name) || FILE_ICON_CLASS.test(name))
      return `x${this.#number(name)}`;
    if (isTrusted || this.#names.has(name)) return name;
    return name.replace(WORD, (word) =>
      this.#markupWords.has(word.toLowerCase()) ? word : `x${this.#number(word)}`,
    );
  }

  /**
   * Whether it is one name that consists of known words, such as "workbench.parts.panel".
   * @param {string} value
   */
  isKnownName(value) {
    return (
      /^[a-z][a-z._-]{0,60}$/i.test(value) && wordsOf(value).every((word) => this.#markupWords.has(word))
    );
  }

  /**
   * A row key such as "human:ID" keeps its prefix, and gets the stand-in that ID has elsewhere.
   * @param {string} id
   * @returns {string}
   */
  id(id) {
    const [, prefix, rest] = /^([a-z-]+):(.+)$/i.exec(id) ?? [];
    if (prefix && this.isKnownName(prefix)) return `${prefix}:${this.id(rest)}`;
    const number = String(this.#number(id));
    const uuid = UUID.exec(id);
    return uuid ? `${uuid[1] ?? ''}00000000-0000-4000-8000-${number.padStart(12, '0')}` : `id${number}`;
  }

  /**
   * Counted, not hashed: a hash would confirm a guess.
   * @param {string} original
   */
  #number(original) {
    if (!this.#numbers.has(original)) this.#numbers.set(original, this.#numbers.size + 1);
    return this.#numbers.get(original);
  }
}
