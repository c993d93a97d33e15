import { el, morph } from './dom.js';

/** @import {Assistant, CodeBlock, DiffLine, Human, Message, Thought, Tool} from '../types.js' */

/** @type {Record<string, (message: any) => Node>} */
const RENDERERS = { human, assistant, tool, thought, loading };

/** @type {Record<string, string | undefined>} */
const SIGNS = { add: '+', rem: '-', ctx: ' ' };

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
function human({ text, mentions, images }) {
  const names = mentions.map(({ name }) => name);
  if (images) names.push(images === 1 ? '1 image' : `${images} images`);
  return el('div', '', el('p', '', text), ...names.map((name) => el('span', 'mention', name)));
}

/** @param {Thought} message */
function thought({ action, details }) {
  return el('div', '', el('p', 'note', `${action} ${details}`.trim()));
}

function loading() {
  return el('div', '', el('p', 'note pending', 'Working…'));
}

/** @param {Tool} message */
function tool({ status, action, details, summaryText, filename, additions, deletions, diffBlock }) {
  const icon = el('span', status === 'loading' ? 'tool-icon loading' : 'tool-icon');
  icon.setAttribute('role', 'img');
  icon.setAttribute('aria-label', status === 'loading' ? 'In progress' : 'Finished');
  const parts = [
    action && el('strong', '', action),
    details,
    filename && !details.includes(filename) ? filename : '',
    additions === undefined ? '' : el('span', 'added', `+${additions}`),
    deletions === undefined ? '' : el('span', 'removed', `-${deletions}`),
    summaryText && summaryText !== action ? el('span', 'tool-summary', summaryText) : '',
  ].filter(Boolean);
  const words = el('p', '', ...parts.flatMap((part) => [' ', part]).slice(1));
  return el('div', '', el('div', 'tool-line', icon, words), ...(diffBlock ? [codeBlock(diffBlock)] : []));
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
export function codeBlock({ code, language, filename, diffLines }) {
  const name = filename || language;
  const body = el(
    'pre',
    '',
    diffLines ? el('code', 'diff', ...diffLines.map(diffLine)) : el('code', '', code),
  );
  // Lets a keyboard scroll it.
  body.tabIndex = 0;
  return el('figure', 'code-block', ...(name ? [el('figcaption', '', name)] : []), body);
}

/** @param {DiffLine} line */
function diffLine({ kind, text }) {
  const node = el('span', '', `${SIGNS[kind] ?? ''}${text}\n`);
  node.dataset.kind = kind;
  return node;
}
