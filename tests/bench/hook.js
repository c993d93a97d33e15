// One hook call, from starting the program to its end, beside the app that it reports to.
import { callHook, shellPayload } from '../e2e/support/hook.js';
import { withRelay } from './contenders.js';

const CALLS = 100;
const COMMAND = 'cd packages/web && npm run build 2>&1 | tail -20';

export async function measureHook(cursor) {
  const win = await cursor.openWindow();
  const callMs = [];
  await withRelay(cursor, async ({ relay }) => {
    while (callMs.length < CALLS) {
      const start = performance.now();
      await callHook(relay.dataDir, shellPayload(COMMAND));
      callMs.push(performance.now() - start);
    }
  });
  await win.close();
  return { callMs };
}
