/** @import {DiffLine, NumberedLine} from '../types.js' */

const SIGNS = new Map(Object.entries({ add: '+', rem: '-', ctx: ' ' }));

/** @param {DiffLine} line */
export const signOf = ({ kind }) => SIGNS.get(kind) ?? '';

/** @param {NumberedLine} line A Windows line end is not worth a mark on every line. */
export const plainLine = ({ text }) => text.replace(/\r$/, '');

/**
 * The picked lines of a diff, for a prompt. Lines that are neighbours share a reference.
 * @param {string} path
 * @param {NumberedLine[]} lines All of the diff's, with the hunks' headers.
 * @param {Set<NumberedLine>} picked
 */
export function quotation(path, lines, picked) {
  /** @type {NumberedLine[][]} */
  const runs = [];
  lines.forEach((line, at) => {
    if (!picked.has(line)) return;
    if (picked.has(lines[at - 1])) runs[runs.length - 1].push(line);
    else runs.push([line]);
  });
  return runs
    .flatMap((run) => [
      referenceTo(path, run),
      ...run.map((line) => `> ${signOf(line)}${plainLine(line)}`),
      '',
    ])
    .concat('')
    .join('\n');
}

/**
 * @param {string} path
 * @param {NumberedLine[]} run
 */
function referenceTo(path, run) {
  const kept = run.flatMap(({ newLine }) => newLine ?? []);
  const numbers = kept.length > 0 ? kept : run.flatMap(({ oldLine }) => oldLine ?? []);
  const [first, last] = [numbers[0], numbers[numbers.length - 1]];
  const range = first === last ? first : `${first}-${last}`;
  return kept.length > 0 ? `${path}:${range}` : `${path}:${range} (deleted; numbered as before the change)`;
}
