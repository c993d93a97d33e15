// Setting the bot up in the settings window, with nothing but the mouse, a pasted token and a camera.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { startTelegram } from '../../fakes/telegram/index.js';
import { matching } from '../support/bot-scene.js';
import { MENU } from '../support/desk.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';
import { NEEDS_POP_UPS } from '../support/system.js';

describe('the Telegram page', () => {
  const { desk, newApp } = useDesk();
  let cursor;
  let win;
  before(async () => {
    cursor = await launchCursor();
    win = await cursor.openWindow();
  });
  after(() => cursor.close());

  const expectTick = (step, isChecked = true) => desk.find(step, { role: 'check box', isChecked });

  async function paste(text) {
    await desk.click('', { role: 'text', description: /^The bot's token/ });
    await desk.type(text);
    await desk.press('Return');
  }

  async function openPage(test) {
    const telegram = await startTelegram();
    test.after(() => telegram.close());
    const app = newApp(test, { CDP_URL: cursor.cdpUrl, TELEGRAM_API_URL: telegram.url });
    await app.start(['--background']);
    await desk.chooseFromTray(MENU.settings);
    await desk.click('Telegram', { window: 'Settings' });
    await desk.click('Telegram bot', { isChecked: false });
    await expectTick('Bot connected', false);
    return { telegram, app };
  }

  it(
    'goes from a token to an approval, announces the user, and removes them',
    NEEDS_POP_UPS,
    async (test) => {
      const { telegram, app } = await openPage(test);
      await paste('my password');
      await desk.find(/^That is not a bot's token/);
      await paste(`Use this token: ${telegram.token}`);
      await desk.find('Connected as @cursor_remote_test_bot.');
      await expectTick('Bot connected');

      const user = telegram.addUser({ firstName: 'Dev' });
      user.openLink(await desk.scanQrCode());
      await desk.find(/Dev/, { window: '' });
      await expectTick('User registered');
      await expectTick('Chat linked');
      await win.askToRun('npm test');
      await user.tap(await until(() => matching(/npm test/, user.chat)[0]), 'Run');
      await until(async () => (await win.clicks()).length);

      await desk.click('Use a group');
      await desk.find(/^Everyone in the group can read/);
      const group = telegram.addGroup({ members: [user], bot: null });
      user.openLink(await desk.scanQrCode(), { group });
      await desk.find(/^A group, with a topic for each chat/);

      await desk.click('Remove Dev');
      await desk.click('Remove them');
      await expectTick('User registered', false);
      assert.deepEqual(telegram.violations, []);
      assert.ok(!`${readFileSync(app.settingsFile)}${app.output}`.includes(telegram.token.split(':')[1]));
    },
  );

  it('keeps the token, names a revoked one, and stops at once when switched off', async (test) => {
    const elsewhere = await startTelegram();
    test.after(() => elsewhere.close());
    const { telegram, app } = await openPage(test);
    await paste(telegram.token);
    await expectTick('Bot connected');
    const token = telegram.revokeToken();
    await desk.find(/^Telegram does not accept/, { window: 'Settings' });
    await paste(token);
    await expectTick('Bot connected');
    await desk.click('Telegram bot', { isChecked: true });
    await until(() => !telegram.polling);
    await desk.click('Telegram bot', { isChecked: false });
    await until(() => telegram.polling);

    await app.stop();
    await app.start(['--background'], { TELEGRAM_API_URL: elsewhere.url });
    await until(async () => /another TELEGRAM_API_URL/.test((await app.doctor())['telegram bot'].reason));
    assert.deepEqual(elsewhere.calls, []);
    await app.stop();
    await app.start(['--background']);
    await until(() => telegram.polling);
  });
});
