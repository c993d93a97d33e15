import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ago, dayOf } from '../../resources/web/views/words.js';

const now = new Date(2026, 2, 1, 0, 30).getTime();

test('an age is never negative, whatever the two clocks say', () => {
  assert.deepEqual(
    [-90, 0.9, 1, 59, 60, 1440, 3000].map((minutes) => ago(now - minutes * 60_000, now)),
    ['just now', 'just now', '1 min ago', '59 min ago', '1 h ago', '1 day ago', '2 days ago'],
  );
  assert.equal(ago('not a time', now), 'just now');
});

test('days turn at midnight', () => {
  assert.deepEqual([dayOf(now - 60_000, now), dayOf(now - 3_600_000, now)], ['Today', 'Yesterday']);
});
