import { copyButton } from '../common/clipboard.js';
import { el, holdsSelection, morph, setText } from '../common/dom.js';
import { iconButton } from '../common/icons.js';

/** @import {App, CodeBlock, DiffLine} from '../../types.js' */
/** @import {View} from '../common/dom.js' */

// Elements are what costs, so only this many lines are coloured, or in a diff drawn.
const INLINE_LINES = 80;
const FULL_LINES = 2000;
const MAX_COLOURED_LINE_LENGTH = 120;
const RECOLOUR_MS = 250;

const SIGNS = new Map(Object.entries({ add: '+', rem: '-', ctx: ' ' }));

/** @param {DiffLine} line */
export const signOf = ({ kind }) => SIGNS.get(kind) ?? '';

/** @type {WeakMap<Element, () => void>} */
const onceSeen = new WeakMap();
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting || !target.isConnected) watcher.unobserve(target);
    if (isIntersecting) onceSeen.get(target)?.();
  }
});

/**
 * @param {App} app
 * @returns {View<CodeBlock>}
 */
export function codeBlock(app) {
  /** @type {CodeBlock} */
  let block;
  const text = () => block.diffLines?.map((line) => signOf(line) + line.text).join('\n') ?? block.code;
  const title = () => block.filename || block.language || (block.diffLines ? 'Diff' : 'Code');

  function expand() {
    const full = codeBody(FULL_LINES);
    const content = { node: full.node, update: () => full.update(block) };
    app.sheets.open(title(), content, { isFull: true, tools: [copyButton(app, text)] });
  }

  const name = el('span', 'code-name');
  const body = codeBody(INLINE_LINES);
  const toolbar = el(
    'div',
    'code-toolbar',
    name,
    copyButton(app, text),
    iconButton('expand', 'Full screen', expand),
  );
  return {
    node: el(
      'div',
      'code-block',
      toolbar,
      el('div', { class: 'code-block-viewport', tabindex: '0' }, body.node),
    ),
    update(current) {
      block = current;
      setText(name, title());
      body.update(block);
    },
  };
}

/**
 * Shows the text at once, and colours it when it is in sight and nothing of it is selected.
 * @param {number} maxLines
 * @returns {View<CodeBlock>}
 */
function codeBody(maxLines) {
  const code = el('code');
  const node = el('pre', 'code', code);
  /** @type {CodeBlock | undefined} */
  let shown;
  let isSeen = false;
  let timer = 0;

  async function colour() {
    timer = 0;
    const block = /** @type {CodeBlock} */ (shown);
    const lines = (block.diffLines?.map(({ text }) => text) ?? block.code.split('\n')).slice(0, maxLines);
    const source = lines.join('\n');
    if (source.length > maxLines * MAX_COLOURED_LINE_LENGTH) return;
    const coloured = await import('../../syntax/colour.js').then(
      ({ colourLines }) => colourLines(source, block),
      () => undefined,
    );
    if (!coloured || !node.isConnected) return;
    if (block !== shown || holdsSelection(node)) colourSoon();
    else morph(code, draw(block, maxLines, coloured));
  }

  function colourSoon() {
    if (isSeen) timer ||= setTimeout(colour, RECOLOUR_MS);
  }

  onceSeen.set(node, () => {
    isSeen = true;
    colour();
  });

  return {
    node,
    update(block) {
      if (block === shown) return;
      const before = shown;
      shown = block;
      if (!isSeen) watcher.observe(node);
      const hasGrown = before && !before.diffLines && !block.diffLines && block.code.startsWith(before.code);
      if (hasGrown) append(code, block.code.slice(before.code.length));
      else morph(code, draw(block, maxLines));
      colourSoon();
    },
  };
}

/**
 * @param {HTMLElement} code
 * @param {string} text
 */
function append(code, text) {
  if (code.lastChild instanceof Text) code.lastChild.appendData(text);
  else code.append(text);
}

/**
 * @param {CodeBlock} block
 * @param {number} maxLines
 * @param {(Node | string)[][]} coloured The content of its first lines.
 */
function draw({ code, diffLines }, maxLines, coloured = []) {
  const content = el('div');
  if (diffLines) {
    diffLines.slice(0, maxLines).forEach((line, index) => {
      const words = (signOf(line) && coloured[index]) || [line.text];
      const sign = el('span', 'sign', signOf(line));
      content.append(el('span', { class: 'diff-line', 'data-kind': line.kind }, sign, ...words, '\n'));
    });
    const rest = diffLines.length - maxLines;
    const where = maxLines < FULL_LINES ? 'in full screen' : 'in a copy';
    if (rest > 0)
      content.append(el('span', { class: 'diff-line', 'data-kind': 'meta' }, `… ${rest} more ${where}`));
  } else {
    code
      .split('\n')
      .forEach((line, index) => content.append(index ? '\n' : '', ...(coloured[index] ?? [line])));
    content.normalize();
  }
  return content;
}
