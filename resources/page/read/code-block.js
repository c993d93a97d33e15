import { linesOf, phraseOf, withPlainSpaces } from '../dom.js';
import { css } from '../vocabulary.js';
import { readDiff, readPatch } from './diff.js';

/**
 * Monaco paints only the lines in view, positions them absolutely and in any order, and writes spaces as
 * no-break spaces.
 * @param {Element} editor
 * @returns {{text: string, isWhole: boolean} | null} Null if this is not a Monaco editor.
 */
export function readMonaco(editor) {
  const lines = /** @type {HTMLElement[]} */ ([...editor.querySelectorAll(css('code.monacoLine'))]);
  if (lines.length === 0) return null;
  /** @param {HTMLElement} line */
  const topOf = (line) => parseFloat(line.style.top) || 0;
  lines.sort((a, b) => topOf(a) - topOf(b));

  const lineHeight = parseFloat(lines[0].style.height) || lines[0].offsetHeight;
  const contentHeight = parseFloat(lines[0].parentElement?.style.height ?? '') || 0;
  const paintedHeight = lines.length * lineHeight;
  const extent = Math.max(contentHeight, topOf(lines[lines.length - 1]) + lineHeight);
  return {
    text: lines.map((line) => withPlainSpaces(line.textContent ?? '')).join('\n'),
    // Padding is less than a line; anything more is room for lines that are not painted.
    isWhole: lineHeight > 0 && extent - paintedHeight < lineHeight,
  };
}

/** @param {Element} block */
function readCode(block) {
  const lines = [...block.querySelectorAll(css('code.line'))];
  if (lines.length > 0) return lines.map((line) => line.textContent).join('\n');
  return readMonaco(block)?.text ?? linesOf(block, css('code.header', 'button.any'));
}

/** @param {Element} block */
export function readCodeBlock(block) {
  const drawnDiff = readDiff(block);
  /** @type {Record<string, string>} */
  const signs = { add: '+', rem: '-' };
  const code =
    drawnDiff.length > 0
      ? drawnDiff.map(({ kind, text }) => (signs[kind] ?? ' ') + text).join('\n')
      : readCode(block);
  return {
    code,
    language: block.querySelector('[data-language]')?.getAttribute('data-language') ?? '',
    filename: phraseOf(block.querySelector(css('code.filename', 'edit.filename'))),
    diffLines: drawnDiff.length > 0 ? drawnDiff : readPatch(code),
  };
}
