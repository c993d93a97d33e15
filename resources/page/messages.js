// What the user and the agent said.
import { readCodeBlock } from './code-block.js';
import { NOT_TEXT, linesOf, outermost } from './dom.js';
import { css, findPreferred } from './vocabulary.js';

// Copies are edited here, where images do not load and Cursor's observers see nothing.
const inert = document.implementation.createHTMLDocument('');

/**
 * @param {Element} message
 * @returns {object | null} Null if its text is not where we know to look.
 */
export function readHuman(message) {
  const body = findPreferred(message, 'human.text');
  if (!body) return null;
  const mentions = [...body.querySelectorAll(css('human.mention'))].map((mention) => ({
    name: mention.getAttribute('data-mention-name') ?? '',
    type: mention.getAttribute('data-typeahead-type') ?? '',
  }));
  return { type: 'human', text: linesOf(body), mentions };
}

/**
 * The HTML is still untrusted: the relay sanitises it.
 * @param {Element} message
 * @returns {object | null} Null if its text is not where we know to look.
 */
export function readAssistant(message) {
  const parts = outermost(message, css('assistant.prose', 'code.block'));
  if (parts.length === 0) return null;
  const blocks = parts.flatMap((part) => outermost(part, css('code.block')));

  const copy = inert.createElement('div');
  copy.append(...parts.map((part) => inert.importNode(part, true)));
  outermost(copy, css('code.block')).forEach((block, index) => {
    const marker = inert.createElement('pre');
    marker.setAttribute('data-code-block', String(index));
    block.replaceWith(marker);
  });
  for (const noise of copy.querySelectorAll(NOT_TEXT)) noise.remove();
  for (const bold of copy.querySelectorAll(css('assistant.bold'))) {
    const strong = inert.createElement('strong');
    strong.append(...bold.childNodes);
    bold.replaceWith(strong);
  }
  return { type: 'assistant', html: copy.innerHTML, codeBlocks: blocks.map(readCodeBlock) };
}
