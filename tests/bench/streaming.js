// An answer grows, chunk by chunk.
import { setTimeout as delay } from 'node:timers/promises';
import { alignClocks } from './clock.js';
import { spread } from './statistics.js';

const CHANGES_PER_SECOND = 30;
const SECONDS = 8;
const CHUNKS_PER_PARAGRAPH = 40;

/** Each chunk is early or late by up to a quarter step, or every poll would meet the same 15 moments. */
function schedule() {
  return Array.from({ length: CHANGES_PER_SECOND * SECONDS }, (_, index) => ({
    dueMs: ((index + spread(index) / 2) * 1000) / CHANGES_PER_SECOND,
    text: `${index % CHUNKS_PER_PARAGRAPH ? ' ' : '\n\n'}word ${index} of it,`,
  }));
}

/** Runs in the page, so that no call of ours competes with the contender's. */
async function play({ id, chunks }) {
  const start = performance.now();
  const times = [];
  for (const { dueMs, text } of chunks) {
    await new Promise((resolve) => setTimeout(resolve, start + dueMs - performance.now()));
    times.push(window.__simulator.appendText(id, text));
  }
  return times;
}

/** Resolves with the time of each change, on the page's clock. */
export const streamInPage = (win, id) => win.evaluate(play, { id, chunks: schedule() });

/** Timed from here, as a minimised page's timers are slow. Resolves with the last chunk's words. */
export async function streamInto(win, id) {
  const chunks = schedule();
  const start = performance.now();
  for (const { dueMs, text } of chunks) {
    await delay(start + dueMs - performance.now());
    await win.appendText(id, text);
  }
  return chunks.at(-1).text.trim();
}

export async function measureStreaming(win, feed) {
  const id = await win.addAssistant('Here is the plan.');
  await win.setBusy(true);
  const textOf = (state) => state.messages.findLast((message) => message.id === id)?.text;
  await feed.until((state) => textOf(state) && state.agentStatus !== 'idle');
  const toLocal = await alignClocks(win);

  const chunks = schedule();
  const arrivals = [];
  let totalBytes = 0;
  let largestOverhead = 0;
  let held = textOf(feed.state);
  const onUpdate = ({ state, bytes, at }) => {
    const text = textOf(state);
    while (arrivals.length < chunks.length && text.includes(chunks[arrivals.length].text.trim())) {
      arrivals.push(at);
    }
    const growth = Buffer.byteLength(text) - Buffer.byteLength(held);
    if (growth > 0) largestOverhead = Math.max(largestOverhead, bytes - growth);
    totalBytes += bytes;
    held = text;
  };
  feed.on('update', onUpdate);
  const changes = await streamInPage(win, id);
  await feed.until(() => arrivals.length === chunks.length);
  feed.off('update', onUpdate);

  await win.setBusy(false);
  await win.removeRow(id);
  await feed.until((state) => !textOf(state));
  return {
    delays: changes.map((time, index) => arrivals[index] - toLocal(time)),
    bytesPerSecond: totalBytes / ((changes.at(-1) - changes[0]) / 1000),
    largestOverhead,
  };
}
