import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Freshness } from '../../resources/web/state/freshness.js';
import { emptyState } from '../../resources/web/state/state.js';
import { describeStatus } from '../../resources/web/state/status.js';

const showing = (display) => ({
  ...emptyState(),
  connected: true,
  activeChatId: 'chat',
  chats: [{ id: 'chat', display }],
});
const idle = showing({ label: 'Idle', tone: 'ok' });

test('each broken link has its own words, and none is Idle', () => {
  const labels = [
    ['online', idle],
    ['unpaired', idle],
    ['connecting', idle],
    ['offline', idle],
    ['online', { ...idle, connected: false }],
    ['online', { ...idle, activeChatId: '' }],
  ].map(([link, state]) => describeStatus(link, state).label);
  assert.equal(labels[0], 'Idle');
  assert.equal(new Set(labels).size, labels.length);
});

test('the chat that is shown is not said to work while its messages are old', () => {
  const health = { label: 'Not live', tone: 'quiet' };
  assert.deepEqual(describeStatus('online', showing({ label: 'Writing', tone: 'busy', health })), health);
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
