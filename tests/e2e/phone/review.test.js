// What the agents did, and what was done to them.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { clicksIn, usePhones } from '../support/phone.js';
import { makeProject } from '../support/phone-project.js';
import { until } from '../support/until.js';
import { isWindows } from '../support/system.js';

const numbered = (count) => Array.from({ length: count }, (_, at) => `line ${at}\n`).join('');

describe('reviewing from the phone', () => {
  const { pairedPhone } = usePhones();

  it('lists changed files, shows hunks with wrapped lines, and quotes one into the prompt', async (test) => {
    const markup = '<img src=planted onerror=ran=1>';
    // Windows allows neither < nor ? in a file's name.
    const picture = isWindows ? '&lt;#.png' : `${markup}#?.png`;
    const long = `const b = '${markup}${'x'.repeat(300)}';`;
    const project = makeProject(test, {
      'src/cart.js': 'const a = 1;\nconst b = 2;\n',
      'tax.js': numbered(20),
    });
    project.write({
      'src/cart.js': `const a = 1;\n${long}\n`,
      'tax.js': null,
      'vat.js': numbered(20),
      [picture]: 'a\0',
      'huge.log': numbered(6000).toUpperCase(),
      'long.txt': numbered(450).replaceAll('line', 'row'),
    });
    const { win, phone, page } = await pairedPhone(test, { path: project.path });
    await page.fill('#prompt', 'Two things.');
    await phone.follow('Changes');
    await phone.shows('.file', 'Mcart.jssrc/+1 −1');
    await phone.shows('.file', /^Rvat\.jswas tax\.js/);
    await phone.shows('.file', `A${picture}Binary`);

    for (const [name, says] of [
      [/png/, 'A binary file'],
      [/huge/, 'Too large to show'],
      [/vat/, 'No lines have changed'],
    ]) {
      await phone.follow(name);
      await phone.shows('.blank-title', says);
      await page.goBack();
    }
    await phone.follow(/long\.txt/);
    await phone.tap(page.getByText('Show more'));
    await phone.shows('.hunk-line code', 'row 449');
    await phone.tap('Back');

    await phone.follow(/cart\.js/);
    await page.reload();
    await phone.shows('.hunk-line[data-kind=add] code', long);
    await phone.shows('.syntax-keyword', 'const');
    assert.ok(await page.locator('.hunks').evaluate((node) => node.scrollWidth <= node.clientWidth));
    await phone.tap(page.locator('.hunk-line[data-kind=add]'));
    await phone.tap('Quote in prompt');
    await phone.draftIs(`Two things.\n\nsrc/cart.js:2\n> +${long}\n\n`);
    assert.deepEqual([await page.evaluate(() => window.ran), await clicksIn(win)], [undefined, []]);
  });

  it('shows what this turn changed, and keeps it', async (test) => {
    const project = makeProject(test, { 'a.js': '1\n' });
    project.write({ 'a.js': '2\n' });
    const { win, client, phone } = await pairedPhone(test, { path: project.path });
    await win.setChangedFiles(1);
    await phone.follow('1 file changed');
    await phone.tap('This turn');
    await phone.shows('.blank-title', 'No turn to compare with');

    await win.addHuman('Go');
    await win.setBusy(true);
    await until(async () => (await client.command('list_changes', { base: 'turn' })).ok);
    project.write({ 'b.js': 'new\n' });
    await win.addAssistant('Done.');
    await win.setBusy(false);
    await phone.shows('.file', 'Ab.js+1');
    assert.equal((await phone.texts('.file')).length, 1);
    await phone.tap('Keep All');
    await phone.shows('.toast', 'Kept');
    assert.equal(await win.changedFiles(), 0);
  });

  it('says so of a folder without git, and of one reached over SSH', async (test) => {
    const { phone, page, openWindow } = await pairedPhone(test, { path: makeProject(test).path });
    await phone.follow('Changes');
    await phone.shows('.blank-title', 'This folder does not use git');
    await page.goBack();
    await openWindow({ project: 'api', authority: 'ssh-remote+box', chat: { id: 'far', title: 'Far away' } });
    await phone.follow(/^api/);
    await phone.shows('h1', 'Far away');
    await phone.follow('Changes');
    await phone.shows('.blank-title', 'This project is on another computer');
  });

  it('tells who approved, sent or stopped what, page by page', async (test) => {
    const { win, client, phone } = await pairedPhone(test, { chat: { id: 'cart', title: 'Cart' } });
    await win.askToRun('make');
    await phone.tap('Run');
    await phone.lacks('.dock');
    for (let times = 0; times < 50; times++) await client.command('stop');
    await client.done(client.emit('send_message', { text: 'Private words' }));
    await win.setBusy(true);
    await phone.tap('Stop');
    await phone.shows('.toast', 'Stopped');

    await phone.follow('Inbox');
    await phone.follow('Activity');
    await phone.shows('.event', /^Stopped the agent.*Chrome on Linux · Cart · shop$/);
    await phone.shows('.event', /^Sent a prompt.*Test phone · Cart/);
    await phone.shows('.event', /^Tried to stop the agent.*Did not happen/);
    await phone.tap('Show earlier');
    await phone.shows('.event', /^Approved.*Run: makeChrome on Linux/);
    await phone.button('Show earlier').waitFor({ state: 'hidden' });
    await client.command('send_message', { text: 'One more' });
    await win.setBusy(true);
    await until(async () => /^Sent a prompt/.test((await phone.texts('.event'))[0]));
    await phone.shows('.event', /^Approved.*Run: makeChrome on Linux/);
  });
});
