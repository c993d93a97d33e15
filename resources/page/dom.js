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
 * Cursor draws some labels twice, one copy invisible.
 * @param {string} text
 */
export const once = (text) => /^(.{1,200}?) ?\1$/.exec(text)?.[1] ?? text;

/**
 * Matches that are not inside another match; `root` alone if it is one.
 * @param {Element} root
 * @param {string} selector
 */
export function outermost(root, selector) {
  if (root.matches(selector)) return [root];
  /** @type {Element[]} */
  const found = [];
  for (const element of root.querySelectorAll(selector)) {
    if (!found.at(-1)?.contains(element)) found.push(element);
  }
  return found;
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
