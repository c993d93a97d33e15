// The least that any reader which pushes can cost: an observer that sends one letter for each change.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { pageUrlOf } from './contenders.js';
import { measurePageCost } from './page-cost.js';

const OBSERVE = `
  globalThis.bare = new MutationObserver(function push() { barePush('x'); });
  bare.observe(document, { subtree: true, childList: true, characterData: true });`;

export async function measureFloor(cursor, win) {
  const page = new WebSocket(pageUrlOf(cursor, win));
  await once(page, 'open');
  page.send(JSON.stringify({ id: 1, method: 'Runtime.addBinding', params: { name: 'barePush' } }));
  await once(page, 'message');
  await win.evaluate(OBSERVE);
  const cost = await measurePageCost(win);
  await win.evaluate('bare.disconnect()');
  page.close();
  return cost;
}
