import assert from 'node:assert/strict';
import { test } from 'node:test';
import { emptyState } from '../../resources/web/state.js';
import { describeStatus } from '../../resources/web/status.js';

const idle = {
  ...emptyState(),
  connected: true,
  activeChatId: 'chat',
  agentStatus: 'idle',
  health: { state: 'ok', detail: '' },
  messages: [{}],
};
const sick = (state) => ({ ...idle, health: { state, detail: 'Why.' } });

test('each broken link has its own words, and none is Idle', () => {
  const labels = [
    ['online', idle],
    ['unpaired', idle],
    ['connecting', idle],
    ['offline', idle],
    ['online', { ...idle, connected: false }],
    ['online', { ...idle, activeChatId: '' }],
    ...['disconnected', 'unreadable', 'stale', 'novel'].map((state) => ['online', sick(state)]),
  ].map(([link, state]) => describeStatus(link, state).label);
  assert.equal(labels[0], 'Idle');
  assert.equal(new Set(labels).size, labels.length);
});

test('an agent status that we do not know is not Idle', () => {
  assert.equal(describeStatus('online', { ...idle, agentStatus: 'novel' }).label, 'Status unknown');
});

test('old data is marked, with the reason', () => {
  assert.equal(describeStatus('online', idle).old, false);
  assert.equal(describeStatus('offline', idle).old, true);
  const { old, detail } = describeStatus('online', sick('stale'));
  assert.deepEqual([old, detail], [true, 'Why.']);
});
