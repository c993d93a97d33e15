import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as turn } from 'node:timers/promises';
import { Taps } from '../../resources/web/net/taps.js';

async function tapped({ isAnswering = () => true } = {}) {
  const sent = [];
  const told = {};
  const taps = new Taps({
    send: (name) => sent.push(name) > 0,
    isAnswering: async () => isAnswering(),
    newId: () => 'id',
    notices: {
      confirm: (text) => (told.done = text),
      fail: (text) => (told.failure = text),
      clearFailure: () => delete told.failure,
    },
    onChange() {},
  });
  const outcome = taps.press({ selectorPath: 'handle' }, 'Ran');
  await turn();
  return { taps, sent, told, outcome };
}

test('a tap is pending until its own result, and cannot be doubled', async () => {
  const { taps, sent, told, outcome } = await tapped();
  taps.settle({ commandId: 'other', ok: false, error: 'No.' });
  assert.equal(await taps.press({ selectorPath: 'handle' }), false);
  assert.equal(taps.isPending('handle'), true);
  taps.settle({ commandId: 'id', ok: true });
  assert.deepEqual(
    [await outcome, taps.isPending('handle'), sent.length, told],
    [true, false, 1, { done: 'Ran' }],
  );
});

test('a late success corrects the failure', async () => {
  const { taps, told, outcome } = await tapped();
  taps.settle({ commandId: 'id', ok: false, error: 'Not confirmed.' });
  assert.deepEqual([await outcome, told], [false, { failure: 'Not confirmed.' }]);
  taps.settle({ commandId: 'id', ok: true });
  assert.deepEqual(told, { done: 'Ran' });
});

test('nothing is written to a connection that does not answer', async () => {
  const { sent, told, outcome } = await tapped({ isAnswering: () => false });
  assert.deepEqual([await outcome, sent], [false, []]);
  assert.match(told.failure, /^Not sent/);
});

test('a tap is dropped if the page was frozen while it waited to be sent', async ({ mock }) => {
  let time = 0;
  mock.method(Date, 'now', () => time);
  const { sent, told } = await tapped({ isAnswering: () => (time += 60_000) > 0 });
  assert.deepEqual(sent, []);
  assert.match(told.failure, /^Not sent/);
});

test('losing the connection leaves the outcome open', async () => {
  const { taps, told, outcome } = await tapped();
  taps.connectionLost();
  assert.equal(await outcome, false);
  assert.match(told.failure, /may or may not/);
});
