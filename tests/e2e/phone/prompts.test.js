// Writing: drafts, prompts on their way, images, the queue, mode and model.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ANSWER, clicksIn, HUMAN, sentTo, usePhones } from '../support/phone.js';
import { attachImages } from '../support/phone-project.js';
import { until } from '../support/until.js';

describe('prompting from the phone', () => {
  const { pairedPhone } = usePhones();

  it('keeps a draft for each chat, and stays with it when the desk moves on', async (test) => {
    const { win, phone, page } = await pairedPhone(test, { chat: { id: 'a', title: 'Agent A' } });
    const words = 'Six hundred characters. '.repeat(25);
    const other = await win.addChat({ title: 'Agent B' });
    await page.fill('#prompt', words);
    await phone.follow('Agent B');
    await phone.shows('h1', 'Agent B');
    await phone.draftIs('');
    await page.reload();
    await phone.shows('h1', 'Agent B');
    await phone.draftIs('');
    await page.goBack();
    await phone.draftIs(words);

    await win.switchChat(other);
    await phone.shows('.banner', /not on screen/);
    await phone.shows('h1', 'Agent A');
    await phone.follow('Inbox');
    await phone.shows('.row-line', /^Draft: Six hundred/);
  });

  it('starts a chat, and keeps the draft when that chat gets its id', async (test) => {
    const { win, phone, page } = await pairedPhone(test, { chat: { id: null } });
    await phone.send('First');
    await page.fill('#prompt', 'Second, half written');
    await phone.shows(HUMAN, 'First');
    const [{ chatId }] = await win.prompts();
    await page.waitForURL((url) => url.hash === `#/chat/${chatId}`);
    await phone.draftIs('Second, half written');

    await phone.tap('More');
    await phone.tap('New chat');
    await phone.shows('.blank-title', 'No messages yet');
    await phone.send('Fresh');
    await phone.shows(HUMAN, 'Fresh');
    assert.notEqual((await win.prompts())[1].chatId, chatId);
  });

  it('keeps words typed before it knew its chat, also across a reload', async (test) => {
    const { phone, page } = await pairedPhone(test);
    await page.evaluate(() => localStorage.setItem('cursor-remote.drafts', '[["", "Typed early"]]'));
    // Its address now names the chat, so the box never shows the draft that has none.
    await phone.follow('Inbox');
    await phone.tap(page.locator('.agent'));
    await page.reload();
    await phone.draftIs('Typed early');
  });

  it('shows a prompt that waits behind a desktop draft, which can be taken back or sent anyway', async (test) => {
    const { win, phone } = await pairedPhone(test);
    await win.setDraft('Half a\nthought');
    await phone.send('From the phone');
    await phone.shows('.receipt', 'Queued');
    await phone.shows('.quote', 'Half a\nthought');
    await phone.tap('Edit');
    await phone.draftIs('From the phone');
    await phone.tap('Send');
    await phone.tap('Send anyway');
    await phone.shows('.receipt', 'Delivered');
    await until(async () => (await win.draft()) === 'Half a\nthought');
    assert.deepEqual(await sentTo(win), ['From the phone']);
  });

  it('does not call a prompt delivered because an earlier one had its words', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    await win.addHuman('Continue');
    await win.setBusy(true);
    await phone.shows(HUMAN, 'Continue');
    await phone.send('Continue');
    await phone.shows('.receipt', 'Queued in Cursor');
    await phone.lacks('[data-state=sending]');
    await win.setBusy(false);
    await page.locator('[data-type=human]').nth(1).getByText('Delivered').waitFor();
    assert.deepEqual(await phone.texts('[data-type=human] .receipt'), ['Delivered']);
  });

  it('shows a prompt as sending, then as failed, in the inbox too', async (test) => {
    const { win, phone } = await pairedPhone(test);
    await win.configure({ swallowEnter: true });
    await phone.send('Lost?');
    await phone.shows('.receipt', 'Sending…');
    await phone.shows('[data-state=failed] .bubble', 'Lost?');
    await phone.follow('Inbox');
    await phone.shows('.badge', '1');
    await phone.tap('Discard');
    await phone.shows('.all-clear', /Nothing is waiting/);
  });

  it('says that control is paused, and keeps the words', async (test) => {
    const { win, relay, phone } = await pairedPhone(test, { env: { REMOTE_PAUSED: 'true' } });
    await win.askToRun('make');
    await phone.tap('Run');
    await phone.shows('.notice', /paused/);
    await phone.shows('.banner', /Remote control is paused/);
    await phone.send('Carry on');
    await phone.shows('.composer .error', /^Not sent\..*paused/);
    await phone.draftIs('Carry on');
    await relay.stop();
    await relay.start({ REMOTE_PAUSED: 'false' });
    await win.addAssistant('Back');
    await phone.shows(ANSWER, 'Back');
    await phone.lacks('.banner');
    await phone.tap('Send');
    await phone.shows(HUMAN, 'Carry on');
    assert.deepEqual([await sentTo(win), await clicksIn(win)], [['Carry on'], []]);
  });

  it('shrinks a photo to fit, keeps it across a reload, and says when images cannot go', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    await page.setInputFiles('input[type=file]', {
      name: 'notes.png',
      mimeType: 'image/png',
      buffer: Buffer.from('Text'),
    });
    await phone.shows('.composer .error', /“notes\.png” is not an image/);
    const noise = { name: 'noise.jpg', width: 800, height: 800, isNoise: true };
    await attachImages(page, Array(4).fill(noise));
    await phone.shows('.composer .error', /cannot be made small enough/);

    const screenshot = { name: 'screen.png', type: 'image/png', width: 40, height: 40 };
    await attachImages(page, [{ name: 'photo.jpeg', width: 2000, height: 1500, isNoise: true }, screenshot]);
    await page.getByAltText('screen.png').waitFor();
    await page.reload();
    await page.getByAltText('photo.jpg').waitFor();
    await phone.send('Look');
    await phone.shows('[data-type=human] .mention', '2 images');
    await phone.lacks('.thumbnail');
    const [{ images }] = await win.prompts();
    assert.deepEqual(
      images.map(({ name }) => name),
      ['photo.jpg', 'screen.png'],
    );
  });

  it('shares a draft’s images between tabs, so that they are sent once', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.locator('.composer .pill:visible').first().waitFor();
    await attachImages(other, [{ name: 'screen.png', type: 'image/png', width: 40, height: 40 }]);
    await page.getByAltText('screen.png').waitFor();
    await phone.send('Look');
    await other.getByAltText('screen.png').waitFor({ state: 'detached' });
    await phone.shows(HUMAN, 'Look');
    assert.equal((await win.prompts())[0].images.length, 1);
  });

  it('edits, removes and sends what is in Cursor’s queue, and stops a subagent', async (test) => {
    const { win, phone, page } = await pairedPhone(test);
    const queued = (text, name) =>
      page.locator('[data-state=in-cursor]', { hasText: text }).getByRole('button', { name });
    await win.setBusy(true);
    for (const text of ['One', 'Two']) {
      await phone.send(text);
      await queued(text, 'Edit').waitFor();
    }
    await phone.tap(queued('One', 'Remove'));
    await phone.shows('.toast', 'Removed');
    await phone.tap(queued('Two', 'Edit'));
    await page.getByRole('textbox', { name: 'Queued prompt' }).fill('Second');
    await phone.tap('Save');
    await phone.tap(queued('Second', 'Send now'));
    await phone.shows(HUMAN, 'Second');
    assert.deepEqual(await win.queue(), []);

    await win.setJobs([
      { title: 'Explore', kind: 'subagent' },
      { title: 'Review', kind: 'subagent' },
    ]);
    await phone.tap('2 subagents running');
    await phone.tap(page.locator('.sheet .row', { hasText: 'Review' }).getByRole('button'));
    await phone.shows('.toast', 'Stopped');
    assert.deepEqual(await win.jobs(), ['Explore']);
  });

  it('changes the mode, the model and its switches', async (test) => {
    const { win, phone, page } = await pairedPhone(test, { generation: 'G2' });
    await phone.tap('Mode: Agent');
    await phone.tap(phone.control('radio', 'Ask'));
    await phone.button('Mode: Ask').waitFor();
    await phone.tap('Model: Auto');
    await phone.tap(phone.control('radio', 'Model 5'));
    await phone.tap('Model: Model 5');
    await phone.shows('[role=radio][aria-checked=true]', 'Model 5');
    const toggle = page.getByRole('switch').first();
    const label = await toggle.textContent();
    await phone.tap(toggle);
    await phone.shows('[role=switch][aria-checked=true]:enabled', label);
    const { mode, model, toggles, openMenus } = await win.selection();
    assert.deepEqual([mode, model, toggles[label], openMenus], ['chat', 'Model 5', true, 0]);
  });
});
