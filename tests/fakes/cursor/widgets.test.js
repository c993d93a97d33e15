// Shows that the simulator's widgets and menus work when clicked.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { GENERATIONS, launchCursor } from './index.js';

const WINDOWS = [
  ...GENERATIONS.map((generation) => ({ generation })),
  ...GENERATIONS.slice(1).map((generation) => ({ generation, kind: 'agents' })),
];

async function until(condition) {
  const deadline = Date.now() + 10_000;
  while (!(await condition())) {
    assert.ok(Date.now() < deadline, `Never true: ${condition}`);
    await sleep(20);
  }
}

/** Clicks the last visible element whose own text, label or selector matches, once there is one. */
function click(win, target) {
  const attempt = (wanted) => {
    const named = (each) => [each.textContent.replaceAll('\u200b', ''), each.ariaLabel].includes(wanted);
    const found = [...document.querySelectorAll(wanted.css ?? 'body *')].findLast(
      (each) => wanted.css || (named(each) && each.checkVisibility()),
    );
    found?.click();
    return Boolean(found);
  };
  return until(() => win.evaluate(attempt, target));
}

describe('the simulated widgets', () => {
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  function inWindow(name, options, body) {
    it(name, async () => {
      const win = await cursor.openWindow(options);
      await body(win).finally(() => win.close());
    });
  }

  for (const options of WINDOWS) {
    const { generation, kind = 'editor' } = options;
    inWindow(`${generation} ${kind}: cards, questions, queue, jobs and menus`, options, async (win) => {
      const controls = async () => (await win.clicks()).map(({ control }) => control);
      await win.addHuman('Go', { images: 1, quote: 'Earlier', mentions: ['cart.js'] });
      await win.addAssistant('```diff:cart.js\n+a\n-b\n c\n```');
      await win.addEdit({ additions: 1, deletions: 1, diff: '+a\n-b' });
      await win.addTodos([{ text: 'One', status: 'in_progress' }]);
      await win.addSubagent();
      await win.addBanner('Usage limit reached');
      await win.addPlan({ title: 'Round prices', todos: [{ text: 'One' }] });
      await click(win, 'Build');
      const labels = {
        fetch: 'Run',
        gate: 'Run',
        search: 'Continue',
        delete: 'Accept',
        image: 'Run',
        create: 'Run',
        subagent: 'Allow',
      };
      for (const [request, label] of Object.entries(labels)) {
        const id = await win.askOther(request, { always: true });
        await win.evaluate(
          (words) =>
            [...document.querySelectorAll('[data-tool-call-id] span')]
              .findLast((each) => each.textContent === words)
              .click(),
          label,
        );
        assert.equal((await win.clicks()).at(-1).toolCallId, id);
      }
      assert.deepEqual(await controls(), ['build', ...Array(7).fill('run')]);

      await win.askQuestions([
        { text: 'Which?', options: ['SQLite', 'Postgres'] },
        { text: 'Why?', options: ['Speed'], other: true, multiple: true },
      ]);
      await win.shiftQuestions();
      for (const label of ['Postgres', 'Speed']) await click(win, label);
      await click(win, { css: '[class*=option-freeform], [data-text-input]' });
      await win.send('Input.insertText', { text: 'We know it' });
      await win.reload();
      await click(win, 'Continue');
      assert.deepEqual(await win.answers(), [
        { chatId: win.chatId, answers: [['Postgres'], ['Speed', 'We know it']] },
      ]);

      await win.setBusy(true);
      await win.typeAtDesk('a\nb');
      await win.press('Enter');
      assert.deepEqual(await win.queue(), ['a\nb']);
      await click(win, { css: '[data-queue-action=edit]' });
      assert.deepEqual([await win.queue(), await win.draft()], [[], 'a\nb']);

      await win.setJobs([
        { title: 'build', kind: 'shell' },
        { title: 'watch', kind: 'shell' },
      ]);
      await click(win, '2 background terminals');
      await click(win, { css: '[class$=item-stop]' });
      await win.setChangedFiles(3);
      await click(win, 'Keep All');
      assert.deepEqual([await win.jobs(), await win.changedFiles()], [['build'], 0]);

      await click(
        win,
        kind === 'agents' ? 'Add agents, context, tools' : { css: '.composer-unified-dropdown' },
      );
      await click(win, 'Ask');
      await click(win, { css: '[class$=model-picker__trigger], .composer-unified-dropdown-model' });
      const toggle = generation === 'G4' ? 'Thinking' : 'MAX Mode';
      await click(win, toggle);
      if (generation === 'G4') await click(win, 'Model');
      await until(async () => (await win.selection()).openMenus === (generation === 'G4' ? 2 : 1));
      await click(win, { css: 'body > [id^=_r_]:last-child > :nth-last-child(3)' });
      assert.deepEqual(await win.selection(), {
        mode: 'chat',
        model: 'Model 5',
        toggles: { [toggle]: true },
        openMenus: 0,
      });
      assert.ok(!(await controls()).some((control) => ['decoy', 'other'].includes(control)));
    });
  }

  inWindow('keeps earlier conversations hidden in the Agents window', { kind: 'agents' }, async (win) => {
    const shells = () =>
      win.evaluate(() =>
        [...document.querySelectorAll('.agent-panel-conversation-shell')].map((each) =>
          each.checkVisibility(),
        ),
      );
    await win.setDraft('kept', { mention: true });
    await click(win, 'New Agent');
    await until(async () => (await win.activeChat()) === null);
    await win.reload();
    assert.deepEqual(await shells(), [false, true]);
    const text = 'Say "hi" 👋\n\n  你好';
    await win.typeAtDesk('');
    await win.send('Input.insertText', { text });
    await click(win, 'Send message');
    assert.deepEqual(await win.prompts(), [{ text, chatId: await win.activeChat(), queued: false }]);
    await click(win, { css: `[data-sidebar-item-key="row:${win.chatId}"] > *` });
    assert.deepEqual(await win.draftDetails(), { text: '@cart.js kept', mentions: ['cart.js'], images: 0 });
  });

  inWindow('gives Escape to an open menu, and otherwise to the card', {}, async (win) => {
    await win.askToRun('npm test');
    await win.evaluate('document.activeElement.blur()');
    await click(win, 'Auto');
    await until(async () => (await win.selection()).openMenus);
    for (const expected of ['menu', 'skip']) {
      await win.press('Escape');
      assert.equal((await win.clicks()).at(-1).control, expected);
    }
  });

  inWindow('keeps a chat in an editor tab apart, and starts new chats', { tabs: 'sidebar' }, async (win) => {
    const chatId = await win.openChatAsEditorTab({ title: 'Second' });
    await win.reload();
    await win.typeAtDesk('hi', { chatId });
    await win.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File(['abc'], 'a.png', { type: 'image/png' }));
      document.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    });
    await until(async () => (await win.draftDetails({ chatId })).images);
    await win.press('Enter');
    assert.deepEqual(await win.prompts(), [
      { text: 'hi', chatId, queued: false, images: [{ name: 'a.png', size: 3 }] },
    ]);
    await click(win, 'New Agent (Ctrl+T)');
    await until(async () => (await win.activeChat()) !== win.chatId);
  });

  inWindow('loads older rows on a real wheel event at the top', { generation: 'G2' }, async (win) => {
    const loaded = () => win.evaluate('document.querySelectorAll("[data-flat-index]").length');
    await win.configure({ pageSize: 10 });
    await win.addRows(Array.from({ length: 30 }, (_, n) => ({ kind: 'assistant', text: `Row ${n}` })));
    await win.scrollTo('top');
    assert.equal(await loaded(), 10);
    await win.screenshot(); // A wheel event finds its listener only once a frame has been drawn.
    await win.send('Input.dispatchMouseEvent', {
      type: 'mouseWheel',
      x: 1000,
      y: 200,
      deltaX: 0,
      deltaY: -100,
    });
    await until(async () => (await loaded()) === 20);
  });
});
