// selectors.json with the user's overrides. An entry may be missing or not valid: that is what we diagnose.

const NOT_SELECTORS = /^(label|status|pattern)\./;

// Where agents and users write, for when the selectors no longer say so.
const LIKELY_PROSE =
  '[class*=markdown i],[class*=prose i],[contenteditable],p,pre,code,blockquote,table,h1,h2,h3,h4,h5,h6';

/** @param {string} selector */
function isValid(selector) {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

export class Vocabulary {
  /** @param {Record<string, string[]>} entries */
  constructor(entries) {
    this.entries = entries;
    this.selectorNames = Object.keys(entries).filter((name) => !NOT_SELECTORS.test(name));
    /** Matches elements whose contents, markup included, may not be Cursor's own. */
    this.prose = `${this.css('assistant.prose', 'human.text', 'code.block')},${LIKELY_PROSE}`;
  }

  /** @param {...string} names */
  css(...names) {
    return names.flatMap((name) => this.valid(name)).join(',') || ':not(*)';
  }

  /** @param {string} name */
  valid(name) {
    return (this.entries[name] ?? []).filter(isValid);
  }

  /** @param {string} name */
  invalid(name) {
    return this.entries[name].filter((selector) => !isValid(selector));
  }

  /** @param {string} name */
  find(name) {
    return [...document.querySelectorAll(this.css(name))];
  }

  /** @param {Element} element */
  isInProse(element) {
    return Boolean(element.parentElement?.closest(this.prose));
  }
}
