import { el, morph } from '../common/dom.js';
import { codeBlock } from './code-block.js';

/** @import {App, CodeBlock} from '../../types.js' */
/** @import {View} from '../common/dom.js' */

/**
 * An answer or a plan, with its code blocks in their places.
 * @param {App} app
 * @returns {View<{html: string, codeBlocks: CodeBlock[]}>}
 */
export function prose(app) {
  const node = el('div', 'prose');
  /** @type {View<CodeBlock>[]} */
  const blocks = [];
  /** @type {{html: string, codeBlocks: CodeBlock[]} | undefined} */
  let shown;

  return {
    node,
    update(current) {
      if (current === shown) return;
      const { html, codeBlocks } = current;
      if (html !== shown?.html || codeBlocks.length !== shown.codeBlocks.length)
        morph(node, parse(html, codeBlocks.length));
      shown = current;
      codeBlocks.forEach((block, index) => {
        const view = (blocks[index] ??= codeBlock(app));
        if (!node.contains(view.node)) node.querySelector(`[data-slot="${index}"]`)?.append(view.node);
        view.update(block);
      });
    },
  };
}

/**
 * @param {string} html The only string on this page that is read as markup. The relay has sanitised it.
 * @param {number} blockCount
 */
function parse(html, blockCount) {
  const template = el('template');
  template.innerHTML = html;
  const { content } = template;

  for (let index = 0; index < blockCount; index++) {
    const slot = el('div', { 'data-slot': String(index) });
    const marker = content.querySelector(`pre[data-code-block="${index}"]`);
    if (marker) marker.replaceWith(slot);
    else content.append(slot);
  }
  for (const link of content.querySelectorAll('a')) {
    link.target = '_blank';
    link.rel = 'noopener noreferrer';
  }
  // Whatever level the agent chose, its headings come under the page's own.
  for (const heading of content.querySelectorAll('h1, h2, h3, h4, h5, h6'))
    heading.setAttribute('aria-level', '2');
  for (const table of content.querySelectorAll('table')) {
    const scroller = el('div', { class: 'table', tabindex: '0' });
    table.replaceWith(scroller);
    scroller.append(table);
  }
  return content;
}
