// What being watched costs Cursor while nothing happens.
import { setTimeout as sleep } from 'node:timers/promises';

const SETTLE_MS = 300;
const WATCH_MS = 3000;

async function readMetrics(win) {
  const { metrics } = await win.send('Performance.getMetrics');
  return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
}

/** Counts all the CPU time of the page's main thread, so serialising a result counts too. */
export async function measureIdle(win) {
  await win.send('Performance.enable');
  await sleep(SETTLE_MS);
  const before = await readMetrics(win);
  await sleep(WATCH_MS);
  const after = await readMetrics(win);
  await win.send('Performance.disable');
  return {
    pageMsPerSecond: (1000 * (after.ThreadTime - before.ThreadTime)) / (after.Timestamp - before.Timestamp),
  };
}
