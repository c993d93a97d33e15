// The tray icon, the app's life, and what it does with no window open.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { MENU } from '../support/desk.js';
import { freePort } from '../support/ports.js';
import { Relay } from '../support/relay.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';
import { NEEDS_LINUX, NEEDS_POP_UPS } from '../support/system.js';

describe('the tray', () => {
  const { desk, newApp } = useDesk();
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  async function startWithCursor(test, env) {
    const win = await cursor.openWindow({ project: 'blog', chat: { title: 'Fix feed' } });
    test.after(() => win.close());
    const app = newApp(test, { CDP_URL: cursor.cdpUrl, ...env });
    await win.addHuman('Hello');
    await win.addAssistant('Hi');
    await app.start(['--background']);
    await until(async () => (await app.status()).chats[0]?.status === 'idle');
    return { app, win };
  }

  it(
    'says how things stand, and opens the chat that a notification or its menu names',
    NEEDS_POP_UPS,
    async (test) => {
      const { app, win } = await startWithCursor(test);
      await desk.expectTooltip(/Idle/);
      assert.doesNotMatch(readFileSync(`/proc/${app.pid}/maps`, 'utf8'), /qml\/QtQuick/, 'QML is loaded');
      await win.setBusy(true);
      await desk.expectTooltip(/1 agent is working/);

      await win.askToRun('make');
      await desk.expectTooltip(/1 request needs you\nblog \/ Fix feed: Wants to run a command/);
      await desk.find('blog / Fix feed');
      await desk.clickNotification('Wants to run a command');
      await desk.find('Fix feed', { role: 'heading' });
      await desk.closeWindow('CursorRemote');
      await desk.chooseFromTray('Down', 'Return');
      await desk.find('Fix feed', { role: 'heading' });
      await desk.click('Skip');

      await win.configure({ unknownMarkup: true });
      await desk.expectTooltip(/Cannot read Cursor\nblog: /);
      await desk.chooseFromTray(MENU.quit);
      await until(() => app.hasEnded);
    },
  );

  it('is raised by a second launch, which exits with 0', NEEDS_POP_UPS, async (test) => {
    const app = newApp(test, { CDP_URL: `http://127.0.0.1:${await freePort()}` });
    await app.start(['--background']);
    await desk.expectTooltip(/Cursor is not connected\nCursor is not running/);
    await app.pair();
    assert.equal(await app.launchAgain(['--background']), 0);
    await desk.expectWindows();
    assert.equal(await app.launchAgain(), 0);
    await desk.find('Cursor is not connected', { role: 'heading' });
    await desk.minimise('CursorRemote');
    assert.equal(await app.launchAgain(), 0);
    await until(async () => (await desk.activeWindow()) === 'CursorRemote');
    assert.equal((await app.status()).pid, app.pid);
  });

  it('says so when serve has its data folder', async (test) => {
    const serve = await new Relay({ CDP_URL: cursor.cdpUrl }).start();
    test.after(() => serve.dispose());
    const launched = newApp(test, { CDP_URL: cursor.cdpUrl }).launchAgain(['--data-dir', serve.dataDir]);
    await desk.find(/^cursor-remote-cli serve is running with the same DATA_DIR/);
    await desk.click('OK');
    assert.equal(await launched, 1);
  });

  it('pauses phones but not the desk, also after a restart', async (test) => {
    const { app, win } = await startWithCursor(test, { DESKTOP_NOTIFICATIONS: 'false' });
    const phone = await app.connect();
    await desk.chooseFromTray(MENU.pause);
    await phone.waitFor((state) => state.paused);
    await app.stop();
    await app.start(['--background']);
    await win.askToRun('make');
    const { handles } = await phone.request('make');
    assert.equal((await phone.command('approve', { selectorPath: handles.approve })).code, 'paused');
    assert.equal((await phone.command('send_message', { text: 'Go' })).code, 'paused');
    assert.deepEqual([await win.clicks(), await win.prompts()], [[], []]);

    await desk.chooseFromTray(MENU.open);
    await desk.click('Run');
    await until(async () => (await win.clicks()).length === 1);
    await desk.click('Resume');
    await phone.waitFor((state) => !state.paused);
    await phone.done(phone.emit('send_message', { text: 'Go' }));
  });

  it(
    'holds a wake request while an agent works on mains, and recovers from sleep',
    NEEDS_LINUX,
    async (test) => {
      for (const template of ['logind', 'upower'])
        desk.launch('/usr/bin/python3', ['-m', 'dbusmock', '--system', '--template', template]);
      const call = (service, method, ...args) => {
        const target = [
          '--dest',
          `org.freedesktop.${service}`,
          '--object-path',
          `/org/freedesktop/${service}`,
        ];
        return desk.run(
          'gdbus',
          'call',
          '--system',
          ...target,
          '--method',
          `org.freedesktop.${method}`,
          ...args,
        );
      };
      const inhibitors = () => call('login1', 'login1.Manager.ListInhibitors').catch(() => '');
      const expectHeld = (isHeld) =>
        until(async () => (isHeld ? /'sleep', 'CursorRemote'/ : /\[\]/).test(await inhibitors()), inhibitors);
      const setOnBattery = (on) =>
        call('UPower', 'DBus.Properties.Set', 'org.freedesktop.UPower', 'OnBattery', `<${on}>`);
      await expectHeld(false);
      await until(() => setOnBattery(false).catch(() => false));

      const { app, win } = await startWithCursor(test);
      const phone = await app.connect();
      await win.setBusy(true);
      await expectHeld(true);
      await setOnBattery(true);
      await expectHeld(false);
      await setOnBattery(false);
      await expectHeld(true);
      await win.setBusy(false);
      await expectHeld(false);

      process.kill(app.pid, 'SIGSTOP');
      try {
        await win.reload();
        await win.addAssistant('Written while it slept');
      } finally {
        process.kill(app.pid, 'SIGCONT');
      }
      await phone.waitFor(
        ({ messages, health }) => messages.at(-1).text === 'Written while it slept' && health.state === 'ok',
      );
    },
  );
});

describe('with no tray, at 200%', NEEDS_LINUX, () => {
  const { desk, newApp } = useDesk({ tray: false, scale: 2 });

  it('is an ordinary window, and ends with its last one', async (test) => {
    const app = newApp(test, { CDP_URL: `http://127.0.0.1:${await freePort()}` });
    await app.start();
    await desk.expectWindows('CursorRemote', 'Set-up');
    await desk.closeWindow('Set-up');
    await desk.click('Pair a phone');
    assert.ok((await desk.scanQrCode()).startsWith(`${app.url}/#pair=`));
    await desk.closeWindow('CursorRemote');
    assert.equal((await app.status()).running, true);
    await desk.closeWindow('Pair a phone');
    await until(() => app.hasEnded);
  });

  it('takes its place in a tray that comes late, and shows itself if the tray goes', async (test) => {
    const app = newApp(test, { CDP_URL: `http://127.0.0.1:${await freePort()}` });
    await app.start(['--background']);
    await desk.startTray();
    await desk.trayIcon();
    await desk.stopTray();
    await desk.expectWindows('CursorRemote');
  });
});
