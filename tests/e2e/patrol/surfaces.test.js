// Patrol and the tasks on the phone, in Telegram and at the desk.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { useBotScenes } from '../support/bot-scene.js';
import { MENU } from '../support/desk.js';
import { nameOf, nudgesIn, patrolOptions, teamFolder } from '../support/patrol.js';
import { usePhones } from '../support/phone.js';
import { newFolder } from '../support/team.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';

const HOSTILE = '<img src=x onerror=alert(1)>';

describe('patrol on the phone', () => {
  const { pairedPhone } = usePhones();

  async function openTasks(phone) {
    await phone.page.evaluate(() => (location.hash = '#/inbox'));
    await phone.follow('Tasks');
  }

  it('is switched on, takes a task, and follows it to its report', async (test) => {
    const options = patrolOptions(test);
    const { win, phone, page } = await pairedPhone(test, options);
    const { task, report } = teamFolder(options.path);
    await openTasks(phone);
    await phone.tap(phone.control('switch', 'Patrol'));
    await phone.shows('.tasks .note', '01-PM · 02-DEV · 03-QA · 04-OPS');
    await phone.tap('New task');
    await phone.control('textbox', 'Task').fill('Build the cart');
    await phone.tap(phone.control('radio', 'DEV'));
    await phone.tap('Add the task');
    await phone.shows('.task .status', 'Delivered');
    assert.deepEqual(await nudgesIn(win), ['dev: 1']);

    task(2, 'DEV-to-QA', HOSTILE);
    report(2, 'QA-to-DEV', 'blocked', `# No **key**\n\n${HOSTILE}`);
    await phone.shows('.task .status', 'Blocked');
    await phone.shows('.task .row-title', HOSTILE);
    await phone.tap('Report');
    await phone.shows('.sheet .prose strong', 'key');
    await phone.shows('.sheet .prose p', HOSTILE);
    await page.goBack();
    await phone.tap('Test switching');
    await phone.shows('.tasks [role=status]', /04-OPS: switched in/);
    await phone.shows('.trace p', /nudged DEV: tasks/);
  });

  it('keeps the choices for a new task, and opens the archive', async (test) => {
    const options = patrolOptions(test);
    const { phone, page } = await pairedPhone(test, options);
    teamFolder(options.path).write(`log/${nameOf(1, 'PM-to-DEV')}`, '# An old task');
    await openTasks(phone);
    await phone.tap(phone.control('switch', 'Patrol'));
    await phone.tap('New task');
    for (const choice of ['OPS', 'P0']) await phone.tap(phone.control('radio', choice));
    await page.goBack();
    await phone.lacks('.sheet');
    await phone.tap('New task');
    for (const choice of ['OPS', 'P0']) await phone.shows('.sheet [role=radio][aria-checked=true]', choice);
    await page.goBack();
    await phone.tap('Archive');
    await phone.tap('Read');
    await phone.shows('.sheet .prose', 'An old task');
  });

  it('creates a team', async (test) => {
    const { win, phone } = await pairedPhone(test, { path: newFolder(test) });
    await openTasks(phone);
    await phone.tap('Create a team');
    await phone.tap(phone.control('radio', 'Publishing'));
    await phone.tap('Create it');
    await phone.shows('.sheet [role=status]', /EDITOR has a new chat/);
    assert.equal((await win.prompts()).length, 4);
  });
});

describe('patrol in Telegram', () => {
  const openBot = useBotScenes();

  it('is switched with /patrol, lists /tasks, and asks for an answer', async (test) => {
    const options = patrolOptions(test, { where: 'private' });
    const bot = await openBot(test, options);
    const says = async (text, pattern) => assert.match((await bot.ask(text)).text, pattern);
    const { task } = teamFolder(options.path);
    await says('/tasks', /Patrol is off/);
    await says('/patrol on blog', /does not name one project/);
    await says('/patrol ON', /shop · patrol is on/);
    task(1, 'PM-to-DEV', 'Fix <b>it</b>');
    task(2, 'QA-to-ADMIN', 'Which browser?');
    await bot.soon(async () => (await nudgesIn(bot.win)).join() === 'dev: 1');
    const card = await bot.card(/QA in shop asks you/, 'Dismiss');
    await says('/tasks', /(queued|delivered) · TASK-20260131-001 · PM → DEV\nFix <b>it<\/b>/);
    await bot.ask('Firefox', { replyTo: card });
    await bot.soon(async () => (await nudgesIn(bot.win)).join() === 'dev: 1,qa: r2');
    await says('/patrol off shop', /patrol is off/);
  });
});

describe('patrol at the desk', () => {
  const { desk, newApp } = useDesk();
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  it('creates a team in the mirror, gives it a task, and shows the file', async (test) => {
    const win = await cursor.openWindow({ path: newFolder(test) });
    const app = newApp(test, { CDP_URL: cursor.cdpUrl, DESKTOP_NOTIFICATIONS: 'false' });
    await app.start(['--background']);
    await until(async () => (await app.status()).chats.length > 0);
    await desk.chooseFromTray(MENU.open);
    await desk.click('Tasks');
    await desk.click('Create a team');
    await desk.click('Yes, create it');
    await desk.find(/OPS has a new chat/);
    await win.addAssistant('Ready.');
    await desk.fill('New task', 'Build the <b>cart</b>');
    await desk.press('ctrl+i');
    await desk.findNo('Add the task');
    await desk.click('Tasks');
    await desk.click('Add the task');
    await desk.find(/^delivered · ADMIN → PM · P1/);
    assert.match((await win.prompts())[4].text, /^Patrol: you are PM/);
    await desk.click(/^Read TASK/);
    await desk.find(/priority: P1/);
    await desk.find('Build the <b>cart</b>');
    await desk.click('Back to the tasks');
    await desk.click('Patrol');
    await desk.findNo('Add the task');
  });
});
