import { render } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { AppContext, useApp } from '../common/hooks.js';
import { morph } from '../common/morph.js';
import { CodeBlockContent } from './code-block.jsx';

/**
 * An answer or a plan. Its markup is morphed by hand, so each code block in it is a Preact root of its own.
 * @param {{content: {html: string, codeBlocks: import('../../types.js').CodeBlock[]}}} props
 */
export function Prose({ content: { html, codeBlocks }, ...attributes }) {
  const app = useApp();
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const roots = useRef(/** @type {HTMLElement[]} */ ([])).current;
  const count = codeBlocks.length;

  useLayoutEffect(() => {
    const node = /** @type {HTMLElement} */ (ref.current);
    morph(node, parse(html, count));
    for (const root of roots.splice(count)) render(null, root);
    for (let index = 0; index < count; index++) {
      const root = (roots[index] ??= newDiv({ class: 'code-block' }));
      if (!node.contains(root)) node.querySelector(`[data-slot="${index}"]`)?.append(root);
    }
  }, [html, count]);

  useLayoutEffect(() => {
    roots.forEach((root, index) =>
      render(
        <AppContext.Provider value={app}>
          <CodeBlockContent block={codeBlocks[index]} />
        </AppContext.Provider>,
        root,
      ),
    );
  }, [codeBlocks]);

  useLayoutEffect(() => () => roots.forEach((root) => render(null, root)), []);
  return <div class="prose" ref={ref} {...attributes} />;
}

/** @param {Record<string, string>} attributes */
function newDiv(attributes) {
  const node = document.createElement('div');
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/**
 * @param {string} html The only string on this page that is read as markup. The relay has sanitised it.
 * @param {number} blockCount
 */
function parse(html, blockCount) {
  const template = document.createElement('template');
  template.innerHTML = html;
  const { content } = template;

  for (let index = 0; index < blockCount; index++) {
    const slot = newDiv({ 'data-slot': String(index) });
    const marker = content.querySelector(`pre[data-code-block="${index}"]`);
    if (marker) marker.replaceWith(slot);
    else content.append(slot);
  }
  // Each paragraph runs in the direction of its own words, but code always from left to right.
  for (const block of content.querySelectorAll('p, h1, h2, h3, h4, h5, h6, ul, ol, blockquote, td, th'))
    if (!block.parentElement?.closest('li, blockquote')) block.setAttribute('dir', 'auto');
  for (const code of content.querySelectorAll('code, kbd, pre, [data-slot]')) code.setAttribute('dir', 'ltr');
  for (const link of content.querySelectorAll('a')) {
    link.target = '_blank';
    link.rel = 'noopener noreferrer';
  }
  // Whatever level the agent chose, its headings come under the page's own.
  for (const heading of content.querySelectorAll('h1, h2, h3, h4, h5, h6'))
    heading.setAttribute('aria-level', '2');
  for (const table of content.querySelectorAll('table')) {
    const scroller = newDiv({ class: 'table', tabindex: '0' });
    table.replaceWith(scroller);
    scroller.append(table);
  }
  return content;
}
