// Several agents: the inbox, the bars, URLs and alerts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { ANSWER, clicksIn, DESKTOP, STATUS, usePhones } from '../support/phone.js';
import { until } from '../support/until.js';
import { withPlainLines } from '../support/system.js';

/** Headless Chromium has no motor and shows no notification, so both are recorded instead. */
const recordAlerts = (page) =>
  page.addInitScript(() => {
    window.buzzes = 0;
    window.notes = [];
    navigator.vibrate = () => ++window.buzzes;
    if (!isSecureContext) return;
    PushManager.prototype.subscribe = () => Promise.reject(new DOMException('No service', 'AbortError'));
    window.Notification = class extends EventTarget {
      static permission = 'default';
      static requestPermission = async () => (window.Notification.permission = 'granted');
      constructor(title, { body }) {
        super();
        window.notes.push(Object.assign(this, { title, body, isOpen: true }));
      }
      close() {
        this.isOpen = false;
      }
    };
  });

describe('several agents on the phone', () => {
  const { pairedPhone } = usePhones();

  it('lists what waits, longest first, answers it in place, then lists every agent', async (test) => {
    const { win, phone, page, client, openWindow } = await pairedPhone(test, {
      chat: { id: 'cart', title: 'Cart' },
      beforeLoad: recordAlerts,
    });
    const api = await openWindow({ project: 'api', chat: { id: 'deploy', title: 'Deploy' } });
    const docs = await openWindow({ project: 'docs', chat: { id: 'guide', title: 'Guide' } });
    const asks = [
      () => docs.askQuestions([{ text: 'Which tone?', options: ['Dry', 'Warm'] }]),
      () => win.askToRun('npm test'),
      () => api.askQuestions([{ text: 'Which region?', options: ['East', 'West'] }]),
    ];
    for (const [at, ask] of asks.entries()) {
      await ask();
      await until(async () => (await page.title()) === `(${at + 1}) CursorRemote`);
    }
    // The chat that it shows is not alerted.
    await until(async () => (await page.evaluate(() => window.buzzes)) === 2);
    await phone.follow('Inbox, 2 waiting');
    await phone.button('Dry').waitFor();
    assert.deepEqual(await phone.texts('.source strong'), ['Guide', 'Cart', 'Deploy']);
    await phone.shows('.source .age', 'just now');

    await phone.tap('Answer');
    await phone.tap('West');
    await phone.tap('Continue');
    await phone.tap('Warm');
    await phone.tap('Continue');
    await client.waitFor(({ inbox }) => inbox.length === 1);
    await phone.tap('Run');
    await phone.shows('.all-clear', /Nothing is waiting/);
    assert.deepEqual(
      [(await api.answers())[0].answers, (await docs.answers())[0].answers],
      [[['West']], [['Warm']]],
    );
    assert.deepEqual([await clicksIn(win), await page.title()], [[['run', 'npm test']], 'CursorRemote']);

    await docs.setBusy(false);
    await docs.addAssistant('The guide is **done**.');
    await api.addHuman('Ship it');
    await api.setBusy(true);
    await phone.shows('.agent', /^GuidedocsIdle.*The guide is done\.$/);
    await phone.shows('.agent', /^Deployapi(Thinking|Writing).*You: Ship it$/);
  });

  it('does not say that nothing waits while a window cannot be read', async (test) => {
    const { win, phone } = await pairedPhone(test);
    await win.addChat({ title: 'Off screen' });
    await win.addAssistant('Some words');
    await phone.follow('Inbox');
    await phone.shows('.agent', /^Off screen/);
    await phone.shows('.all-clear', /Nothing is waiting/);
    await win.configure({ unknownMarkup: true });
    await phone.shows('.warning', 'Something may be waiting unseen in shop.');
    await phone.lacks('.all-clear');
  });

  it('looks at windows and tabs without moving Cursor, each at its URL', async (test) => {
    const { win, phone, page, openWindow } = await pairedPhone(test, {
      device: DESKTOP,
      chat: { id: 'cart', title: 'Cart' },
    });
    await win.addAssistant('About the cart');
    const api = await openWindow({ project: 'api', chat: { id: 'deploy', title: 'Deploy' } });
    await api.addAssistant('About deploying');
    const hidden = await api.addChat({ title: 'Logs' });
    await api.askToRun('tail app.log', { chatId: hidden });

    await phone.follow('api needs you');
    await phone.shows(ANSWER, 'About deploying');
    await phone.follow('Logs needs you');
    await phone.shows('.banner', /not on screen in Cursor/);
    await page.reload();
    await phone.shows('h1', 'Logs');
    await page.goBack();
    await phone.shows(ANSWER, 'About deploying');
    await page.goBack();
    await phone.shows(ANSWER, 'About the cart');
    await phone.shows('.window-bar [aria-current]', 'shop');
    await phone.lacks('.tab-bar');
    assert.deepEqual([await clicksIn(win), await clicksIn(api), await api.activeChat()], [[], [], 'deploy']);

    await phone.follow('Inbox, 1 waiting');
    await phone.tap('Show in Cursor');
    await phone.tap('Run');
    await phone.shows('.all-clear', /Nothing is waiting/);
    await phone.tap(page.locator('.agent', { hasText: 'Deploy' }));
    await phone.tap('Show in Cursor');
    await phone.shows(STATUS, 'Idle');
    assert.deepEqual(await clicksIn(api), [
      ['tab', null],
      ['run', 'tail app.log'],
      ['tab', null],
    ]);

    await api.close();
    await phone.shows('.blank-title', 'This chat is not open');
    await phone.lacks(ANSWER);
  });

  it('notifies from the background where the browser has no push service', async (test) => {
    const { win, phone, page } = await pairedPhone(test, {
      generation: 'G2',
      host: '127.0.0.1',
      beforeLoad: recordAlerts,
      chat: { id: 'cart', title: 'Cart' },
    });
    const notes = () =>
      page.evaluate(() => window.notes.map(({ title, body, isOpen }) => [title, body, isOpen]));
    await phone.follow('Inbox');
    await phone.follow('Alerts');
    await phone.tap('Turn on notifications');
    await phone.shows('.notice', /could not subscribe.*only while this page is open/);

    await phone.setHidden(true);
    const callId = await win.askToRun('make');
    await until(async () => (await notes()).length === 1);
    await win.askOther('fetch', { target: 'https://example.com/a' });
    await win.resolveCard(callId, 'run');
    await until(async () => (await notes()).length === 2 && !(await notes())[0][2]);
    await phone.setHidden(false);
    await page.evaluate(() => window.notes[1].dispatchEvent(new Event('click')));
    await phone.shows('section', /^From your alert.*example\.com/);
    assert.deepEqual(await notes(), [
      ['shop / Cart', 'Wants to run a command: make', false],
      ['shop / Cart', 'Asks for approval', true],
    ]);
  });

  it('says what plain HTTP lacks, buzzes for another chat only, and mutes a project', async (test) => {
    const { win, relay, phone, page, connect, openWindow } = await pairedPhone(test, {
      beforeLoad: recordAlerts,
    });
    const watcher = await connect({ alerts: true });
    const raised = () =>
      watcher.events
        .filter(({ name }) => name === 'alert:raised')
        .map(({ payload }) => payload.title.split(' ')[0]);
    const blog = await openWindow({ project: 'blog', generation: 'G2' });
    await win.askToRun('shown');
    await until(() => raised().length === 1);
    await blog.askToRun('elsewhere');
    await until(async () => (await page.evaluate('buzzes')) === 1);
    await phone.follow('Inbox, 1 waiting');
    await phone.follow('Alerts');
    await phone.shows('.note', /Plain HTTP is not encrypted and allows no notifications/);

    await phone.tap(phone.control('switch', 'blog'));
    await phone.shows('[aria-checked=false]', 'blog');
    await blog.askToRun('muted');
    await watcher.request('muted');
    await phone.tap('Send a test alert');
    await phone.shows('.toast', 'Test alert received');
    assert.deepEqual([raised(), await page.evaluate('buzzes')], [['shop', 'blog', 'CursorRemote'], 2]);

    await phone.tap(phone.control('switch', 'Quiet hours'));
    await page.getByLabel('Until').fill('06:30');
    await until(() =>
      /^MUTED_PROJECTS=blog\nQUIET_HOURS=22:00-06:30$/m.test(
        withPlainLines(readFileSync(join(relay.dataDir, 'settings.env'), 'utf8')),
      ),
    );
  });
});
