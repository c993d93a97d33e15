// Controls, odd spaces, unassigned code points and whatever else draws nothing, as blank Braille does.
const INVISIBLE = /((?![ \t\n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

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
