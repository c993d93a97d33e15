// The phone page and the mirror both run this, so it keeps to what Qt 6.4's JavaScript engine has.

/** @typedef {{start: number, end: number, text: string}} Edit Replaces the tokens from `start` up to `end`. */

/** Beyond this many pairs of tokens, all that lies between the first and the last change is one edit. */
const MAX_PAIRS = 1000000;

/** @param {string} text Words, and each space or mark by itself. */
function tokensOf(text) {
  return text.match(/[^\s.,;:!?]+|[\s\S]/g) || [];
}

/**
 * `lengths[i][j]` is how many tokens `one` from i and `other` from j have in common, in order.
 * @param {string[]} one
 * @param {string[]} other
 */
function commonLengths(one, other) {
  const lengths = [];
  for (let i = 0; i <= one.length; i++) lengths.push(new Uint16Array(other.length + 1));
  for (let i = one.length - 1; i >= 0; i--) {
    for (let j = other.length - 1; j >= 0; j--)
      lengths[i][j] =
        one[i] === other[j] ? lengths[i + 1][j + 1] + 1 : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
  }
  return lengths;
}

/**
 * @param {string[]} base
 * @param {string[]} changed
 * @returns {Edit[]}
 */
function editsBetween(base, changed) {
  const shorter = Math.min(base.length, changed.length);
  let head = 0;
  while (head < shorter && base[head] === changed[head]) head++;
  let tail = 0;
  while (head + tail < shorter && base[base.length - 1 - tail] === changed[changed.length - 1 - tail]) tail++;
  const from = base.slice(head, base.length - tail);
  const to = changed.slice(head, changed.length - tail);
  if (from.length * to.length > MAX_PAIRS)
    return [{ start: head, end: head + from.length, text: to.join('') }];

  const lengths = commonLengths(from, to);
  /** @type {Edit[]} */
  const edits = [];
  for (let i = 0, j = 0; i < from.length || j < to.length;) {
    if (from[i] === to[j]) {
      i++;
      j++;
      continue;
    }
    const last = edits[edits.length - 1];
    // A space in common does not part two edits.
    const goesOn =
      last &&
      base
        .slice(last.end, head + i)
        .join('')
        .trim() === '';
    const edit = goesOn ? last : { start: head + i, end: head + i, text: '' };
    if (!goesOn) edits.push(edit);
    edit.text += base.slice(edit.end, head + i).join('');
    if (j < to.length && (i === from.length || lengths[i][j + 1] >= lengths[i + 1][j])) edit.text += to[j++];
    else i++;
    edit.end = head + i;
  }
  return edits;
}

/**
 * Makes the changes of two texts to the one that both came from. Where they touch the same words, `mine` wins.
 * @param {string} base
 * @param {string} mine
 * @param {string} theirs
 */
export function mergeTexts(base, mine, theirs) {
  const place = mine.indexOf(base);
  if (place >= 0) return mine.slice(0, place) + theirs + mine.slice(place + base.length);
  const tokens = tokensOf(base);
  const own = editsBetween(tokens, tokensOf(mine));
  const others = editsBetween(tokens, tokensOf(theirs)).filter(
    (edit) => !own.some(({ start, end }) => start < edit.end && edit.start < end),
  );
  let text = '';
  let done = 0;
  for (const edit of own.concat(others).sort((a, b) => a.start - b.start || a.end - b.end)) {
    text += tokens.slice(done, edit.start).join('') + edit.text;
    done = edit.end;
  }
  return text + tokens.slice(done).join('');
}
