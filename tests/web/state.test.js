import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applyDelta, emptyState, keepEarlier } from '../../resources/web/state/state.js';

const human = (id, flatIndex = 0) => ({ type: 'human', id, flatIndex, text: id, mentions: [] });
const assistant = (html, codeBlocks = []) => ({
  type: 'assistant',
  id: 'a',
  flatIndex: 0,
  html,
  text: '',
  codeBlocks,
});
const chat = (...messages) => ({ ...emptyState(), messages });
const places = (state) => state.messages.map(({ id, flatIndex }) => `${id}${flatIndex}`);

test('put inserts, moves and replaces', () => {
  const ops = [
    ['put', null, human('c')],
    ['put', 'b', human('a')],
    ['put', 'c', { ...human('b'), text: 'new' }],
  ];
  const state = applyDelta(chat(human('a'), human('b', 1)), { ops });
  assert.deepEqual(places(state), ['c0', 'b1', 'a2']);
  assert.equal(state.messages[1].text, 'new');
});

test('ops apply to the messages that set brings', () => {
  const delta = { set: { messages: [human('x')], olderMessages: 7 }, ops: [['put', 'x', human('y')]] };
  assert.deepEqual(places(applyDelta(chat(human('a')), delta)), ['x7', 'y8']);
});

test('dropping the oldest element leaves the others identical', () => {
  const before = chat(human('a'), human('b', 1));
  const after = applyDelta(before, { set: { olderMessages: 1 }, ops: [['remove', 'a']] });
  assert.equal(after.messages[0], before.messages[1]);
});

test('splicing html counts UTF-16 units and derives the text, decoding once', () => {
  const ops = [['splice', 'a', 'html', 5, 1, ' <b>&lt;i&gt;</b> &quot;&amp;lt;']];
  const [message] = applyDelta(chat(assistant('<p>😀?</p>')), { ops }).messages;
  assert.equal(message.html, '<p>😀 <b>&lt;i&gt;</b> &quot;&amp;lt;</p>');
  assert.equal(message.text, '😀 <i> "&lt;');
});

test('splicing a code block changes that block, and not the old state', () => {
  const before = chat(assistant('', [{ code: 'one' }, { code: 'tw' }]));
  const after = applyDelta(before, { ops: [['splice', 'a', 1, 2, 0, 'o']] });
  assert.deepEqual(after.messages[0].codeBlocks, [{ code: 'one' }, { code: 'two' }]);
  assert.deepEqual(before, chat(assistant('', [{ code: 'one' }, { code: 'tw' }])));
});

test('unknown ops and ids are ignored', () => {
  const ops = [['shuffle'], ['remove', 'x'], ['splice', 'x', 'html', 0, 0, '!']];
  assert.deepEqual(applyDelta(chat(human('a')), { ops }), chat(human('a')));
});

test('what was shown before a fresh page stays, unless the chat has lost it', () => {
  const shown = ['a', 'b', 'c'].map((id) => human(id));
  const kept = (olderMessages, ...ids) =>
    keepEarlier(shown, { olderMessages, messages: ids.map((id) => human(id)) })
      .map(({ id }) => id)
      .join('');
  assert.deepEqual([kept(2, 'c', 'd'), kept(0, 'c', 'd'), kept(9, 'x'), kept(0)], ['abcd', 'cd', 'x', '']);
});
