// The simulator in a real window, and the tray app with no debugging port to reach it by.
import { launchCursor } from '../../fakes/cursor/index.js';
import { CdpTap } from './cdp-tap.js';
import { Desk } from './desk.js';
import { patrolOf, patrolOptions, teamFolder } from './patrol.js';
import { TrayApp } from './tray-app.js';
import { until } from './until.js';

/** A try takes several readings of the screen, of seconds each. */
export const OCR_TIMEOUT_MS = 120_000;

/** `test` needs only `after`. Patrol is switched on while the port is open; `closePort` ends that. */
export async function openOcrScene(test, { scale = 1, env, ...window } = {}) {
  const { prepare, ...options } = patrolOptions(test, window);
  const closers = [];
  test.after(async () => {
    for (const close of closers.reverse()) await close();
  });
  const desk = new Desk();
  closers.push(() => desk.close());
  await desk.start({ scale });
  const cursor = await launchCursor({ screen: { display: desk.env.DISPLAY, scale } });
  closers.push(() => cursor.close());
  const win = await cursor.openWindow(options);
  await prepare(win);
  const tap = await new CdpTap(cursor.cdpUrl).start();
  closers.push(() => tap.close());
  const app = new TrayApp(desk, {
    CDP_URL: tap.url,
    PATROL_OCR: 'true',
    PATROL_OCR_IDLE_S: '1',
    DESKTOP_NOTIFICATIONS: 'false',
    ...env,
  });
  closers.push(() => app.dispose());
  await app.start(['--background']);
  const patrol = patrolOf(app, (await app.pair()).token, OCR_TIMEOUT_MS);
  const files = teamFolder(options.path);
  await patrol.post('', { enabled: true });

  async function closePort() {
    tap.close();
    await until(async () => (await patrol.when(Boolean)).windowId === '');
  }
  return { desk, win, app, closePort, ...patrol, ...files };
}
