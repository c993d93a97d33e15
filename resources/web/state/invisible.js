import { BLANK_RANGES } from '../../common/blank-characters.js';

const blanks = BLANK_RANGES.map(([first, last]) => String.fromCodePoint(first, '-'.charCodeAt(0), last));
// Controls, odd spaces, unassigned code points and whatever else draws nothing.
const INVISIBLE = new RegExp(String.raw`((?![ \t\n])[\p{C}\p{Z}${blanks.join('')}])`, 'u');

/**
 * Splits text so that each character which could hide or reorder part of it is spelled out.
 * @param {string} text
 * @returns {{text: string, invisible: boolean}[]}
 */
export function revealInvisible(text) {
  return text
    .split(INVISIBLE)
    .map((part, index) =>
      index % 2 ? { text: codePoint(part), invisible: true } : { text: part, invisible: false },
    )
    .filter((part) => part.text);
}

/** @param {string} character */
function codePoint(character) {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}
