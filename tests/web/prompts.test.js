import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Drafts } from '../../resources/web/state/drafts.js';
import { Prompts } from '../../resources/web/state/prompts.js';
import { Store } from '../../resources/web/state/store.js';
import { until } from '../e2e/support/until.js';

const image = (size = 4) => ({ name: 'a.png', mimeType: 'image/png', data: 'A'.repeat(size) });

/** Each `load()` is a page load on the same phone, whose storage holds `room` characters. */
function phone({ room = Infinity } = {}) {
  const items = new Map();
  const storage = {
    getItem: (key) => items.get(key),
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if ([...new Map(items).set(key, value).values()].join('').length > room) throw new Error('full');
      items.set(key, value);
    },
  };
  let ids = 0;
  const self = {
    items,
    sent: [],
    time: 0,
    isOnline: true,
    load() {
      const store = new Store(() => storage);
      const drafts = new Drafts(store, () => {});
      const prompts = new Prompts({
        store,
        drafts,
        send: (_name, payload) => self.isOnline && self.sent.push(payload) > 0,
        newId: () => `id${++ids}`,
        now: () => self.time,
        onChange() {},
      });
      return { drafts, prompts };
    },
    submit(text, { chatId = 'chat', images = [] } = {}) {
      const page = self.load();
      page.drafts.setText(chatId, text);
      page.drafts.setImages(chatId, images);
      page.prompts.submit(chatId);
      return page;
    },
  };
  return self;
}

test('each chat’s draft survives a reload, and follows its chat to a new id', () => {
  const { load } = phone();
  load().drafts.setText('__proto__', 'half a thought');
  load().drafts.setImages('__proto__', [image()]);
  assert.deepEqual([load().drafts.text('__proto__'), load().drafts.text('other')], ['half a thought', '']);
  load().drafts.move('__proto__', 'real');
  assert.deepEqual(
    [[...load().drafts.all], load().drafts.images('real')],
    [[['real', 'half a thought']], [image()]],
  );
});

test('an unacknowledged prompt is repeated after a reload with the same id, chat and images', () => {
  const { load, submit, sent, items } = phone();
  submit('hello', { images: [image()] });
  load().prompts.resume([]);
  assert.deepEqual(
    sent,
    Array(2).fill({ commandId: 'id1', chatId: 'chat', text: 'hello', images: [image()] }),
  );
  load().prompts.settle({ commandId: 'id1', ok: true });
  assert.doesNotMatch([...items.values()].join(), /hello|AAAA/);
});

test('a prompt whose images could not be stored comes back rather than going without them', () => {
  const { load, submit, sent } = phone({ room: 500 });
  submit('hello', { images: [image(1000)] });
  const { drafts, prompts } = load();
  prompts.resume([]);
  assert.deepEqual([sent.length, drafts.text('chat')], [1, 'hello']);
  assert.match(drafts.reason('chat'), /no room/);
});

test('a prompt written offline survives a reload, though storage has room for one copy only', () => {
  const device = phone({ room: 3000 });
  const [text, images] = ['x'.repeat(1600), [image(1000)]];
  device.isOnline = false;
  device.submit(text, { images });
  device.isOnline = true;
  device.load().prompts.resume([]);
  assert.deepEqual(device.sent, [{ commandId: 'id1', chatId: 'chat', text, images }]);
});

test('prompts over 10 minutes old come back in order, unless the relay has them', () => {
  const device = phone();
  for (const text of ['one', 'two', 'three']) device.submit(text);
  device.time = 10 * 60_000 + 1;
  const { drafts, prompts } = device.load();
  prompts.resume([{ commandId: 'id2' }]);
  assert.deepEqual(
    [device.sent.length, drafts.text('chat'), prompts.unacknowledged],
    [3, 'one\n\nthree', []],
  );
});

test('a refused prompt comes back once, ahead of newer words, with the reason', () => {
  const { drafts, prompts } = phone().submit('first', { images: [image()] });
  drafts.setText('chat', 'second');
  const result = { commandId: 'id1', ok: false, code: 'paused', error: 'Paused.' };
  prompts.settle(result);
  prompts.settle(result);
  assert.deepEqual(
    [drafts.text('chat'), drafts.images('chat'), drafts.reason('chat')],
    ['first\n\nsecond', [image()], 'Not sent. Paused.'],
  );
});

test('a prompt that the relay took does not come back, and is delivered only by a plain ok', () => {
  for (const result of [{ ok: true }, { ok: true, code: 'queued' }, { ok: false, code: 'not_confirmed' }]) {
    const { drafts, prompts } = phone().submit('hello');
    prompts.settle({ commandId: 'id1', ...result });
    assert.deepEqual([drafts.text('chat'), prompts.unacknowledged], ['', []]);
    assert.equal(prompts.delivered?.text, result.code ? undefined : 'hello');
  }
});

test('a blank, oversized or chatless prompt stays in the box', () => {
  const { submit, sent } = phone();
  for (const [text, chatId, images] of [
    [' \n', 'chat'],
    ['x'.repeat(100_001), 'chat'],
    ['修'.repeat(50_000), 'chat', [image(880_000)]],
    ['hello', ''],
  ])
    assert.equal(submit(text, { chatId, images }).drafts.text(chatId), text);
  assert.deepEqual(sent, []);
});

test('with no storage at all, a prompt is still repeated', () => {
  const { submit, sent } = phone({ room: 0 });
  submit('hello').prompts.resume([]);
  assert.equal(sent.length, 2);
});

test('a prompt that never left can be taken back without the relay', () => {
  const device = phone();
  device.isOnline = false;
  const { drafts, prompts } = device.submit('hello');
  prompts.recall(prompts.unacknowledged[0]);
  device.isOnline = true;
  prompts.resume([]);
  assert.deepEqual([drafts.text('chat'), device.sent], ['hello', []]);
});

test('a recalled prompt comes back once, only if its discard succeeded, also after a reload', () => {
  for (const ok of [true, false]) {
    const { load, sent } = phone();
    load().prompts.recall({ commandId: 'p', chatId: 'chat', text: 'hello' });
    const { drafts, prompts } = load();
    prompts.resume([]);
    assert.deepEqual([drafts.text('chat'), sent], ['', Array(2).fill({ commandId: 'id1', promptId: 'p' })]);
    prompts.settle({ commandId: 'id1', ok });
    prompts.settle({ commandId: 'id1', ok });
    assert.equal(drafts.text('chat'), ok ? 'hello' : '');
  }
});

test('what is typed or attached just after a chat got its id goes to that chat', () => {
  const { load } = phone();
  const { drafts } = load();
  drafts.setText('new:1', 'Half');
  drafts.move('new:1', 'chat');
  drafts.setText('new:1', 'Half written');
  drafts.setImages('new:1', [image()]);
  drafts.move('new:1', 'chat');
  assert.deepEqual([...load().drafts.all], [['chat', 'Half written']]);
  assert.deepEqual(load().drafts.images('chat'), [image()]);
});

test('a prompt that the relay was too busy to look at is repeated, not handed back', async () => {
  const device = phone();
  const { drafts, prompts } = device.submit('hello');
  prompts.settle({ commandId: 'id1', ok: false, code: 'too_many_commands' });
  await until(() => device.sent.length === 2);
  assert.deepEqual([device.sent[1], drafts.text('chat')], [device.sent[0], '']);
});
