// Reading text and structure without causing layout.

const BLOCKS = new Set(['P', 'DIV', 'LI', 'PRE', 'BLOCKQUOTE', 'TR', 'H1', 'H2', 'H3', 'H4', 'H5', 'H6']);
export const NOT_TEXT = 'style,script,template,svg,math,select,iframe,noscript';

/**
 * The text as it is laid out in lines: blocks and `br` end one, and nothing is trimmed.
 * @param {Element} root
 * @param {string} [skip] Selector for parts to leave out.
 */
export function linesOf(root, skip) {
  const leftOut = skip ? `${NOT_TEXT},${skip}` : NOT_TEXT;
  /** @type {string[]} */
  const lines = [];
  /** @type {string | null} */
  let line = null;
  const endLine = () => {
    if (line !== null) lines.push(line);
    line = null;
  };
  /** @param {Node} parent */
  const visit = (parent) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text && node.data) line = (line ?? '') + node.data;
      if (!(node instanceof Element) || node.matches(leftOut)) continue;
      if (node.tagName === 'BR') line ??= '';
      const endsLine = node.tagName === 'BR' || BLOCKS.has(node.tagName);
      if (endsLine) endLine();
      visit(node);
      if (endsLine) endLine();
    }
  };
  visit(root);
  endLine();
  return lines.join('\n');
}

/**
 * The text on one line, with single spaces.
 * @param {Element | null | undefined} root
 * @param {string} [skip]
 */
export const phraseOf = (root, skip) => (root ? linesOf(root, skip).replace(/\s+/g, ' ').trim() : '');

/**
 * As phraseOf(), for a caption that Cursor may draw twice, one copy invisible.
 * @param {Element | null | undefined} root
 * @param {string} [skip]
 */
export function captionOf(root, skip) {
  const phrases = root ? phrasesOf(root, skip).map(({ text }) => text) : [];
  const half = phrases.length / 2;
  const isDoubled = half >= 1 && phrases.slice(0, half).join('\n') === phrases.slice(half).join('\n');
  return isDoubled ? phrases.slice(0, half).join(' ') : phraseOf(root, skip);
}

/**
 * Matches that are not inside another match; `root` alone if it is one.
 * @param {Element} root
 * @param {string} selector
 */
export const outermost = (root, selector) =>
  root.matches(selector) ? [root] : withoutNested(root.querySelectorAll(selector));

/** @param {Iterable<Element>} elements In the document's order. */
export function withoutNested(elements) {
  /** @type {Element[]} */
  const found = [];
  for (const element of elements) {
    if (!found.at(-1)?.contains(element)) found.push(element);
  }
  return found;
}

/**
 * The page's matches, without the cost of searching inside `skipped`.
 * @param {string} selector
 * @param {Element[]} skipped
 * @param {Element} [root]
 * @returns {Element[]}
 */
export function findAround(selector, skipped, root = document.body) {
  const own = root.matches(selector) ? [root] : [];
  if (skipped.includes(root)) return own;
  if (!skipped.some((part) => root.contains(part))) return [...own, ...root.querySelectorAll(selector)];
  return [...own, ...[...root.children].flatMap((child) => findAround(selector, skipped, child))];
}

/**
 * @param {Element} root
 * @param {string} selector
 */
export const selfOrInside = (root, selector) =>
  root.matches(selector) ? root : root.querySelector(selector);

/**
 * An attribute of `element`, or else of an ancestor up to `limit`, or else of a descendant.
 * @param {Element} element
 * @param {string} name
 * @param {Element} limit
 */
export function nearbyAttribute(element, name, limit) {
  const above = element.closest(`[${name}]`);
  const holder = above && limit.contains(above) ? above : element.querySelector(`[${name}]`);
  return holder?.getAttribute(name) ?? '';
}

/** @param {Element} element */
export const isRendered = (element) => element.checkVisibility({ checkVisibilityCSS: true });

/** @param {string} text */
export const withPlainSpaces = (text) => text.replaceAll('\u00a0', ' ');

/**
 * The elements that hold text of their own, each as a phrase.
 * @param {Element} root
 * @param {string} [skip]
 * @returns {{element: Element, text: string}[]}
 */
export function phrasesOf(root, skip) {
  if (root.matches(skip ? `${NOT_TEXT},${skip}` : NOT_TEXT)) return [];
  const hasOwnText = [...root.childNodes].some((node) => node instanceof Text && node.data.trim());
  if (hasOwnText) return [{ element: root, text: phraseOf(root, skip).replaceAll('\u200b', '') }];
  return [...root.children].flatMap((child) => phrasesOf(child, skip));
}

/**
 * JSON for the relay. Readers keep the nodes that they found under `element`; those stay here.
 * @param {unknown} value
 */
export const toJson = (value) => JSON.stringify(value, (key, part) => (key === 'element' ? undefined : part));

/**
 * The one candidate, or why there is none.
 * @template T
 * @param {T[]} candidates
 * @returns {T | 'gone' | 'ambiguous'}
 */
export function theOnly(candidates) {
  if (candidates.length === 1) return candidates[0];
  return candidates.length === 0 ? 'gone' : 'ambiguous';
}
