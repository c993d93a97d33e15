import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isLasting } from '../../resources/web/state/actions.js';
import { countWaiting, placeRequests } from '../../resources/web/state/requests.js';
import { emptyState } from '../../resources/web/state/state.js';

const action = (type, selectorPath) => ({ label: type, type, selectorPath });
const card = (id, ...actions) => ({ type: 'run_command', id, command: 'ls', actions });
const item = (id, ...actions) => ({
  id,
  chatId: 'chat',
  kind: 'command',
  command: 'ls',
  warning: id,
  actions,
});
const place = (fields) => placeRequests({ ...emptyState(), activeChatId: 'chat', ...fields });

test('cards with the same command find their own items by handle', () => {
  const { inline, loose } = place({
    messages: [card('a', action('run', 'h1')), card('b', action('run', 'h2'))],
    inbox: [item('second', action('approve', 'h2')), item('first', action('approve', 'h1'))],
  });
  assert.deepEqual([inline.get('a').warning, inline.get('b').warning, loose], ['first', 'second', []]);
});

test('a button is lasting if the card or the inbox says so', () => {
  const { inline } = place({
    messages: [card('a', action('run', 'h1'), action('allow', 'h2'), action('run', 'h3'))],
    inbox: [item('i', action('approve', 'h1'), action('approve', 'h2'), action('always', 'h3'))],
  });
  assert.deepEqual(inline.get('a').actions.map(isLasting), [false, true, true]);
});

test('only items of this chat with no other place are docked or loose', () => {
  const { docked, loose } = place({
    inbox: [
      item('here'),
      item('too'),
      { ...item('away'), chatId: 'other' },
      { ...item('prompt'), commandId: 'p' },
    ],
    outbox: [{ commandId: 'p' }],
  });
  assert.deepEqual([docked, loose], [item('here'), [item('too')]]);
});

test('a tool becomes a card only with the approval that shares its handle', () => {
  const tool = (id, ...actions) => ({ type: 'tool', id, actions });
  const { inline, loose } = place({
    messages: [tool('done'), tool('subagent', action('stop', 'h1')), tool('asks', action('run', 'h2'))],
    inbox: [{ ...item('i', action('approve', 'h2')), kind: 'approval' }],
  });
  assert.deepEqual([[...inline.keys()], inline.get('asks').kind, loose], [['asks'], 'approval', []]);
});

test('the approval bar takes the oldest approval, ahead of anything else', () => {
  const { docked, loose } = place({ inbox: [{ ...item('error'), kind: 'error' }, item('old'), item('new')] });
  assert.deepEqual([docked.id, loose.map(({ id }) => id)], ['old', ['error', 'new']]);
});

test('a failed prompt waits for the user too, and counts once', () => {
  const outbox = ['failed', 'unknown', 'queued'].map((state) => ({
    commandId: state,
    chatId: 'other',
    state,
  }));
  const state = { inbox: [item('here'), { chatId: 'other', commandId: 'failed' }], outbox };
  assert.deepEqual([countWaiting(state), countWaiting(state, 'chat')], [3, 2]);
});
