import assert from 'node:assert/strict';
import { it } from 'node:test';
import { quotation } from '../../resources/web/state/diff-lines.js';

const LINES = [
  { kind: 'hunk', text: '@@' },
  { kind: 'add', text: 'four\r', newLine: 4 },
  { kind: 'ctx', text: 'five', oldLine: 4, newLine: 5 },
  { kind: 'hunk', text: '@@' },
  { kind: 'rem', text: 'gone', oldLine: 18 },
  { kind: 'ctx', text: 'nineteen', oldLine: 19, newLine: 19 },
];
const quote = (...picks) => quotation('a.js', LINES, new Set(picks.map((at) => LINES[at])));

it('gives neighbouring lines one reference', () => {
  assert.equal(quote(1, 2), 'a.js:4-5\n> +four\n>  five\n\n');
});

it('gives lines that lie apart a reference each, and says when a number is from before the change', () => {
  assert.equal(quote(2, 5), 'a.js:5\n>  five\n\na.js:19\n>  nineteen\n\n');
  assert.equal(
    quote(1, 4),
    'a.js:4\n> +four\n\na.js:18 (deleted; numbered as before the change)\n> -gone\n\n',
  );
});
