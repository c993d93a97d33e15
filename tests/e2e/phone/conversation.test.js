// Reading a chat: every element, streaming, history, plans and code.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { LANGUAGES } from '../../../resources/web/syntax/languages.js';
import { ANSWER, clicksIn, DESKTOP, HUMAN, PHONE, sentTo, STATUS, usePhones } from '../support/phone.js';
import { writePlan } from '../support/phone-project.js';
import { until } from '../support/until.js';

const rows = (count) =>
  Array.from({ length: count }, (_, at) => ({
    kind: 'assistant',
    text: `Row ${at}.\n\nIts second paragraph.`,
  }));
const gapToEnd = (page) =>
  page.locator('.transcript').evaluate((node) => node.scrollHeight - node.clientHeight - node.scrollTop);

describe('a conversation on the phone', () => {
  const { pairedPhone } = usePhones();

  for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    it(`on a ${name}, shows each element and status, runs a command and takes a prompt`, async (test) => {
      const { win, phone, page } = await pairedPhone(test, { device, generation: 'G2' });
      assert.equal(await page.evaluate(() => isSecureContext), false);
      await phone.shows(STATUS, 'Idle');
      await phone.lacks(':is(.window-bar, .tab-bar, .dock)');

      await win.addHuman('Why is the total wrong?', { mentions: ['cart.js'] });
      await win.setBusy(true);
      await phone.shows('[data-type=human] .mention', 'cart.js');
      await win.addThought({ action: 'Thought', details: 'for 4s' });
      await phone.shows('[data-type=thought]', 'Thought for 4s');
      await win.addTool({ action: 'Reading', details: 'tax.js', status: 'loading' });
      await phone.shows(STATUS, 'Reading tax.js');
      await win.addEdit({ filename: 'cart.js', additions: 12, deletions: 3, diff: ' keep\n-old\n+new' });
      await phone.shows('.tool-line', /cart\.js \+12 −3/);
      await phone.shows('.tool-diff-host [data-kind=rem]', '-old\n');

      const answer = await win.addAssistant('The tax');
      await phone.shows(ANSWER, 'The tax');
      await win.appendText(answer, ' is added **twice**.\n\n```js:cart.js\nconst total = net;');
      await phone.shows(`${ANSWER} .syntax-keyword`, 'const');
      await win.appendText(answer, '\nreturn total;\n```\n\n- Let me check.');
      await phone.shows(`${ANSWER} .syntax-keyword`, 'return');
      await phone.shows(
        ANSWER,
        /is added twice\.\s*cart\.js\s*const total = net;\nreturn total;\s*Let me check\./,
      );
      await phone.shows(`${ANSWER} strong`, 'twice');
      const [mine, theirs] = await Promise.all([HUMAN, ANSWER].map((one) => page.locator(one).boundingBox()));
      assert.ok(mine.x > theirs.x + 40);

      await win.askToRun('npm test -- cart');
      await phone.shows('.dock .command', 'npm test -- cart');
      await phone.shows(STATUS, 'Needs approval');
      assert.ok((await phone.button('Run').boundingBox()).height >= 48);
      await phone.tap('Run');
      await phone.shows('[data-type=tool]', /npm test -- cart/);
      await phone.lacks('.dock');
      await phone.tap('Stop');
      await phone.button('Stop').waitFor({ state: 'hidden' });

      // A touch keyboard has no Shift+Enter, so there Enter is the newline.
      const lines = ['Fix "login" 🛒', '  然后 do not touch billing'];
      await phone.tap(page.locator('#prompt'));
      await page.keyboard.insertText(lines[0]);
      await page.keyboard.press(device.hasTouch ? 'Enter' : 'Shift+Enter');
      await page.keyboard.insertText(lines[1]);
      await (device.hasTouch ? phone.tap('Send') : page.keyboard.press('Enter'));
      await phone.shows(HUMAN, lines.join('\n'));
      await phone.shows('.receipt', 'Delivered');
      await phone.draftIs('');
      assert.deepEqual(await sentTo(win), [lines.join('\n')]);
      assert.deepEqual(await clicksIn(win), [
        ['run', 'npm test -- cart'],
        ['stop', null],
      ]);
      assert.equal(await win.strayInput(), '');
    });
  }

  it('follows the end, but never moves what is being read or drops a selection', async (test) => {
    const { win, phone, page } = await pairedPhone(test, { generation: 'G2' });
    const ids = await win.addRows(rows(14));
    const answer = await win.addAssistant('Start');
    const stream = async (word, id = answer) => {
      await win.appendText(id, ` more **bold**\n\nand more\n\n${word}`);
      await phone.shows(ANSWER, new RegExp(word));
    };
    await stream('alpha');
    await until(async () => (await gapToEnd(page)) < 2);

    const selected = page.getByText('alpha');
    await selected.evaluate(({ firstChild }) =>
      getSelection().setBaseAndExtent(firstChild, 0, firstChild, 5),
    );
    const { y } = await selected.boundingBox();
    await stream('beta');
    assert.deepEqual(
      [await page.evaluate(() => `${getSelection()}`), (await selected.first().boundingBox()).y],
      ['alpha', y],
    );
    await phone.tap('Jump to latest');
    await until(async () => (await gapToEnd(page)) < 2);

    const read = page.getByText('Row 8.');
    await read.evaluate((node) => node.scrollIntoView());
    await phone.button('Jump to latest').waitFor();
    const before = (await read.boundingBox()).y;
    await stream('gamma');
    await stream('above', ids[5]);
    await win.askToRun('ls');
    await phone.shows('.dock .command', 'ls');
    assert.ok(Math.abs((await read.boundingBox()).y - before) <= 1);
  });

  it('loads older messages on scrolling up, and keeps them and the place across a reconnection', async (test) => {
    const { win, phone, page } = await pairedPhone(test, {
      generation: 'G2',
      prepare: (one) => one.addRows(rows(90)),
    });
    await phone.shows(ANSWER, /^Row 89\./);
    await until(async () => {
      await page.locator('.transcript').evaluate((node) => node.scrollTo(0, 0));
      return /^Row 0\./.test((await phone.texts(ANSWER))[0]);
    });
    const numbers = async () => (await phone.texts(ANSWER)).map((text) => Number(/\d+/.exec(text)));
    const drawn = await numbers();
    assert.deepEqual(drawn, [...drawn.keys()]);
    assert.ok(drawn.length < 90, 'Rows far from the reader leave the page');

    const read = page.getByText('Row 20.');
    await read.scrollIntoViewIfNeeded();
    const { y } = await read.boundingBox();
    await phone.setHidden(true);
    await phone.setHidden(false);
    await win.addAssistant('Row 90.');
    await win.askToRun('ls');
    await phone.shows('.dock .command', 'ls');
    assert.equal((await read.boundingBox()).y, y);

    await phone.follow('Inbox');
    await phone.shows('h1', 'Inbox');
    await page.goBack();
    await until(async () => (await read.boundingBox())?.y === y);
    await page.locator('.transcript').evaluate((node) => node.scrollTo(0, 0));
    await phone.tap('Load earlier messages');
    await phone.shows('.history', /start of the chat/);

    const seen = new Set();
    await until(async () => {
      for (const number of await numbers()) seen.add(number);
      await page.locator('.transcript').evaluate((node) => node.scrollTo(0, node.scrollHeight));
      return seen.has(90);
    });
    await page.locator('.transcript').evaluate((node) => node.scrollTo(0, 0));
    await phone.tap('Jump to latest');
    await until(async () => (await numbers()).at(-1) === 90 && (await gapToEnd(page)) < 2);
  });

  it('loads older messages again after missing more than a page of them', async (test) => {
    const { win, phone, page, client, network } = await pairedPhone(test, {
      generation: 'G2',
      flaky: true,
      prepare: (one) => one.addRows(rows(13)),
    });
    await phone.tap('Load earlier messages');
    await phone.shows('.history', /start of the chat/);
    network.stall();
    await win.addRows(rows(40).slice(13));
    await client.waitFor(({ messages }) => messages.length === 40);
    network.replace();
    await phone.setHidden(false);
    await phone.shows(ANSWER, /^Row (2[5-9]|3\d)\./);
    await until(async () => {
      await page.locator('.transcript').evaluate((node) => node.scrollTo(0, 0));
      return /^Row 0\./.test((await phone.texts(ANSWER))[0]);
    });
  });

  it('shows a plan and its file, picks its model and builds it', async (test) => {
    const { win, relay, phone, page } = await pairedPhone(test, { generation: 'G1' });
    const statuses = ['completed', 'in_progress', 'pending', 'pending', 'pending', 'pending', 'pending'];
    const filename = 'cache_0a1b2c3d.plan.md';
    const todos = statuses.map((status, at) => ({ text: `Step ${at}`, status }));
    const planId = await win.addPlan({
      title: 'Cache',
      description: 'For a minute.',
      todos,
      filename,
      model: 'Model 5.5',
    });
    await phone.shows('.plan', /Cache.*For a minute\..*Step 0.*Step 4.*2 more.*1\/7/);
    const dots = await page
      .locator('.todo-dot')
      .evaluateAll((all) => all.map((dot) => getComputedStyle(dot).borderColor));
    assert.equal(new Set(dots).size, 3);

    await phone.tap('View Plan');
    await phone.shows('.sheet', /For a minute\..*Step 4.*Only the plan’s card/);
    writePlan(
      relay,
      filename,
      '---\nname: Cache\ntodos:\n  - content: From the file\n    status: pending\n---\n# Steps\n\nAll of it.',
    );
    await phone.tap('Try again');
    await phone.shows('.sheet', /Steps\s*All of it\..*From the file/s);
    await phone.tap('Close');

    await phone.tap('Plan’s model: Model 5.5');
    await phone.tap(phone.control('radio', 'Model 5'));
    await phone.button('Plan’s model: Model 5').waitFor();
    assert.deepEqual([await win.planModel(planId), (await win.selection()).model], ['Model 5', 'Auto']);
    await phone.tap('Build');
    await phone.shows('.toast', 'Build started');
    assert.deepEqual((await clicksIn(win)).at(-1), ['build', null]);
  });

  it('keeps the reader’s place when more than a page arrives while the connection is lost', async (test) => {
    const { win, client, phone, page, network } = await pairedPhone(test, {
      generation: 'G2',
      flaky: true,
      prepare: (one) => one.addRows(rows(20)),
    });
    const read = page.getByText('Row 10.');
    await until(async () => {
      await page.locator('.transcript').evaluate((node) => node.scrollTo(0, 0));
      return /^Row 0\./.test((await phone.texts(ANSWER))[0]);
    });
    await read.scrollIntoViewIfNeeded();
    const { y } = await read.boundingBox();
    network.stall();
    await phone.setHidden(true);
    await win.addRows(Array.from({ length: 80 }, (_, at) => ({ kind: 'assistant', text: `Later ${at}.` })));
    await win.askToRun('ls');
    await client.request('ls');
    network.replace();
    await phone.setHidden(false);
    await phone.shows('.dock .command', 'ls');
    assert.equal((await read.boundingBox({ timeout: 2000 })).y, y);
    await until(async () => {
      await page.locator('.transcript').evaluate((node) => node.scrollBy(0, 200));
      return (await phone.texts(ANSWER)).includes('Later 0.');
    });
  });

  it('gives each paragraph its own direction, and keeps code from left to right', async (test) => {
    const { win, phone, page } = await pairedPhone(test, { generation: 'G2' });
    await win.addAssistant('`npm test --` شغّل الاختبارات الآن.\n\nThen tell me.');
    await phone.shows(ANSWER, /Then tell me/);
    assert.deepEqual(
      await page
        .locator(`${ANSWER} :is(p, code)`)
        .evaluateAll((nodes) => nodes.map((node) => getComputedStyle(node).direction)),
      ['rtl', 'ltr', 'ltr'],
    );
  });

  it('copies code on plain HTTP, shows it in full screen, and fetches its colours only then', async (test) => {
    const { win, relay, phone, page } = await pairedPhone(test, { generation: 'G2' });
    assert.doesNotMatch(phone.fetched.join(), /prism|worker/);
    const code = Array.from({ length: 30 }, (_, at) => `${' '.repeat(at % 5)}print(${at})`).join('\n');
    await win.addAssistant(`\`\`\`python:steps.py\n${code}\n\`\`\``);
    await phone.shows('.syntax-number', '29');
    assert.ok((await page.locator('.code-block-viewport').boundingBox()).height < 160);

    await phone.tap('Copy');
    await phone.shows('.toast', 'Copied');
    await page.press('#prompt', 'Control+V');
    await phone.draftIs(code);

    const closers = [
      () => phone.tap('Close'),
      () => page.keyboard.press('Escape'),
      () => page.touchscreen.tap(180, 5),
      () => page.goBack(),
    ];
    const url = page.url();
    for (const close of closers) {
      await phone.tap('Full screen');
      await phone.shows('[aria-modal=true] code', code);
      await close();
      await phone.lacks('.sheet');
    }
    assert.equal(page.url(), url);

    for (const name of Object.entries(LANGUAGES).flatMap(([own, [needs]]) =>
      `${own} ${needs}`.trim().split(' '),
    ))
      assert.equal((await fetch(`${relay.url}/prism/prism-${name}.min.js`)).status, 200, name);
  });

  it('keeps hostile text in every field as text, and asks no other host for anything', async (test) => {
    const markup = '<img src=/planted onerror=ran=1><script>ran=1</script>';
    const { win, relay, phone, page } = await pairedPhone(test, {
      generation: 'G2',
      project: '<i>shop',
      chat: { id: '"><b>/#', title: markup },
    });
    await relay.pair(markup);
    await phone.shows('.notice', /<script>/);
    await phone.tap('Dismiss');
    await win.configure({ models: [markup], modes: [{ id: 'agent', label: markup }] });
    await win.addChat({ title: markup });
    await win.addAssistantHtml(
      `<p onclick="ran=1" style="background:url(/planted)">Live markup</p>${markup}` +
        '<a href="javascript:ran=1">A link</a><iframe src="/planted"></iframe>' +
        '<link rel="stylesheet" href="/planted"><style>@import "/planted";</style>' +
        '<svg onload="ran=1"><image href="/planted"/></svg><video poster="/planted"></video>' +
        '<form action="/planted"><button id="prompt">Go</button></form>',
    );
    await win.addAssistant(`Quoted: \`${markup}\`\n\n\`\`\`html\n${markup}\n\`\`\``);
    await win.addEdit({ filename: markup, additions: 1, deletions: 0, diff: `+${markup}` });
    await win.addPlan({
      title: markup,
      description: markup,
      todos: [{ text: markup, status: 'pending' }],
      filename: 'a.plan.md',
    });
    await phone.send(markup);
    const isInert = async (...selectors) => {
      for (const selector of selectors) await phone.shows(selector, markup);
      const live =
        'body :is(img[src*=planted], script, iframe, link, style, video, image, b, [onclick], [href^=javascript])';
      assert.equal(await page.locator(`${live}, ${ANSWER} :is([style], [id], form)`).count(), 0);
    };
    await isInert(
      'h1',
      '.tab-name',
      HUMAN,
      `${ANSWER} p code`,
      '.code code',
      '.code-name',
      '.plan .card-title',
      '.todos li',
    );
    await phone.shows('.diff-line', `+${markup}\n`);
    await phone.tap(page.getByText('Live markup'));
    await phone.tap(page.getByText('A link'));

    for (const pill of [/^Mode\b/, /^Model\b/]) {
      await phone.tap(pill);
      await isInert('[role=radio]');
      await phone.tap('Close');
    }
    await win.askToRun(markup, { description: markup });
    await isInert('.command', '.request .card-title');
    await phone.follow('Inbox');
    await isInert('.source strong', '.command', '.row-title');
    await phone.tap('Skip');
    await win.askQuestions([{ text: markup, options: [markup] }]);
    await isInert('.option span');
    await phone.follow('Activity');
    await phone.shows('.event-detail', `Skip: ${markup}`);
    await isInert('.event bdi');
    await phone.follow('Devices');
    await isInert('.device .row-title');

    assert.equal(await page.evaluate(() => window.ran), undefined);
    const strays = phone.fetched.filter(
      (url) => url.includes('planted') || new URL(url).host !== new URL(page.url()).host,
    );
    assert.deepEqual([strays, await sentTo(win)], [[], [markup]]);
  });
});
