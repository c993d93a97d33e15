// The settings window, and a start from files that are damaged or a port that is taken.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { MENU } from '../support/desk.js';
import { freePort, occupyPort } from '../support/ports.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';
import { NEEDS_LINUX, NEEDS_POP_UPS } from '../support/system.js';

describe('settings', () => {
  const { desk, newApp } = useDesk();
  let cursor;
  let win;
  before(async () => {
    cursor = await launchCursor();
    win = await cursor.openWindow({ project: 'private-project', chat: { title: 'Private title' } });
    await win.addHuman('Private words');
  });
  after(() => cursor.close());

  async function openPage(page) {
    await desk.chooseFromTray(MENU.settings);
    await desk.click(page, { window: 'Settings' });
    await desk.find(page, { role: 'heading' });
  }

  const answers = (url) =>
    fetch(`${url}/health`).then(
      ({ ok }) => ok,
      () => false,
    );

  it('checks a value as it is typed, applies it at once, and keeps it over a restart', async (test) => {
    const app = newApp(test, { CDP_URL: cursor.cdpUrl });
    app.store({ CDP_URL: `http://127.0.0.1:${await freePort()}` });
    await app.start(['--background']);
    await openPage('Cursor');
    await desk.fill('Debugging address', '9222');
    await desk.find('Set it to an address such as http://127.0.0.1:9222.');
    await desk.fill('Debugging address', cursor.cdpUrl);
    await desk.findNo(/^Set it to/);
    await desk.closeWindow('Settings');
    await until(async () => (await app.status()).connected);

    await openPage('General');
    await desk.click('Keep awake', { isChecked: true });
    await desk.find('Keep awake', { isChecked: false });
    await desk.click('Theme');
    await desk.click('Light');
    await desk.find('Theme', { description: 'Light' });
    await app.stop();
    await app.start(['--background']);
    await until(async () => (await app.status()).connected);
    await openPage('General');
    await desk.find('Keep awake', { isChecked: false });
    await desk.find('Theme', { description: 'Light' });
    await desk.click('Network');
    await desk.find(/^Set by the environment variable SERVER_HOST/);
  });

  it('moves to a new port at once, and tells the desktop and the phones', NEEDS_POP_UPS, async (test) => {
    const app = await newApp(test, { CDP_URL: cursor.cdpUrl }).start(['--background']);
    const phone = await app.connect();
    const taken = await occupyPort();
    test.after(taken.close);
    await openPage('Network');
    await desk.fill('Port', String(taken.port));
    await desk.find(`Port ${taken.port} is in use or reserved. Choose another.`);

    const url = `http://127.0.0.1:${await freePort()}`;
    await desk.fill('Port', new URL(url).port);
    await desk.press('Return');
    const told = await until(() => phone.events.find(({ name }) => name === 'address:changed'));
    assert.deepEqual(told.payload, { url });
    await until(() => !phone.socket.connected);
    assert.deepEqual([await answers(url), await answers(app.url)], [true, false]);
    await desk.clickNotification("This computer's address has changed");
    assert.ok((await desk.scanQrCode()).startsWith(`${url}/#pair=`));
  });

  it(
    'reports a port that is taken, keeps to it, and takes it when it is free',
    NEEDS_POP_UPS,
    async (test) => {
      const taken = await occupyPort();
      const app = newApp(test, { CDP_URL: cursor.cdpUrl });
      app.store({ SERVER_PORT: taken.port });
      try {
        await app.start(['--background']);
        await desk.find(new RegExp(`^SERVER_PORT ${taken.port} is in use`));
        assert.equal((await app.doctor()).port.state, 'unavailable');
      } finally {
        await taken.close();
      }
      await until(async () => (await app.doctor()).port.state === 'works');
      assert.ok(await answers(`http://127.0.0.1:${taken.port}`));
      assert.equal(readFileSync(app.settingsFile, 'utf8'), `SERVER_PORT=${taken.port}\n`);
    },
  );

  it('announces each new device, and renames and revokes it', NEEDS_POP_UPS, async (test) => {
    const app = await newApp(test, { CDP_URL: cursor.cdpUrl }).start(['--background']);
    const first = await app.connect();
    const second = await app.pair('Stranger');
    const told = await until(() => first.events.find(({ name }) => name === 'device:paired'));
    assert.deepEqual(told.payload, { id: second.deviceId, name: 'Stranger' });
    const stranger = await app.connect({ token: second.token });
    await desk.clickNotification('Stranger has been paired');

    await desk.fill('Name of Test phone', 'Mine');
    await desk.click('Revoke Stranger');
    await desk.click('Revoke it');
    await until(() => stranger.events.some(({ name }) => name === 'device:revoked'));
    await desk.findNo('Revoke Stranger');
    await desk.closeWindow('Settings');
    const names = async () => JSON.parse((await app.cli('devices', '--json')).stdout).map(({ name }) => name);
    await until(async () => (await names()).join() === 'Mine', names);
  });

  it('starts at log-in, with the same data and no window', NEEDS_LINUX, async (test) => {
    const app = await newApp(test, { CDP_URL: cursor.cdpUrl }).start(['--background']);
    await openPage('General');
    await desk.click('Start at log-in');
    await desk.find('Start at log-in', { isChecked: true });
    const folder = join(app.folder, '.config/autostart');
    const entry = join(folder, readdirSync(folder)[0]);
    assert.equal(await desk.run('desktop-file-validate', entry), '');
    await app.stop();

    const settings = ['CDP_URL', 'SERVER_HOST', 'CURSOR_PATH'].map((name) => `${name}=${app.env[name]}`);
    desk.launch('env', [...settings, 'gio', 'launch', entry]);
    await until(async () => (await app.status()).running);
    await desk.expectWindows();
    await openPage('General');
    await desk.closeWindow('Settings');
    await desk.chooseFromTray(MENU.quit);
    await until(() => !existsSync(join(app.dataDir, 'lock')));

    await app.start(['--background']);
    await openPage('General');
    await desk.click('Start at log-in', { isChecked: true });
    await until(() => !existsSync(entry));
  });

  it('keeps damaged files aside, says so, and starts', async (test) => {
    const app = newApp(test, { CDP_URL: cursor.cdpUrl });
    app.store({ DEBOUNCE_MS: 'slow' });
    writeFileSync(join(app.dataDir, 'state.sqlite'), 'Not a database, but all that is left of one.');
    writeFileSync(join(app.dataDir, 'selectors.json'), '{');
    await app.start();
    await desk.find(/^The database was damaged.* kept as .*state\.sqlite\.damaged-/, { window: 'Set-up' });
    await desk.find(/DEBOUNCE_MS cannot be "slow".* kept as .*settings\.env\.damaged-/, { window: 'Set-up' });
    const kept = readdirSync(app.dataDir).filter((name) => name.includes('damaged'));
    assert.deepEqual(
      kept.sort().map((name) => readFileSync(join(app.dataDir, name), 'utf8')),
      ['DEBOUNCE_MS=slow\n', 'Not a database, but all that is left of one.'],
    );
    await until(async () => (await app.doctor()).selectors.state === 'degraded');
    await (await app.connect()).waitFor((state) => state.messages.length === 1);
  });

  it('logs no secrets or chat text, and copies a report without names', NEEDS_POP_UPS, async (test) => {
    const app = await newApp(test, { CDP_URL: cursor.cdpUrl, LOG_LEVEL: 'debug' }).start(['--background']);
    const { code } = await app.newCode();
    const { token } = await app.pair('Private phone');
    const phone = await app.connect({ token });
    await phone.waitFor((state) => state.activeChatId);
    await phone.done(phone.emit('send_message', { text: 'Private prompt' }));
    await desk.clickNotification('Private phone has been paired');
    await desk.click('Advanced');
    await desk.click('Copy diagnostics');
    await desk.find('Copied');

    const log = readFileSync(join(app.dataDir, 'logs/cursor-remote.log'), 'utf8');
    assert.match(log, /Connected to Cursor/);
    for (const secret of [token, code, 'Private words', 'Private prompt', 'Private title'])
      assert.ok(!log.includes(secret), secret);
    const report = await desk.clipboard();
    assert.match(report, /^CursorRemote \d.*cursor: works.*Connected to Cursor/s);
    assert.doesNotMatch(report, new RegExp(`private|${app.folder}|127\\.0\\.0\\.1`, 'i'));
    await desk.click('Open the log folder');
    await until(() => app.opened()[0]?.endsWith('/logs'));
  });
});
