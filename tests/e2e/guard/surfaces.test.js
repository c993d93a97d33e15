// The guard on the phone, in Telegram and at the desk.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { labelsOf, useBotScenes } from '../support/bot-scene.js';
import { MENU } from '../support/desk.js';
import { clicksIn, usePhones } from '../support/phone.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';

describe('the guard on the phone', () => {
  const { pairedPhone } = usePhones();

  it('marks the risky part, warns about a draft, and adds and removes a rule', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    const callId = await win.askToRun('npm test && git reset --hard');
    await phone.shows('.dock .risky-part', 'git reset --hard');
    await phone.shows('.dock [data-risk=ask] .risk', /./);
    await win.updateCard(callId, { command: 'rm -rf ~' });
    await phone.shows('.dock .risk', /^Blocked: it can be run only in Cursor/);
    assert.deepEqual(await phone.texts('.dock button'), ['Skip']);
    await page.fill('#prompt', 'Run `git push --force` now');
    await phone.shows('.composer .warning', /git push --force/);
    await page.fill('#prompt', '');

    await win.updateCard(callId, { command: 'cd web; npm test' });
    const openGuard = async () => {
      await phone.tap('More');
      await phone.tap('Guard');
    };
    await openGuard();
    await phone.tap(phone.control('switch', 'Auto-approval in this project'));
    await phone.shows('[aria-checked=true]', /^Auto-approval/);
    await page.goBack();
    await phone.tap('Allow from now on');
    await phone.shows('.confirmation .command', 'cd web && npm test');
    await phone.tap('Confirm');
    await until(async () => (await win.clicks()).length === 1);
    await openGuard();
    await phone.shows('.sheet .row', /^cd web && npm test/);
    await phone.tap('Remove');
    await phone.lacks('.sheet .row');
  });
});

describe('the guard in Telegram', () => {
  const openBot = useBotScenes();

  it('shows the risk, warns about a prompt, and allows from now on', async (test) => {
    const bot = await openBot(test, { where: 'private', generation: 'G2', chat: { id: 'cart' } });
    await bot.win.askToRun('make && sudo rm -rf /');
    const blocked = await bot.card(/⛔ Blocked.*\n(sudo )?rm -rf \/$/, 'Skip');
    assert.deepEqual(labelsOf(blocked), ['Skip']);
    const warning = await bot.ask('Now run `git push --force`', { replyTo: blocked });
    assert.match(warning.text, /^shop — New Chat\n⚠️ Careful with "git push --force"/);

    await bot.relay.api(bot.token, 'POST', '/api/guard', { chatId: 'cart', autoApprove: true });
    await bot.win.askToRun('npm test');
    const card = await bot.card(/npm test/, 'Allow from now on');
    assert.match(card.text, /“Allow from now on” would allow:\nnpm test$/);
    await bot.user.tap(card, 'Allow from now on');
    await bot.soon(() => /✅ Allow from now on, by Dev/.test(card.text));
    await bot.win.askToRun('npm test');
    await until(async () => (await bot.win.clicks()).length === 2);
  });
});

describe('the guard at the desk', () => {
  const { desk, newApp } = useDesk();

  it('shows the risk in the mirror, and manages hooks, rules and presets in the settings', async (test) => {
    const cursor = await launchCursor();
    test.after(() => cursor.close());
    const app = newApp(test, { CDP_URL: cursor.cdpUrl, DESKTOP_NOTIFICATIONS: 'false' });
    const folder = join(app.folder, 'shop');
    mkdirSync(folder);
    const win = await cursor.openWindow({ path: folder, chat: { title: 'Cart' } });
    const callId = await win.askToRun('touch a && git clean -fd');
    await app.start(['--background']);
    await desk.chooseFromTray(MENU.settings);
    await desk.click('Guard', { window: 'Settings' });
    await desk.click('Install hooks');
    await desk.click('Yes, install them');
    await desk.find('Remove hooks');
    assert.ok(existsSync(join(folder, '.cursor/hooks.json')));
    await desk.click('Auto-approval in shop');
    await desk.click('Preset of shop / Cart');
    await desk.click(/^Read-only/);
    await desk.chooseFromTray(MENU.open);
    await desk.find(/^Blocked: it can be run only in Cursor/);
    await desk.findNo('Run');
    await desk.click('Preset of shop / Cart');
    await desk.click('Standard');

    await win.updateCard(callId, { command: 'cd web; make' });
    await desk.chooseFromTray(MENU.open);
    await desk.click('Allow from now on');
    await desk.find('cd web && make');
    await desk.click('Cancel');

    await win.updateCard(callId, { command: 'npm test' });
    const client = await app.connect();
    await client.done(
      client.emit('click_action', {
        selectorPath: (await client.request('npm test', 'always')).handles.always,
      }),
    );
    await desk.click('Remove npm test');
    await desk.findNo('Remove npm test');
    assert.deepEqual(await clicksIn(win), [['run', 'npm test']]);

    assert.equal(await app.launchAgain(['--installer-task', 'remove-hooks']), 0);
    assert.deepEqual(readdirSync(folder), []);
  });
});
