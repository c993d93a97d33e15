// What the user and the agent said.
import { readCodeBlock } from './code-block.js';
import { NOT_TEXT, linesOf, outermost } from '../dom.js';
import { css, findPreferred } from '../vocabulary.js';

// Copies are edited here, where images do not load and Cursor's observers see nothing.
const inert = document.implementation.createHTMLDocument('');

/** @param {Element} message */
export function readHuman(message) {
  const body = findPreferred(message, 'human.text') ?? message;
  const mentions = outermost(body, css('human.mention')).map((mention) => ({
    name: mention.getAttribute('data-mention-name') ?? mention.textContent,
    type: mention.getAttribute('data-typeahead-type') ?? '',
  }));
  const images = outermost(message, css('human.image')).length;
  return { type: 'human', text: linesOf(body, body === message ? css('button.any') : ''), mentions, images };
}

/**
 * Words in markup that we do not know, shown as what they are: a guess.
 * @param {string} text
 */
export const guessMessage = (text) => (text ? { type: 'guess', text } : null);

/** @type {WeakMap<Node, {length: number, html: string, codeBlocks: object[]}>} */
const blocksRead = new WeakMap();

/**
 * A long answer is read one top-level block at a time, and only the block that changed is read again.
 * @param {Node | null} changed
 */
export function forgetBlocksAround(changed) {
  for (let node = changed; node; node = node.parentNode) blocksRead.delete(node);
}

/** @param {Node} block */
function readBlock(block) {
  const length = block.textContent?.length ?? 0;
  const known = blocksRead.get(block);
  if (known?.length === length) return known;

  const copy = inert.createElement('div');
  copy.append(inert.importNode(block, true));
  for (const code of outermost(copy, css('code.block'))) {
    const marker = inert.createElement('pre');
    marker.setAttribute('data-code-block', '');
    code.replaceWith(marker);
  }
  for (const noise of copy.querySelectorAll(NOT_TEXT)) noise.remove();
  for (const bold of copy.querySelectorAll(css('assistant.bold'))) {
    const strong = inert.createElement('strong');
    strong.append(...bold.childNodes);
    bold.replaceWith(strong);
  }
  const codeBlocks = block instanceof Element ? outermost(block, css('code.block')).map(readCodeBlock) : [];
  const read = { length, html: copy.innerHTML, codeBlocks };
  blocksRead.set(block, read);
  return read;
}

/**
 * @param {Element} part
 * @returns {Node[]}
 */
function blocksOf(part) {
  if (part.matches(css('code.block'))) return [part];
  const [first, ...others] = part.childNodes;
  return first instanceof HTMLDivElement && others.length === 0 ? blocksOf(first) : [...part.childNodes];
}

/**
 * The HTML is still untrusted: the relay sanitises it.
 * @param {Element} message
 */
export function readAssistant(message) {
  const prose = outermost(message, css('assistant.prose', 'code.block'));
  const parts = prose.some((part) => part.matches(css('assistant.prose'))) ? prose : [message];
  const blocks = parts.flatMap(blocksOf).map(readBlock);
  let markers = 0;
  const html = blocks
    .map((block) => block.html)
    .join('')
    .replaceAll('<pre data-code-block="">', () => `<pre data-code-block="${markers++}">`);
  return { type: 'assistant', html, codeBlocks: blocks.flatMap((block) => block.codeBlocks) };
}
