import { el, morph } from './dom.js';

/** @import {Assistant, CodeBlock, Human, Message, Tool} from '../types.js' */

/** @type {Record<string, (message: any) => Node>} */
const RENDERERS = { human, assistant, tool };

/** @param {Message} message Later relays may send types that this page does not know. */
export function isPlainMessage({ type }) {
  return type in RENDERERS;
}

/**
 * A message with nothing to press.
 * @returns {import('./dom.js').View<Message>}
 */
export function plainMessage() {
  const node = el('div', 'message');
  /** @type {Message | undefined} */
  let shown;
  return {
    node,
    update(message) {
      if (message !== shown) morph(node, RENDERERS[message.type](message));
      shown = message;
    },
  };
}

/** @param {Human} message */
function human({ text, mentions }) {
  return el('div', '', el('p', '', text), ...mentions.map(({ name }) => el('span', 'mention', name)));
}

/** @param {Tool} message */
function tool({ status, action, details, summaryText }) {
  const icon = el('span', status === 'loading' ? 'tool-icon loading' : 'tool-icon');
  icon.setAttribute('role', 'img');
  icon.setAttribute('aria-label', status === 'loading' ? 'In progress' : 'Finished');
  const summary = summaryText && summaryText !== action ? [el('span', 'tool-summary', summaryText)] : [];
  return el('div', '', icon, el('p', '', el('strong', '', action), ' ', details, ...summary));
}

/** @param {Assistant} message */
function assistant({ html, codeBlocks }) {
  // The only string on this page that is read as markup. The relay has sanitised it.
  const template = el('template');
  template.innerHTML = html;
  const { content } = template;

  for (const link of content.querySelectorAll('a')) {
    link.target = '_blank';
    link.rel = 'noopener noreferrer';
  }
  codeBlocks.forEach((block, index) => {
    const marker = content.querySelector(`pre[data-code-block="${index}"]`);
    if (marker) marker.replaceWith(codeBlock(block));
    else content.append(codeBlock(block));
  });
  return content;
}

/** @param {CodeBlock} block */
function codeBlock({ code, language, filename }) {
  const name = filename || language;
  const body = el('pre', '', el('code', '', code));
  // Lets a keyboard scroll it.
  body.tabIndex = 0;
  return el('figure', 'code-block', ...(name ? [el('figcaption', '', name)] : []), body);
}
