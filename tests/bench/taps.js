// From a client's tap to the click in the page, beside the two things that it cannot do without.
import { once } from 'node:events';
import { closeSync, fdatasyncSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { alignClocks } from './clock.js';
import { pageUrlOf } from './contenders.js';

const TAPS = 30;
/** Also lets everything go to sleep, as it does between real taps. */
const REST_MS = 100;

async function timeEach(act) {
  const times = [];
  for (let index = 0; index < TAPS; index++) {
    await sleep(REST_MS);
    const start = performance.now();
    await act(index);
    times.push(performance.now() - start);
  }
  return times;
}

async function measureRoundTrips(cursor, win) {
  const page = new WebSocket(pageUrlOf(cursor, win));
  await once(page, 'open');
  const times = await timeEach((id) => {
    page.send(JSON.stringify({ id, method: 'Runtime.evaluate', params: { expression: '0' } }));
    return once(page, 'message');
  });
  page.close();
  return times;
}

async function measureSyncs(folder) {
  const file = openSync(join(folder, 'synced'), 'a');
  const times = await timeEach(() => {
    writeSync(file, Buffer.alloc(4096));
    fdatasyncSync(file);
  });
  closeSync(file);
  return times;
}

/** Runs in the page. */
function noteClicks() {
  addEventListener('click', () => (window.clickedAt = performance.timeOrigin + performance.now()), true);
}

export async function measureTaps(cursor, win, { relay, client }) {
  await win.evaluate(noteClicks);
  const toLocal = await alignClocks(win);
  const delays = [];
  for (let index = 0; index < TAPS; index++) {
    const id = await win.askToRun(`make part${index}`);
    const { handles } = await client.request(`make part${index}`);
    await sleep(REST_MS);
    const tappedAt = performance.now();
    await client.done(client.emit('approve', { selectorPath: handles.approve }));
    delays.push(toLocal(await win.evaluate('clickedAt')) - tappedAt);
    await win.removeRow(id);
  }
  return {
    delays,
    roundTrips: await measureRoundTrips(cursor, win),
    syncs: await measureSyncs(relay.folder),
  };
}
