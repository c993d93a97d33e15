import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Prompts } from '../../resources/web/prompts.js';
import { Store } from '../../resources/web/store.js';

/** Each `load()` is a page load on the same phone. */
function phone() {
  const items = new Map();
  const storage = { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value) };
  let ids = 0;
  const self = {
    sent: [],
    time: 0,
    load: (open = () => storage) =>
      new Prompts({
        store: new Store(open),
        send: (_name, payload) => self.sent.push(payload) > 0,
        newId: () => `id${++ids}`,
        now: () => self.time,
        onChange() {},
      }),
  };
  return self;
}

function submit(prompts, text, chatId = 'chat') {
  prompts.edit(text);
  prompts.submit(chatId);
  return prompts;
}

test('a draft survives a reload', () => {
  const { load } = phone();
  load().edit('half a thought');
  assert.equal(load().draft, 'half a thought');
});

test('an unacknowledged prompt is repeated after a reload with the same id and chat', () => {
  const { load, sent } = phone();
  submit(load(), 'hello');
  load().resume([]);
  assert.deepEqual(sent, Array(2).fill({ commandId: 'id1', chatId: 'chat', text: 'hello' }));
  assert.equal(load().draft, '');
});

test('prompts over 10 minutes old come back in order, unless the relay has them', () => {
  const device = phone();
  for (const text of ['one', 'two', 'three']) submit(device.load(), text);
  device.time = 10 * 60_000 + 1;
  const prompts = device.load();
  prompts.resume([{ commandId: 'id2' }]);
  assert.equal(device.sent.length, 3);
  assert.equal(prompts.draft, 'one\n\nthree');
  assert.deepEqual(prompts.unacknowledged, []);
});

test('a refused prompt comes back once, ahead of newer words, with the reason', () => {
  const prompts = submit(phone().load(), 'first');
  prompts.edit('second');
  const result = { commandId: 'id1', ok: false, code: 'outbox_full', error: 'Full.' };
  prompts.settle(result);
  prompts.settle(result);
  assert.deepEqual([prompts.draft, prompts.reason], ['first\n\nsecond', 'Full.']);
});

test('a prompt that the relay took does not come back', () => {
  for (const result of [{ ok: true }, { ok: true, code: 'queued' }, { ok: false, code: 'not_confirmed' }]) {
    const prompts = submit(phone().load(), 'hello');
    prompts.settle({ commandId: 'id1', ...result });
    assert.deepEqual([prompts.draft, prompts.unacknowledged], ['', []]);
  }
});

test('a blank, oversized or chatless prompt stays in the box', () => {
  const { load, sent } = phone();
  for (const [text, chatId] of [
    [' \n', 'chat'],
    ['x'.repeat(100_001), 'chat'],
    ['hello', ''],
  ])
    assert.equal(submit(load(), text, chatId).draft, text);
  assert.deepEqual(sent, []);
});

test('with storage blocked, a prompt is still repeated', () => {
  const { load, sent } = phone();
  const blocked = () => {
    throw new Error('denied');
  };
  submit(load(blocked), 'hello').resume([]);
  assert.equal(sent.length, 2);
});

test('a recalled prompt comes back once, only if its discard succeeded, also after a reload', () => {
  for (const ok of [true, false]) {
    const { load, sent } = phone();
    load().putBackOnceDiscarded({ commandId: 'discard', promptId: 'p', text: 'hello' });
    const prompts = load();
    prompts.resume([]);
    assert.deepEqual([prompts.draft, sent], ['', [{ commandId: 'discard', promptId: 'p' }]]);
    prompts.settle({ commandId: 'discard', ok });
    prompts.settle({ commandId: 'discard', ok });
    assert.equal(prompts.draft, ok ? 'hello' : '');
  }
});
