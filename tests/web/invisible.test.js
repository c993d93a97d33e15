import assert from 'node:assert/strict';
import { test } from 'node:test';
import { revealInvisible } from '../../resources/web/state/invisible.js';

test('ordinary text is left whole', () => {
  const text = 'echo "é 日本語 😀"\n\tls';
  assert.deepEqual(revealInvisible(text), [{ text, invisible: false }]);
});

test('characters that hide or reorder text are spelled out', () => {
  for (const hex of [
    '000D',
    '001B',
    '00A0',
    '00AD',
    '200B',
    '2028',
    '202E',
    '2066',
    '2800',
    '3164',
    'FE0F',
    'E0041',
  ]) {
    const parts = revealInvisible(`a${String.fromCodePoint(parseInt(hex, 16))}b`);
    assert.deepEqual(
      parts.map(({ text }) => text),
      ['a', `U+${hex}`, 'b'],
    );
    assert.equal(parts[1].invisible, true);
  }
});
