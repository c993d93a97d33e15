// Cursor's selectors, labels and status words, from selectors.json. No other file names any.

/** @typedef {typeof import('../selectors.json')} Vocabulary */
/** @typedef {keyof Vocabulary} Name */

/** @type {Vocabulary} */
let vocabulary;
/** @type {Record<string, string>} */
const selectors = {};
/** @type {Record<string, RegExp[]>} */
const patterns = {};

/**
 * Throws, naming the entry, if a selector or pattern is not valid.
 * @param {Vocabulary} entries
 */
export function learn(entries) {
  vocabulary = entries;
  const nowhere = document.createDocumentFragment();
  for (const [name, values] of Object.entries(entries)) {
    try {
      if (name.startsWith('pattern.')) {
        patterns[name] = values.map((source) => new RegExp(source, 'i'));
      } else if (!name.startsWith('label.') && !name.startsWith('status.')) {
        selectors[name] = values.join(',') || ':not(*)';
        nowhere.querySelector(selectors[name]);
      }
    } catch {
      throw new Error(`"${name}" in the selectors file is not valid; correct or remove it.`);
    }
  }
}

/**
 * One selector that matches any alternative of any of the entries.
 * @param {...Name} names
 */
export const css = (...names) => names.map((name) => selectors[name]).join(',');

/** @param {Name} name */
export const words = (name) => vocabulary[name];

/**
 * @param {Name} name
 * @param {string} text
 */
export const fits = (name, text) => patterns[name].some((pattern) => pattern.test(text));

/**
 * The match of the entry's earliest alternative that has one.
 * @param {Element} root
 * @param {Name} name
 */
export function findPreferred(root, name) {
  for (const selector of vocabulary[name]) {
    const found = root.querySelector(selector);
    if (found) return found;
  }
  return null;
}
