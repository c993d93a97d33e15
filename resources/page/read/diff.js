import { linesOf, withPlainSpaces } from '../dom.js';
import { css } from '../vocabulary.js';

/** @typedef {{kind: 'add' | 'rem' | 'ctx' | 'meta' | 'hunk', text: string}} DiffLine */

/** @param {Element} line */
const topOf = (line) => parseFloat(/** @type {HTMLElement} */ (line.closest('[style*=top]'))?.style.top) || 0;

/**
 * A Monaco line is changed when the overlay at the same height says so.
 * @param {Element | null} editor
 */
function readSide(editor) {
  if (!editor) return [];
  const changedTops = new Set([...editor.querySelectorAll(css('diff.monacoChange'))].map(topOf));
  return [...editor.querySelectorAll(css('code.monacoLine'))]
    .sort((a, b) => topOf(a) - topOf(b))
    .map((line) => ({
      text: withPlainSpaces(line.textContent ?? ''),
      isChanged: changedTops.has(topOf(line)),
    }));
}

/**
 * @param {Element} block
 * @returns {DiffLine[]}
 */
function readMonacoDiff(block) {
  const original = readSide(block.querySelector(css('diff.monacoOriginal')));
  /** @type {DiffLine[]} */
  const lines = [];
  const takeRemoved = () => {
    while (original[0]?.isChanged) lines.push({ kind: 'rem', text: original.shift()?.text ?? '' });
  };
  for (const { text, isChanged } of readSide(block.querySelector(css('diff.monacoModified')))) {
    takeRemoved();
    lines.push({ kind: isChanged ? 'add' : 'ctx', text });
    if (!isChanged) original.shift();
  }
  takeRemoved();
  return lines;
}

/**
 * @param {Element} block
 * @returns {DiffLine[]} Empty if it draws no diff.
 */
export function readDiff(block) {
  const lists = block.matches(css('diff.list')) ? [] : [...block.querySelectorAll(css('diff.list'))];
  // A card can hold a preview beside the whole.
  const [lines] = (lists.length > 0 ? lists : [block])
    .map((list) => [...list.querySelectorAll(css('diff.line'))])
    .sort((a, b) => b.length - a.length);
  if (lines.length === 0) return readMonacoDiff(block);
  /** @type {Record<string, DiffLine['kind']>} */
  const kinds = { added: 'add', removed: 'rem' };
  return lines.map((line) => ({
    kind: kinds[line.getAttribute('data-type') ?? ''] ?? 'ctx',
    text: linesOf(line.querySelector(css('diff.lineText')) ?? line, css('diff.lineNumber')),
  }));
}

/**
 * Unified-diff text in an ordinary code block.
 * @param {string} code
 * @returns {DiffLine[]} Empty if it is not a patch.
 */
export function readPatch(code) {
  if (!/^@@.*@@/m.test(code) || !/^[+-]/m.test(code)) return [];
  let isInHunk = false;
  return code.split('\n').map((text, at, lines) => {
    const startsFile =
      text.startsWith('diff ') || (text.startsWith('--- ') && lines[at + 1]?.startsWith('+++ '));
    isInHunk = text.startsWith('@@') || (isInHunk && !startsFile);
    if (text.startsWith('@@')) return { kind: 'hunk', text };
    if (!isInHunk || text.startsWith('\\')) return { kind: 'meta', text };
    if (text.startsWith('+')) return { kind: 'add', text: text.slice(1) };
    return { kind: text.startsWith('-') ? 'rem' : 'ctx', text: text.replace(/^[- ]/, '') };
  });
}
