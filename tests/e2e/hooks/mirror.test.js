// The mirror, with chats that come by hooks.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { MENU } from '../support/desk.js';
import { startHookedCursor } from '../support/hooked-scene.js';
import { withOldChats } from '../support/old-chats.js';
import { freePort } from '../support/ports.js';
import { newFolder } from '../support/team.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';
import { NEEDS_LINUX } from '../support/system.js';

describe('the mirror, by hooks', () => {
  const { desk, newApp } = useDesk();

  it('opens on the agent at work, and answers, steers and stops it', async (test) => {
    test.after(() => cursor.close());
    const CDP_URL = `http://127.0.0.1:${await freePort()}`;
    const app = newApp(test, { CDP_URL, DESKTOP_NOTIFICATIONS: 'false', AWAY: 'on' });
    const folder = newFolder(test);
    const cursor = await startHookedCursor(app, { runMode: 'allowlist', allowlist: ['ls', 'npm'] });
    await withOldChats(3)({ cursor, folder });
    await app.start(['--background']);
    const client = await app.connect();
    const chat = cursor.openChat({ title: 'Cart', folder });
    await chat.prompt('Fix the cart');
    await client.waitFor(({ chats }) => chats.some(({ title }) => title === 'Cart'));
    await desk.chooseFromTray(MENU.open);
    await desk.find('Cart', { role: 'heading' });

    await chat.shell('npm test', { output: '1 of 4 failed', exitCode: 1 });
    await desk.find('Failed');
    const skipping = chat.shell('git reset --hard');
    await desk.click('Skip');
    assert.equal(await skipping, 'denied');
    await desk.find('Skipped');

    const running = chat.shell('git push --force', { output: 'Forced update' });
    await desk.find(/may ask again at the desk/);
    await desk.click('Run');
    await desk.find(/Answer this at the desk/);
    await desk.findNo('Show in Cursor');
    await desk.findNo(/is not connected/);
    await chat.answerCard('run');
    assert.equal(await running, 'ran');
    await desk.find('Forced update');

    await desk.fill('Prompt', 'Use the other API');
    await desk.click('Send');
    await desk.click('Steer now');
    await desk.findNo('Steer now');
    await chat.shell('ls');
    await until(() =>
      cursor.record.some(({ type, text }) => type === 'context' && /the other API/.test(text)),
    );

    await desk.click('Stop at next step');
    await desk.find(/Stopping at the next step/);
    assert.equal(await chat.shell('ls'), 'denied');
  });

  it(
    'holds a command only while the screen is locked, and hands it to the desk on return',
    NEEDS_LINUX,
    async (test) => {
      test.after(() => cursor.close());
      const app = newApp(test, {
        CDP_URL: `http://127.0.0.1:${await freePort()}`,
        DESKTOP_NOTIFICATIONS: 'false',
      });
      const cursor = await startHookedCursor(app);
      await app.start(['--background']);
      const client = await app.connect();
      const chat = cursor.openChat({ folder: newFolder(test) });
      await chat.prompt('Publish');
      await desk.run('xdotool', 'mousemove_relative', '1', '1');
      const atDesk = chat.shell('git reset --hard');
      await until(() => chat.card);
      chat.answerCard('skip');
      await atDesk;

      const locker = desk.launch('i3lock', ['--nofork']);
      await desk.run('xdotool', 'search', '--sync', '--onlyvisible', '--name', 'i3lock');
      // Its window comes before its hold on the keyboard.
      await until(async () => {
        chat.shell('git push --force');
        const isHeld = () => client.state.inbox.some(({ kind }) => kind === 'command');
        await until(() => chat.card || isHeld());
        if (chat.card) chat.answerCard('skip');
        return isHeld();
      });
      locker.kill();
      await until(() => chat.card?.command === 'git push --force');
    },
  );
});
