// Command cards appear, one at a time.
import { setTimeout as sleep } from 'node:timers/promises';
import { alignClocks } from './clock.js';
import { POLL_MS } from './polling/timing.js';
import { spread } from './statistics.js';

const CARDS = 24;
// Lets the previous card's removal pass first.
const REST_MS = 50;

/** Runs in the page. */
function ask(command) {
  const id = window.__simulator.askToRun(command);
  return { id, time: performance.timeOrigin + performance.now() };
}

function canApprove(state, command) {
  return state.pendingApprovals.some(
    (approval) => approval.command === command && approval.actions.some(({ type }) => type === 'approve'),
  );
}

export async function measureRequests(win, feed) {
  const toLocal = await alignClocks(win);
  const delays = [];
  for (let index = 0; index < CARDS; index++) {
    // The last card arrived in step with the poll; this pause puts the next anywhere in its period.
    await sleep(REST_MS + spread(index) * POLL_MS);
    const command = `npm test -- --shard ${index}`;
    let arrival;
    const onUpdate = ({ state, at }) => canApprove(state, command) && (arrival ??= at);
    feed.on('update', onUpdate);
    const { id, time } = await win.evaluate(ask, command);
    await feed.until(() => arrival);
    feed.off('update', onUpdate);
    delays.push(arrival - toLocal(time));
    await win.removeRow(id);
  }
  await feed.until((state) => state.pendingApprovals.length === 0);
  return { delays };
}
