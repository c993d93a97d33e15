// Answering: commands, other approvals and questionnaires.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { clicksIn, STATUS, usePhones } from '../support/phone.js';
import { until } from '../support/until.js';

/** Notes each change of whether the first such button is disabled, so that no moment has to be caught. */
function recordArming(selector) {
  window.arming = [];
  new MutationObserver(() => {
    const disabled = document.querySelector(selector)?.disabled;
    if (disabled !== undefined && disabled !== window.arming.at(-1)) window.arming.push(disabled);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}

const armingWas = (page, states) =>
  until(
    async () => `${await page.evaluate(() => window.arming)}` === `${states}`,
    () => page.evaluate(() => window.arming),
  );

describe('answering from the phone', () => {
  const { pairedPhone } = usePhones();

  it('disables a button that has just appeared, changed or moved', async (test) => {
    const { win, phone, page, openWindow } = await pairedPhone(test);
    const hasBeen = (...states) => armingWas(page, states);
    await phone.follow('Inbox');
    await page.evaluate(recordArming, '.approve');
    const first = await win.askToRun('one');
    await hasBeen(true, false);
    await win.updateCard(first, { command: 'one, changed' });
    await phone.shows('.command', 'one, changed');
    await hasBeen(true, false, true, false);

    const other = await openWindow({ project: 'api' });
    await other.askToRun('two');
    await until(() => phone.button('Run').nth(1).isEnabled());
    await hasBeen(true, false, true, false);
    await win.resolveCard(first, 'skip');
    await hasBeen(true, false, true, false, true, false);
    await phone.tap('Run');
    await phone.shows('.all-clear', /Nothing is waiting/);
    assert.deepEqual([await clicksIn(win), await clicksIn(other)], [[], [['run', 'two']]]);
  });

  it('disables a button that stays in place but now acts on something else', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    await win.setChangedFiles(2);
    await phone.follow('2 files changed');
    await until(() => phone.button('Keep All').isEnabled());
    await page.evaluate(recordArming, '.action-footer button');
    await win.setChangedFiles(3);
    await until(async () => `${await page.evaluate(() => window.arming)}`.endsWith('true,false'));
  });

  it('disables Discard when it appears, since it takes the place of Edit', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    await win.setDraft('In the way');
    await page.evaluate(recordArming, '.outgoing-state > :last-child:not([hidden])');
    await phone.send('Worth keeping');
    await until(() => phone.button('Discard').isEnabled());
    assert.equal(await page.evaluate(() => window.arming[0]), true);
  });

  it('shows all of a command, hidden characters too, ahead of its buttons', async (test) => {
    const { win, phone, page } = await pairedPhone(test, { generation: 'G2' });
    const command = `echo ${'x'.repeat(1500)} \u202Egnp.sh\u200B; rm -rf build`;
    await win.askToRun(command, { description: 'Tidy up' });
    await phone.shows('.dock .card-title', 'Tidy up');
    await phone.shows('.command', command.replace('\u202E', 'U+202E').replace('\u200B', 'U+200B'));
    assert.deepEqual(await phone.texts('.command mark'), ['U+202E', 'U+200B']);
    assert.ok(await page.locator('.command').evaluate((node) => node.scrollWidth <= node.clientWidth));
    await phone.shows('.dock-hint', 'Scroll to the end to answer');
    await phone.tap('Skip');
    await phone.shows(STATUS, 'Idle');
    assert.deepEqual(await clicksIn(win), [['skip', command]]);
  });

  it('goes back to the start of a long command that changes', async (test) => {
    const { win, phone, page } = await pairedPhone(test, { generation: 'G2' });
    const rest = '\necho more'.repeat(60);
    const callId = await win.askToRun(`ls${rest}`);
    await phone.button('Run').scrollIntoViewIfNeeded();
    await phone.lacks('.dock-hint');
    await win.updateCard(callId, { command: `rm${rest}` });
    await phone.shows('.command', /^rm/);
    assert.equal(await page.locator('.dock-scroller').evaluate((node) => node.scrollTop), 0);
  });

  it('sets apart and confirms what outlasts the request', async (test) => {
    const { win, phone } = await pairedPhone(test, { generation: 'G2' });
    await win.askToRun('make', { always: 'Always Run' });
    await phone.tap('Always Run');
    await phone.shows('.confirmation', /also applies to later requests/);
    await phone.tap('Cancel');
    await phone.button('Run').waitFor();
    assert.deepEqual(await clicksIn(win), []);
    await phone.tap('Always Run');
    await phone.tap('Confirm');
    await phone.lacks('.dock');

    await win.askToRun('curl example.com', { allow: true });
    await phone.tap('Allow');
    await phone.tap('Confirm');
    await phone.lacks('.dock');
    assert.deepEqual(await clicksIn(win), [
      ['always', 'make'],
      ['allow', 'curl example.com'],
    ]);
  });

  it('shows a tap as pending, then the reason, then done when Cursor acts late', async (test) => {
    const { win, phone } = await pairedPhone(test);
    const callId = await win.askToRun('make', { ignoreClicks: true });
    await phone.tap('Run');
    await phone.shows('button[aria-busy]:disabled', 'Run');
    assert.equal(await phone.button('Skip').isDisabled(), true);
    await phone.shows('.notice', /Cursor has not reacted/);
    await win.resolveCard(callId, 'run');
    await phone.shows('.toast', 'Run: done');
    await phone.lacks('.notice');
    assert.deepEqual(await clicksIn(win), [['run', 'make']]);
  });

  it('never sends later what was tapped on a dead connection', async (test) => {
    const { win, phone, network } = await pairedPhone(test, { flaky: true });
    await win.askToRun('make deploy');
    await until(() => phone.button('Run').isEnabled());
    network.stall();
    await phone.tap('Run');
    await phone.shows('.notice', /^Not sent/);
    assert.equal(await phone.control('img', 'Connected').count(), 0);
    network.resume();
    await phone.control('img', 'Connected').waitFor();
    // Whatever was held up has arrived once a later command has.
    await phone.tap('Skip');
    await phone.lacks('.dock');
    assert.deepEqual(await clicksIn(win), [['skip', 'make deploy']]);
  });

  it('gives each of several requests one card, an edit with its diff', async (test) => {
    const { win, phone, page } = await pairedPhone(test, { generation: 'G2' });
    await win.addEdit({ filename: 'a.js', additions: 1, deletions: 1, diff: '-old\n+new', review: true });
    await phone.shows('.dock [data-kind=add]', '+new\n');
    await win.askOther('mcp');
    await phone.shows('.messages .command', /create_issue/);
    await phone.shows('.eyebrow', '1 of 2 waiting');
    assert.equal(await page.locator('.request').count(), 2);
    await phone.tap(page.locator('.messages .reject'));
    await phone.lacks('.eyebrow');
    await phone.tap('Accept');
    await phone.shows(STATUS, 'Idle');
    assert.deepEqual(await clicksIn(win), [
      ['skip', null],
      ['run', null],
    ]);
  });

  it('answers a questionnaire, with typed words that survive a reload', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    await win.askQuestions([
      { text: 'Which tests?', options: ['Unit', 'Browser', 'Load'], multiple: true },
      { text: 'Which port?', options: ['80'], other: true },
    ]);
    await phone.shows(STATUS, 'Needs an answer');
    for (const label of ['Unit', 'Load']) await phone.tap(label);
    await phone.shows('[aria-pressed=true]', /Load$/);
    assert.equal(await phone.button('Continue').isDisabled(), true);
    await page.getByLabel('Your own answer').fill('8080 修');
    await page.reload();
    await phone.shows('.questionnaire .note', '2 of 2');
    await phone.tap('Continue');
    await phone.shows(STATUS, 'Idle');
    assert.deepEqual((await win.answers())[0].answers, [['Unit', 'Load'], ['8080 修']]);
  });

  it('continues only with the answers that it shows', async (test) => {
    const { win, phone, page, client } = await pairedPhone(test);
    await win.askQuestions([{ text: 'Which port?', options: ['80'], other: true }]);
    await client.waitFor(({ questionnaire }) => questionnaire);
    const { selectorPath } = client.state.questionnaire.questions[0].options[1];
    await client.command('answer_question', { selectorPath, text: '22' });
    const box = page.getByLabel('Your own answer');
    await until(async () => (await box.inputValue()) === '22');
    await phone.tap('Other');
    await phone.drawn();
    assert.equal(await box.inputValue(), '22');
    await until(() => phone.button('Continue').isEnabled());
    await box.fill('');
    await phone.drawn();
    assert.equal(await phone.button('Continue').isDisabled(), true);

    await box.fill('8080');
    await phone.tap('80');
    await client.waitFor(({ questionnaire }) => questionnaire.questions[0].options[0].isSelected);
    await page.reload();
    await phone.tap('Continue');
    await phone.lacks('.dock');
    assert.deepEqual((await win.answers())[0].answers, [['80']]);
  });

  it('sends what it shows where Cursor does not say that a question takes several answers', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    const box = page.getByLabel('Your own answer');
    const ticked = () => phone.texts('.option[aria-pressed=true] > span:last-child');
    const showsTicked = (...labels) => until(async () => String(await ticked()) === String(labels), ticked);
    const ask = async (text) => {
      await win.askQuestions([{ text, options: ['Unit', 'Load'], multiple: true, other: true }]);
      await phone.shows('.question legend', new RegExp(text));
    };
    const send = async () => {
      await phone.tap('Continue');
      await phone.lacks('.dock');
      return (await win.answers()).at(-1).answers[0];
    };

    await ask('Two ticks first');
    for (const label of ['Unit', 'Load']) await phone.tap(label);
    await showsTicked('Unit', 'Load');
    await box.fill('Fuzz');
    await showsTicked('Unit', 'Load', 'Other');
    assert.deepEqual(await send(), ['Unit', 'Load', 'Fuzz']);

    await ask('Words first');
    await box.fill('Fuzz');
    await phone.tap('Unit');
    await showsTicked('Unit', 'Other');
    assert.deepEqual(await send(), ['Unit', 'Fuzz']);

    await ask('One tick first');
    await phone.tap('Unit');
    await showsTicked('Unit');
    await box.fill('Fuzz');
    await phone.tap('Continue');
    await showsTicked('Unit', 'Other');
    assert.equal((await win.answers()).length, 2);
    assert.deepEqual(await send(), ['Unit', 'Fuzz']);
  });

  it('fits five long questions, also above a keyboard', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    const label = (question, option) => `Q${question} option ${option} `.padEnd(120, 'and so on ').trim();
    const numbers = [0, 1, 2, 3, 4];
    await win.askQuestions(
      numbers.map((at) => ({ text: `Question ${at}?`, options: [0, 1, 2, 3].map((one) => label(at, one)) })),
    );
    await phone.button('Continue').waitFor();
    const isUncovered = (node) => {
      const { left, right, top, bottom } = node.getBoundingClientRect();
      return [top + 3, bottom - 3].every((y) =>
        node.contains(document.elementFromPoint((left + right) / 2, y)),
      );
    };
    for (const height of [667, 350]) {
      await page.setViewportSize({ width: 375, height });
      await phone.drawn();
      for (const option of await page.locator('.option').all()) {
        await option.evaluate((node) => node.scrollIntoView({ block: 'start' }));
        assert.ok(await option.evaluate(isUncovered), `${height}: ${await option.textContent()}`);
      }
      await page.locator('.option').first().scrollIntoViewIfNeeded();
      for (const name of ['Skip', 'Continue'])
        assert.ok(await phone.button(name).evaluate(isUncovered), name);
    }
    for (const at of numbers) await phone.tap(label(at, at % 4));
    await phone.tap('Continue');
    await phone.lacks('.dock');
    assert.deepEqual(
      (await win.answers())[0].answers,
      numbers.map((at) => [label(at, at % 4)]),
    );
  });
});
