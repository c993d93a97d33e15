// Retakes the README's pictures of the tray app: node tests/pictures/desktop.js
// With --all FOLDER it takes every screen in both themes instead, to be looked over; --scale N sets the scaling.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Desk, MENU } from '../e2e/support/desk.js';
import { FakeCursor } from '../e2e/support/fake-cursor.js';
import { freePort, occupyPort } from '../e2e/support/ports.js';
import { TrayApp } from '../e2e/support/tray-app.js';
import { launchCursor } from '../fakes/cursor/index.js';
import { startTelegram } from '../fakes/telegram/index.js';
import { stageAgents, stageTrouble } from './desktop-stage.js';

const MIRROR = 'CursorRemote';
/** Longer than a button ignores clicks for, and is drawn dimmed. */
const SETTLE_MS = 900;

const options = { all: { type: 'string' }, scale: { type: 'string', default: '1' } };
const { all, scale } = parseArgs({ options }).values;
const folder = all ?? fileURLToPath(new URL('../../docs/pictures', import.meta.url));
mkdirSync(folder, { recursive: true });

const desk = await new Desk().start({ scale: Number(scale) });
const cursor = await launchCursor();

async function take(name, title) {
  await desk.run('xdotool', 'mousemove', 0, 0);
  await sleep(SETTLE_MS);
  await desk.screenshot(join(folder, `${name}.png`), title);
}

/** The theme is stored, not set in the environment, so that the settings window does not say so. */
async function withApp(theme, env, use, stored = {}) {
  const app = new TrayApp(desk, { CDP_URL: cursor.cdpUrl, ...env });
  app.store({ DESKTOP_THEME: theme, ...stored });
  try {
    await use(app);
  } finally {
    await app.dispose();
  }
}

/** The address in the pictures is an example; the app itself listens on loopback. */
const EXAMPLE_ADDRESS = { PUBLIC_URL: 'http://192.168.1.20:23417' };

async function takeForReadme(app) {
  await app.start(['--background']);
  await desk.chooseFromTray(MENU.open);
  await desk.click('Fix the cart total');
  await desk.find('Run');
  await take('mirror', MIRROR);
  await desk.click('Pair a phone');
  await take('pairing', 'Pair a phone');
}

async function takeBusy(app, name) {
  await app.start(['--background']);
  await desk.chooseFromTray(MENU.open);
  await take(`${name}-inbox`, MIRROR);
  for (const chat of ['Fix the cart total', 'Add an RSS feed', 'List the endpoints', 'Old markup']) {
    await desk.click(chat);
    await take(`${name}-chat-${chat.split(' ')[0]}`, MIRROR);
  }
  await desk.click('Fix the cart total');
  await desk.click(/^Allowlist/);
  await take(`${name}-always`, MIRROR);
  await desk.press('Escape');
  await desk.click('Pair a phone');
  await take(`${name}-pairing`, 'Pair a phone');
  const { code } = await app.newCode();
  const body = JSON.stringify({ code, name: 'iPhone' });
  await fetch(`http://127.0.0.1:${app.env.SERVER_PORT}/api/pair`, { method: 'POST', body });
  await take(`${name}-paired`);
  await desk.click('Done');
  await desk.click('Pause remote control');
  await desk.resize(MIRROR, 680 * scale, 500 * scale);
  await take(`${name}-small`, MIRROR);
  await desk.click('Set-up');
  await take(`${name}-setup-done`, 'Set-up');
  await desk.click('Settings', { window: 'Set-up' });
  for (const page of ['General', 'Cursor', 'Network', 'Devices', 'Advanced']) {
    await desk.click(page, { window: 'Settings' });
    if (page === 'Cursor') await desk.fill('Open waiting chats after', 'soon');
    await take(`${name}-settings-${page}`, 'Settings');
  }
  await desk.openTrayMenu();
  await desk.screenshot(join(folder, `${name}-menu.png`));
  await desk.press('Escape');
}

async function takeTelegram(app, name) {
  const telegram = await startTelegram();
  await app.start(['--background'], { TELEGRAM_API_URL: telegram.url });
  await desk.chooseFromTray(MENU.settings);
  await desk.click('Telegram', { window: 'Settings' });
  await desk.click('Telegram bot');
  await take(`${name}-telegram-token`, 'Settings');
  await desk.click('', { role: 'text', description: /token/ });
  await desk.type(telegram.token);
  await desk.press('Return');
  await take(`${name}-telegram-code`, 'Settings');
  telegram.addUser({ firstName: 'Dev', username: 'dev' }).openLink(await desk.scanQrCode());
  await take(`${name}-telegram-done`, 'Settings');
  await desk.click('Use a group');
  await take(`${name}-telegram-group`, 'Settings');
  telegram.revokeToken();
  await take(`${name}-telegram-revoked`, 'Settings');
  await telegram.close();
}

async function takeWithoutCursor(app, name) {
  const program = new FakeCursor(app.folder, cursor.port);
  program.install();
  await app.start([], { CURSOR_PATH: program.path });
  await desk.find('Start Cursor');
  await take(`${name}-setup`, 'Set-up');
  desk.launch(program.path, []);
  await desk.click('Restart Cursor');
  await take(`${name}-consent`, 'Set-up');
  await desk.press('Escape');
  await desk.click('Pair a phone');
  await take(`${name}-pairing-broken`, 'Pair a phone');
  await desk.click('Go to your agents');
  await take(`${name}-empty`, MIRROR);
  program.killAll();
}

try {
  await stageAgents(cursor);
  if (!all) await withApp('dark', EXAMPLE_ADDRESS, takeForReadme, { DESKTOP_NOTIFICATIONS: false });
  if (all) await stageTrouble(cursor);
  for (const theme of all ? ['dark', 'light'] : []) {
    const port = String(await freePort());
    await withApp(theme, { ...EXAMPLE_ADDRESS, SERVER_PORT: port }, (app) => takeBusy(app, theme));
    await withApp(theme, {}, (app) => takeTelegram(app, theme));
    const taken = await occupyPort();
    const absent = { CDP_URL: `http://127.0.0.1:${await freePort()}` };
    const stored = { SERVER_PORT: taken.port, DEBOUNCE_MS: 'slow' };
    await withApp(theme, absent, (app) => takeWithoutCursor(app, theme), stored).finally(taken.close);
  }
} finally {
  await cursor.close();
  await desk.close();
}
