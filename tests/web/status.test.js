import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Freshness } from '../../resources/web/state/freshness.js';
import { emptyState } from '../../resources/web/state/state.js';
import { describeChat, describeStatus } from '../../resources/web/state/status.js';

const idle = {
  ...emptyState(),
  connected: true,
  activeChatId: 'chat',
  agentStatus: 'idle',
  health: { state: 'ok', detail: '' },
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

test('a chat that is off screen can be listed as working, but never as Idle', () => {
  const label = (status) => describeChat({ id: 'chat', status, health: { state: 'stale' } }, idle).label;
  assert.deepEqual(['generating', 'idle', 'unknown'].map(label), ['Writing', 'Not live', 'Not live']);
});

test('a chat was live until the news that it is not, and no later than the last contact', () => {
  let time = 0;
  const freshness = new Freshness(() => time);
  const note = (link, state) => {
    time += 10;
    freshness.note(link, { connected: true, chats: [{ id: 'chat', health: { state } }] });
    return freshness.liveAt('chat');
  };
  assert.deepEqual([note('online', 'stale'), note('online', 'ok'), note('online', 'stale')], [0, 20, 30]);
  assert.deepEqual([note('online', 'stale'), note('online', 'ok'), note('offline', 'ok')], [30, 50, 50]);
  assert.equal(note('online', 'stale'), 50);
});
