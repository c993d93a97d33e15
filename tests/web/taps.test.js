import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Taps } from '../../resources/web/taps.js';

function tapped({ online = true } = {}) {
  const taps = new Taps({ send: () => online, newId: () => 'id', onChange() {} });
  taps.send('handle', 'click_action', {});
  return taps;
}

test('a tap is pending until its own result, and cannot be doubled', () => {
  const taps = tapped();
  taps.settle({ commandId: 'other', ok: false, error: 'No.' });
  assert.equal(taps.send('handle', 'click_action', {}), false);
  taps.settle({ commandId: 'id', ok: true });
  assert.deepEqual([taps.isPending('handle'), taps.failure], [false, undefined]);
});

test('a late success clears the failure', () => {
  const taps = tapped();
  taps.settle({ commandId: 'id', ok: false, error: 'Not confirmed.' });
  assert.equal(taps.failure.reason, 'Not confirmed.');
  taps.settle({ commandId: 'id', ok: true });
  assert.equal(taps.failure, undefined);
});

test('a tap while offline is refused', () => {
  const taps = tapped({ online: false });
  assert.equal(taps.isPending('handle'), false);
  assert.match(taps.failure.reason, /^Not sent/);
});

test('losing the connection leaves the outcome open', () => {
  const taps = tapped();
  taps.connectionLost();
  assert.equal(taps.isPending('handle'), false);
  assert.match(taps.failure.reason, /may or may not/);
});
