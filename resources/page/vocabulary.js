// Cursor's selectors, labels and status words, from selectors.json. No other file names any.

/** @typedef {typeof import('../selectors.json')} Vocabulary */
/** @typedef {keyof Vocabulary} Name */

/** @type {Vocabulary} */
let vocabulary;
/** @type {Map<string, string>} */
const joined = new Map();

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
  joined.clear();
  return findInvalid(candidates[0]);
}

/**
 * One selector that matches any alternative of any of the entries.
 * @param {...Name} names
 */
export function css(...names) {
  const key = names.length === 1 ? names[0] : names.join();
  let selector = joined.get(key);
  if (!selector) joined.set(key, (selector = names.flatMap((name) => vocabulary[name]).join() || ':not(*)'));
  return selector;
}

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
