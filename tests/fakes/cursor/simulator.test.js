// Shows that the simulator is as strict as other tests assume.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { GENERATIONS, launchCursor } from './index.js';

async function until(condition) {
  const deadline = Date.now() + 10_000;
  while (!(await condition())) {
    assert.ok(Date.now() < deadline, `Never true: ${condition}`);
    await sleep(10);
  }
}

const count = (win, selector) => win.evaluate((each) => document.querySelectorAll(each).length, selector);
const focusInput = (win) => win.evaluate(() => document.querySelector('.aislash-editor-input').focus());
const conversation = (length) =>
  Array.from({ length }, (_, n) => ({ kind: n % 40 ? 'assistant' : 'human', id: `m${n}`, text: `Row ${n}` }));

function clickInCard(win, label) {
  return win.evaluate((start) => {
    const buttons = document.querySelectorAll(
      '[data-tool-call-id] :is(button, [data-click-ready], [aria-haspopup])',
    );
    [...buttons].findLast((button) => button.textContent.startsWith(start)).click();
  }, label);
}

describe('the simulator', () => {
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  function inWindow(name, options, body) {
    it(name, async () => {
      const win = await cursor.openWindow(options);
      await body(win).finally(() => win.close());
    });
  }

  inWindow('lists a window among other targets', {}, async (win) => {
    const get = async (path) => (await fetch(cursor.cdpUrl + path)).json();
    const targets = await get('/json');
    const windows = targets.filter(({ type, url }) => type === 'page' && url.includes('workbench'));
    assert.deepEqual(
      windows.map(({ id }) => id),
      [win.targetId],
    );
    assert.ok(targets.length > 1);
    assert.match((await get('/json/version'))['User-Agent'], /Cursor\/3\./);
  });

  inWindow('enforces Trusted Types and keeps hostile markup inert', {}, async (win) => {
    await assert.rejects(win.evaluate('document.body.innerHTML = "x"'), /TrustedHTML/);
    await assert.rejects(win.evaluate('new DOMParser().parseFromString("x", "text/html")'), /TrustedHTML/);
    await win.addAssistantHtml('<script>window.ran = 1</script><img src="x" onerror="window.ran = 1">');
    await until(() => win.evaluate('document.querySelector(".markdown-root img[onerror]").complete'));
    assert.equal(await count(win, '.markdown-root script'), 1);
    assert.equal(await win.evaluate('window.ran'), undefined);
  });

  inWindow('unmounts rows that are scrolled away', { generation: 'G3' }, async (win) => {
    const mounted = (id) => count(win, `[data-message-id=${id}]`);
    await win.addRows(conversation(120));
    assert.equal(await count(win, '.virtualized-composer-messages-row'), 26);
    assert.equal(await count(win, '[data-sticky=true] [data-message-id=m80]'), 1);
    await win.scrollTo('top');
    await win.addAssistant('New', { id: 'new' });
    assert.deepEqual([await mounted('m1'), await mounted('m119'), await mounted('new')], [1, 0, 0]);
    await win.evaluate('document.querySelector("[class$=scroll-container]").scrollTop = 1e6');
    await until(() => mounted('new'));
  });

  inWindow('streams by changing one text node', { generation: 'G2' }, async (win) => {
    await win.addRows(conversation(500));
    assert.equal(await count(win, '[data-flat-index]'), 500);
    await win.evaluate(() => {
      window.seen = [];
      const observer = new MutationObserver((changes) =>
        window.seen.push(...changes.map(({ type }) => type)),
      );
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    });
    await win.appendText('m499', ' and more');
    assert.deepEqual(await win.evaluate('seen'), ['characterData']);
  });

  for (const generation of GENERATIONS) {
    inWindow(
      `${generation}: redraws cards and records clicks across a reload`,
      { generation },
      async (win) => {
        const toolCallId = await win.askToRun('npm test');
        await win.evaluate('void (window.card = document.querySelector("[data-tool-call-id]"))');
        await win.redraw(toolCallId);
        assert.equal(await win.evaluate('card.isConnected'), false);
        await clickInCard(win, 'Auto-Run');
        await win.reload();
        await clickInCard(win, 'Run');
        const common = { toolCallId, command: 'npm test', chatId: win.chatId, via: 'script' };
        assert.deepEqual(await win.clicks(), [
          { label: 'Auto-Run in Sandbox', control: 'decoy', ...common },
          { label: 'Run', control: 'run', ...common },
        ]);
        await until(() => count(win, '[data-tool-status=completed]'));
      },
    );
  }

  inWindow('ignores direct edits of the input', {}, async (win) => {
    await win.evaluate('document.querySelector(".aislash-editor-input").textContent = "forged"');
    await focusInput(win);
    await win.press('Enter');
    assert.equal(await win.draft(), '');
    assert.deepEqual(await win.prompts(), []);
  });

  for (const richText of [false, true]) {
    inWindow(
      `takes several lines from Input.insertText (richText: ${richText})`,
      { richText },
      async (win) => {
        const text = 'Say "hi" 👋\n\n  你好';
        await win.setBusy(true);
        await focusInput(win);
        await win.send('Input.insertText', { text });
        await win.press('Enter');
        assert.deepEqual(await win.prompts(), [{ text, chatId: win.chatId, queued: true }]);
        assert.deepEqual(await win.queue(), [text]);
      },
    );
  }

  inWindow('punishes a careless Enter and lost focus', {}, async (win) => {
    await win.askToRun('npm publish');
    await focusInput(win);
    await win.press('Enter');
    const [{ control, via }] = await win.clicks();
    assert.deepEqual([control, via], ['run', 'keyboard']);
    await win.configure({ stealFocus: true });
    await focusInput(win);
    await win.send('Input.insertText', { text: 'lost' });
    assert.equal(await win.strayInput(), 'lost');
  });

  inWindow('switches tabs on mouse-down only', { generation: 'G3' }, async (win) => {
    await win.addChat({ id: 'second' });
    const tab = 'document.querySelector("[data-resource-name=second]")';
    await win.evaluate(`${tab}.click()`);
    assert.equal(await count(win, '[data-composer-id=second]'), 0);
    await win.evaluate(`${tab}.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }))`);
    assert.equal(await count(win, '[data-composer-id=second]'), 1);
  });

  inWindow('hides and freezes one window alone', {}, async (win) => {
    await win.minimise();
    assert.equal(await win.evaluate('document.visibilityState'), 'hidden');
    await win.freeze();
    let answered = false;
    const answer = win.send('Runtime.evaluate', { expression: '1' }).then(() => (answered = true));
    const other = await cursor.openWindow();
    await other.close();
    assert.equal(answered, false);
    await win.thaw();
    await answer;
  });
});
