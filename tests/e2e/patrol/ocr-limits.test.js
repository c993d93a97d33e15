// What patrol's fallback leaves alone.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import { openOcrScene } from '../support/ocr-scene.js';
import { nudgesIn } from '../support/patrol.js';
import { notUnderWine } from '../support/system.js';

describe(
  'the limits of patrol by OCR',
  notUnderWine("Wine's programs cannot see the simulator's window"),
  () => {
    it('leaves a busy agent, a draft and a request alone', async (test) => {
      const { win, closePort, task, shows } = await openOcrScene(test);
      await win.setBusy(true, { chatId: 'dev' });
      await win.setDraft('Mine');
      await win.askToRun('npm publish', { chatId: 'qa' });
      await closePort();
      for (const [number, role] of ['DEV', 'PM', 'QA', 'DESIGNER'].entries())
        task(number + 1, `OPS-to-${role}`);
      await shows(1, /By OCR: The agent is busy/);
      await shows(2, /By OCR: No empty input/);
      await shows(3, /By OCR: The agent is waiting for you/);
      await shows(4, /By OCR: No tab of DESIGNER/);
      assert.deepEqual(
        [await win.prompts(), await win.strayInput(), await win.draft({ chatId: 'pm' })],
        [[], '', 'Mine'],
      );
      assert.deepEqual(
        (await win.clicks()).filter(({ control }) => control !== 'tab'),
        [],
      );
    });

    it('keeps off a desktop that is in use or locked, and off the window of another project', async (test) => {
      const { desk, win, app, closePort, task, shows } = await openOcrScene(test, {
        env: { PATROL_OCR_IDLE_S: '3600' },
      });
      await closePort();
      task(1, 'PM-to-DEV');
      await shows(1, /Someone is using the computer/);
      await app.stop();
      const locker = desk.launch('i3lock', ['--nofork']);
      await desk.run('xdotool', 'search', '--sync', '--onlyvisible', '--name', 'i3lock');
      await app.start(['--background'], { PATROL_OCR_IDLE_S: '1' });
      await shows(1, /The desktop is locked/);
      await win.evaluate('document.title = "post.md — blog"');
      await shows(1, /no window of shop/);
      locker.kill();
      await once(locker, 'exit');
      assert.deepEqual([await win.clicks(), await win.strayInput()], [[], '']);
    });

    it('stands in where the port cannot switch, and says when a nudge does not show', async (test) => {
      const { win, task, shows, when } = await openOcrScene(test);
      // As after an update of Cursor: the tabs look the same, but are in markup that we do not know.
      await win.evaluate(() => {
        const disguise = () =>
          document
            .querySelectorAll('[data-resource-name]')
            .forEach((tab) => tab.removeAttribute('data-resource-name'));
        new MutationObserver(disguise).observe(document.body, { childList: true, subtree: true });
        disguise();
      });
      await when(({ roles }) => !roles.some(({ role, chatId }) => role === 'DEV' && chatId));
      await win.configure({ rowDelayMs: 600_000 });
      task(1, 'PM-to-DEV');
      await shows(1, /delivered Its nudge was not confirmed/);
      assert.deepEqual(await nudgesIn(win), ['dev: 1']);
    });

    it('does not choose between two chats of one role, or overtake a prompt of yours', async (test) => {
      const { win, app, closePort, task, shows } = await openOcrScene(test);
      const client = await app.connect();
      await win.addChat({ title: '05-QA' });
      await client.waitFor(({ chats }) => chats.length === 5);
      task(1, 'PM-to-QA');
      await shows(1, /all but one.$/);
      await closePort();
      await client.command('send_message', { chatId: 'dev', text: 'Do not deploy' });
      task(2, 'PM-to-DEV');
      await shows(2, /A prompt of yours goes first/);
      assert.deepEqual([await win.prompts(), await win.clicks()], [[], []]);
    });

    it('has doctor say that Tesseract is missing', async (test) => {
      const { app } = await openOcrScene(test, { env: { TESSERACT_PATH: '/nowhere/tesseract' } });
      await app.check('ocr', /Tesseract was not found/);
    });
  },
);
