// Diff widgets, drawn from lines that start with "+", "-" or a space.
import { LINE_HEIGHT, monaco } from './code.js';
import { h } from './dom.js';
import { generationIs } from './state.js';

const TYPES = { '+': 'added', '-': 'removed' };

function parse(diff) {
  return diff
    .split('\n')
    .map((line) => ({ type: TYPES[line[0]] ?? 'unchanged', text: line.replace(/^[-+ ]/, '') }));
}

/** Only an overlay at the same height says that a line changed. */
function side(name, lines, type, mark) {
  const own = lines.filter((line) => line.type === type || line.type === 'unchanged');
  const overlay = (line, index) =>
    h(
      'div',
      { style: `position: absolute; width: 100%; top: ${index * LINE_HEIGHT}px; height: ${LINE_HEIGHT}px` },
      line.type === type && h(`.cdr.${mark}`),
    );
  const overlays = h('.view-overlays', own.map(overlay).reverse());
  return h(`.editor.${name}`, monaco(own.map((line) => line.text).join('\n'), own.length, overlays));
}

function defaultDiff(lines, attributes = {}) {
  const line = ({ type, text }, index) =>
    h(
      '.ui-default-diff__line',
      { 'data-type': type },
      h('span.ui-default-diff__line-number', `${index + 1}`),
      h('span.ui-default-diff__line-content', text),
    );
  return h('.ui-default-diff', attributes, lines.map(line));
}

/** With `preview`, a shortened copy comes first, out of sight. */
export function diffView(diff, { preview } = {}) {
  const lines = parse(diff);
  if (generationIs('G1')) {
    return h(
      '.composer-diff-block',
      h(
        '.monaco-diff-editor',
        side('original', lines, 'removed', 'line-delete'),
        side('modified', lines, 'added', 'line-insert'),
      ),
    );
  }
  return h(
    '.ui-scroll-area__viewport',
    preview && lines.length > 1 && defaultDiff(lines.slice(0, 1), { hidden: '' }),
    defaultDiff(lines),
  );
}

export function diffBlock(diff, filename) {
  if (generationIs('G1')) {
    return h(
      '.composer-message-codeblock.composer-code-block-container',
      h('.composer-code-block-header', h('span.composer-code-block-filename', filename)),
      diffView(diff),
    );
  }
  const block = h(
    '.ui-code-block',
    h('.ui-code-block-header', h('span.ui-code-block-filename', filename)),
    diffView(diff),
  );
  return generationIs('G4') ? block : h('.composer-message-codeblock', block);
}
