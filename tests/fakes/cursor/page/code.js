import { h } from './dom.js';
import { generationIs } from './state.js';

export const LINE_HEIGHT = 18;

function tokens(line) {
  return line.match(/\w+|\W+/gu) ?? [];
}

/** Monaco recycles its line elements, so only `top` gives their order, and it paints only some of them. */
export function monaco(text, paintedLines = Infinity, overlays = null) {
  const lines = text.split('\n');
  const painted = lines.slice(0, paintedLines).map((line, index) =>
    h(
      '.view-line',
      { style: `top: ${index * LINE_HEIGHT}px; height: ${LINE_HEIGHT}px` },
      h(
        'span',
        tokens(line).map((token) => h('span.mtk1', token.replaceAll(' ', '\u00a0'))),
      ),
    ),
  );
  const shuffled = [1, 0].flatMap((parity) => painted.filter((_, index) => index % 2 === parity));
  return h(
    '.monaco-editor',
    { role: 'code' },
    overlays,
    h('.view-lines', { style: `height: ${lines.length * LINE_HEIGHT}px` }, shuffled),
  );
}

export function codeBlock(text, language, filename) {
  if (generationIs('G1')) {
    return h(
      '.composer-message-codeblock.composer-code-block-container',
      h('.composer-code-block-header', filename && h('span.composer-code-block-filename', filename)),
      h('.composer-code-block-content', monaco(text)),
    );
  }
  const line = (content) => {
    const spans = tokens(content).map((token) => h('span', token));
    return h('.ui-default-code__line', h('.ui-default-code__line-content', spans));
  };
  const block = h(
    '.ui-code-block',
    language &&
      h(
        '.ui-code-block-header',
        { 'data-language': language },
        filename && h('span.ui-code-block-filename', filename),
        h('button.ui-icon-button', { 'aria-label': 'Copy code' }, 'Copy'),
      ),
    h('.ui-default-code__content', text.split('\n').map(line)),
  );
  return generationIs('G4') ? block : h('.composer-message-codeblock', block);
}
