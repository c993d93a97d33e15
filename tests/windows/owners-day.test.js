// A day with the installed program, under default settings, in a profile whose name has a space and accents.
// It leaves a picture of each window in screenshots/, beside the tests' programs.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { HookedCursor } from '../fakes/cursor/hooked/index.js';
import { startTelegram } from '../fakes/telegram/index.js';
import { Desk, MENU } from '../e2e/support/desk.js';
import { usePhoneBrowser } from '../e2e/support/phone.js';
import { hostPath, runProgram, spawnProgram, tool } from '../e2e/support/system.js';
import { until } from '../e2e/support/until.js';

const HOME = hostPath(process.env.USERPROFILE);
const INSTALLED = join(HOME, 'AppData/Local/Programs/CursorRemote');
const DATA = join(HOME, 'AppData/Local/CursorRemote');
const START_MENU = join(HOME, 'AppData/Roaming/Microsoft/Windows/Start Menu/Programs');
const HOOKS = join(HOME, '.cursor/hooks.json');
const PICTURES = join(dirname(tool('any')), 'screenshots');
const SLOW_MS = 120_000;
const RISKY = 'git push --force origin main';

for (const scale of [1, 1.5]) {
  describe(`the owner's day, at ${scale * 100}%`, () => {
    const desk = new Desk();
    const openPhone = usePhoneBrowser();
    let cursor, telegram, env;
    before(async () => {
      mkdirSync(PICTURES, { recursive: true });
      await desk.start({ scale });
      telegram = await startTelegram();
      cursor = await HookedCursor.start({ home: HOME, losesQuickOutput: true, startsPowerShell: true });
      env = { ...desk.env, HOME: undefined, TELEGRAM_API_URL: telegram.url, AWAY: 'on' };
    });
    after(async () => {
      await cursor.close();
      await telegram.close();
      await desk.close();
    });

    const start = (program, ...args) => spawnProgram(program, args, { env, stdio: 'ignore' });
    const exitCodeOf = async (child) => (await once(child, 'exit'))[0];
    const doubleClick = (path) => exitCodeOf(start('start.exe', path));
    const picture = (name, title) => desk.screenshot(join(PICTURES, `${name}-${scale * 100}.png`), title);
    const status = async () =>
      JSON.parse((await runProgram(join(INSTALLED, 'cursor-remote-cli.exe'), ['status', '--json'])).stdout);

    async function installByItsPages() {
      const setup = start(tool('old-setup'));
      const ended = exitCodeOf(setup);
      for (const [page, words, button] of [
        ['licence', /^License Agreement/, /^Next/],
        ['choices', /^Choose Components/, /^Install$/],
        ['end', /^Completing/, /^Finish$/],
      ]) {
        await desk.find(words);
        await picture(`installer-${page}`);
        await desk.click(button);
      }
      assert.equal(await ended, 0);
      // The last page offers to start it.
      await desk.expectWindows('Set-up');
      await desk.chooseFromTray(MENU.quit);
      await until(async () => !(await status()).running);
    }

    async function connectToCursor() {
      await doubleClick(join(START_MENU, 'CursorRemote.lnk'));
      await desk.trayIcon();
      await desk.find('Connect to Cursor');
      await picture('set-up');
      await desk.click('Connect to Cursor');
      await desk.find('Our hooks are installed. Cursor has not called them yet.');
      const folder = join(HOME, 'café shop');
      mkdirSync(folder, { recursive: true });
      const chat = cursor.openChat({ title: 'Cart', folder });
      await chat.prompt('Fix the café’s cart');
      await desk.findNo(/^Our hooks are installed/);
      return chat;
    }

    async function pairPhone(test) {
      await desk.click('Pair a phone');
      const url = await desk.scanQrCode();
      await picture('pairing', 'Pair a phone');
      const phone = await openPhone(test, url);
      await desk.click('Done');
      await desk.find('You are all set');
      await desk.closeWindow('Set-up');
      return phone;
    }

    async function approveFromPhone(phone, chat, whileItWaits) {
      const running = chat.shell(RISKY);
      await phone.shows('.dock .command', RISKY);
      await whileItWaits?.();
      await phone.tap('Run');
      assert.equal(await running, 'ran');
      const { outcome, reply } = cursor.record.findLast(({ event }) => event === 'beforeShellExecution');
      assert.deepEqual([outcome, reply?.permission], ['replied', 'allow']);
    }

    async function lookAtMirror() {
      await desk.chooseFromTray(MENU.open);
      await desk.find('Cart', { role: /./, window: 'CursorRemote' });
      await desk.find('Run');
      await picture('mirror', 'CursorRemote');
      await desk.closeWindow('CursorRemote');
    }

    async function switchTelegramOnAndOff() {
      await desk.chooseFromTray(MENU.settings);
      await desk.click('Telegram', { window: 'Settings' });
      await desk.click('Telegram bot');
      await desk.click('', { role: 'text' });
      await desk.type(telegram.token);
      await desk.press('Return');
      await desk.find('Connected as @cursor_remote_test_bot.');
      await until(() => telegram.polling);
      await picture('settings-telegram', 'Settings');
      for (const file of ['settings.env', 'secrets.json'])
        assert.ok(!readFileSync(join(DATA, file), 'utf8').includes(telegram.token.split(':')[1]), file);
      await desk.click('Telegram bot');
      await until(() => !telegram.polling);
    }

    async function upgrade() {
      const { pid, url } = await status();
      assert.equal(await exitCodeOf(start(process.env.INSTALLER, '/S')), 0);
      const now = await until(async () => (await status()).url && status());
      assert.notEqual(now.pid, pid);
      assert.deepEqual([now.url, now.devices], [url, 1]);
      assert.ok(!existsSync(join(INSTALLED, 'only-in-old.txt')));
      await desk.trayIcon();
    }

    async function uninstall() {
      assert.doesNotMatch(readFileSync(join(DATA, 'logs/cursor-remote.log'), 'utf8'), / critical |qrc:\//);
      start(join(INSTALLED, 'uninstall.exe'), '/S', '/DELETEDATA');
      await until(() => !existsSync(INSTALLED) && !existsSync(DATA), undefined, SLOW_MS);
      await until(() => !readdirSync(START_MENU).some((name) => name.endsWith('.lnk')));
      assert.ok(!existsSync(HOOKS));
    }

    it('goes from the installer to the uninstaller', async (test) => {
      assert.match(HOME, /Zoë Müller$/);
      try {
        await installByItsPages();
        const chat = await connectToCursor();
        const phone = await pairPhone(test);
        await phone.shows('[data-type=human] .bubble p', 'Fix the café’s cart');
        await approveFromPhone(phone, chat, lookAtMirror);
        await switchTelegramOnAndOff();
        await upgrade();
        await approveFromPhone(phone, chat);
        await uninstall();
      } finally {
        await picture('last');
      }
    });
  });
}
