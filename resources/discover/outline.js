// A chat area as an indented tree that fits a terminal.
import { LEFT_OUT } from './areas.js';
import { stableSelectors } from './stable-selectors.js';

const MAX_LINES = 400;
const MAX_QUOTE_LENGTH = 50;
// Of a long list, the newest rows matter most.
const FIRST_CHILDREN = 3;
const LAST_CHILDREN = 6;

/** @param {Element} element */
function quote(element) {
  const letters = [...(element.textContent ?? '').replace(/\s+/g, ' ').trim()];
  if (letters.length === 0) return '';
  return ` "${letters.slice(0, MAX_QUOTE_LENGTH).join('')}${letters.length > MAX_QUOTE_LENGTH ? '…' : ''}"`;
}

/**
 * @param {Element} area
 * @param {import('./vocabulary.js').Vocabulary} vocabulary
 */
export function outline(area, vocabulary) {
  const leaves = `${vocabulary.css('assistant.prose', 'human.text', 'input.editor')},.monaco-editor,svg`;
  /** @type {(element: Element, indent: string) => string[]} */
  const describe = (element, indent) => {
    const children = element.matches(leaves)
      ? []
      : [...element.children].filter((child) => !child.matches(LEFT_OUT));
    const selectors = stableSelectors(element).join('');
    if (!selectors && children.length === 1 && element.matches('div,span'))
      return describe(children[0], indent);

    const skipped = children.splice(FIRST_CHILDREN, children.length - FIRST_CHILDREN - LAST_CHILDREN).length;
    const below = children.map((child) => describe(child, `${indent}  `));
    if (skipped > 0) below.splice(FIRST_CHILDREN, 0, [`${indent}  (${skipped} more)`]);
    return [
      indent + element.localName + selectors + (children.length > 0 ? '' : quote(element)),
      ...below.flat(),
    ];
  };
  const lines = describe(area, '');
  const excess = lines.length - MAX_LINES;
  if (excess > 0) lines.splice(MAX_LINES / 2, excess, `(${excess} more lines)`);
  return lines;
}
