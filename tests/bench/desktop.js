// The tray app: how soon it is ready, what it costs while nothing happens, and how a long chat moves.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Desk, MENU } from '../e2e/support/desk.js';
import { TrayApp } from '../e2e/support/tray-app.js';
import { until } from '../e2e/support/until.js';
import { fillChat } from './chat.js';
import { residentBytesOf } from './contenders.js';
import { median, percentile } from './statistics.js';

const STARTS = 5;
const IDLE_MS = 20_000;
const SETTLE_MS = 2000;
const MESSAGES = 5000;
const FRAMES = 150;
const FRAME_MS = 33;
const TICKS_PER_SECOND = 100;

function cpuSecondsOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

/** Until the icon is in the tray and the command line is answered. The first start is a first run. */
async function timeStarts(desk, app) {
  const times = [];
  for (let count = 0; count < STARTS; count++) {
    if (count > 0) await app.stop();
    const begun = performance.now();
    await Promise.all([app.start(['--background']), desk.trayIcon()]);
    times.push(performance.now() - begun);
  }
  return times;
}

async function idleShareOfCore(app) {
  await sleep(SETTLE_MS);
  const before = cpuSecondsOf(app.pid);
  await sleep(IDLE_MS);
  return (cpuSecondsOf(app.pid) - before) / (IDLE_MS / 1000);
}

/** The windows are drawn on the thread that answers HTTP, so a slow frame shows as a slow answer. */
async function stallsDuring(app, step) {
  const stalls = [];
  let isDone = false;
  const probing = (async () => {
    while (!isDone) {
      const asked = performance.now();
      await (await fetch(`${app.url}/health`)).text();
      stalls.push(performance.now() - asked);
      await sleep(4);
    }
  })();
  for (let frame = 0; frame < FRAMES; frame++) await Promise.all([step(frame), sleep(FRAME_MS)]);
  isDone = true;
  await probing;
  return percentile(stalls, 99);
}

async function openMirror(desk) {
  await desk.chooseFromTray(MENU.open);
  await desk.expectWindows('CursorRemote');
  await sleep(SETTLE_MS);
}

export async function measureDesktop(cursor) {
  const desk = await new Desk().start();
  // No screen reader is listening, as on most desktops.
  delete desk.env.QT_LINUX_ACCESSIBILITY_ALWAYS_ON;
  const app = new TrayApp(desk, { CDP_URL: cursor.cdpUrl, MALLOC_PERTURB_: '0' });
  let win = await cursor.openWindow({ generation: 'G2' });
  const isRead = async () => (await app.status()).chats.map(({ status }) => status).join() === 'idle';
  try {
    await fillChat(win);
    const readyMs = median(await timeStarts(desk, app));
    await until(isRead);
    const idleShare = await idleShareOfCore(app);
    const trayBytes = residentBytesOf(app.pid);
    await openMirror(desk);
    const mirrorBytes = residentBytesOf(app.pid);

    await app.stop();
    await win.close();
    win = await cursor.openWindow({ generation: 'G2' });
    await fillChat(win, MESSAGES);
    await app.start(['--background']);
    await until(isRead);
    await openMirror(desk);
    const id = await win.addAssistant('');
    const streamingMs = await stallsDuring(app, (frame) => win.appendText(id, ` word ${frame}`));
    await desk.run('xdotool', 'mousemove', 700, 400);
    const scrollingMs = await stallsDuring(app, () => desk.run('xdotool', 'click', 4));
    const longChatBytes = residentBytesOf(app.pid);
    return { readyMs, idleShare, trayBytes, mirrorBytes, streamingMs, scrollingMs, longChatBytes };
  } finally {
    await win.close();
    await app.dispose().finally(() => desk.close());
  }
}
