// What most tests start from: a window of Cursor, the relay, and a paired client.
import { after, before } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { CdpTap } from './cdp-tap.js';
import { Client } from './client.js';
import { Relay } from './relay.js';

/**
 * Call inside a `describe`. Its tests share one Chromium; each gets its own windows, relay and clients,
 * from the function that this returns.
 */
export function useScenes() {
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  return async function openScene(test, { env, auth, prepare, tapped, ...windowOptions } = {}) {
    const windows = [];
    const clients = [];
    const tap = tapped ? await new CdpTap(cursor.cdpUrl).start() : null;
    const relay = new Relay({ CDP_URL: tap?.url ?? cursor.cdpUrl, DEBOUNCE_MS: '20', ...env });
    test.after(async () => {
      for (const client of clients) client.close();
      try {
        await relay.dispose();
      } finally {
        tap?.close();
        for (const window of windows) await window.close();
      }
    });

    const openWindow = async (options) => {
      windows.push(await cursor.openWindow(options));
      return windows.at(-1);
    };
    const win = await openWindow(windowOptions);
    await prepare?.(win);
    await relay.start();
    const { token, deviceId } = await relay.pair();
    const connect = async (extraAuth) => {
      const client = new Client(relay.url, { token, ...extraAuth });
      clients.push(client);
      await client.waitFor(() => true);
      return client;
    };
    const client = await connect(auth);
    await client.waitFor((state) => state.activeChatId);
    return { cursor, tap, win, relay, client, token, deviceId, connect, openWindow };
  };
}
