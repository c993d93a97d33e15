// Cursor's selectors, labels and status words, from selectors.json. No other file names any.

/** @typedef {typeof import('../selectors.json')} Vocabulary */
/** @typedef {keyof Vocabulary} Name */

/** @type {Vocabulary} */
let vocabulary;

/** @param {string} name */
const isSelector = (name) => !/^(label|status|pattern)\./.test(name);

/**
 * The name of the first entry that holds an invalid selector or pattern.
 * @param {Vocabulary} entries
 */
function findInvalid(entries) {
  const nowhere = document.createDocumentFragment();
  for (const [name, values] of Object.entries(entries)) {
    try {
      for (const value of values) {
        if (isSelector(name)) nowhere.querySelector(value);
        else if (name.startsWith('pattern.')) new RegExp(value);
      }
    } catch {
      return name;
    }
  }
  return '';
}

/**
 * Takes the first valid candidate.
 * @param {Vocabulary[]} candidates
 * @returns The entry that ruled out the first one, if any did.
 */
export function learn(candidates) {
  vocabulary = candidates.find((entries) => !findInvalid(entries)) ?? candidates[0];
  return findInvalid(candidates[0]);
}

/**
 * One selector that matches any alternative of any of the entries.
 * @param {...Name} names
 */
export const css = (...names) => names.flatMap((name) => vocabulary[name]).join(',') || ':not(*)';

/** @param {Name} name */
export const words = (name) => vocabulary[name];

/**
 * @param {Name} name
 * @param {string} text
 */
export function match(name, text) {
  for (const source of vocabulary[name]) {
    const found = new RegExp(source, 'i').exec(text);
    if (found) return found;
  }
  return null;
}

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
