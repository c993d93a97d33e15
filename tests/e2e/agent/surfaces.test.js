// The built-in agent and verifying, on the phone, in Telegram and at the desk.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { agentProject, counting, DONE, edit, FIX, plan, shell, SHOP, TEST } from '../support/agent.js';
import { useBotScenes } from '../support/bot-scene.js';
import { MENU } from '../support/desk.js';
import { STATUS, usePhones } from '../support/phone.js';
import { freePort } from '../support/ports.js';
import { promptsTo, teamOptions } from '../support/team.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';

const HOSTILE = '<img src=x onerror=alert(1)>';

async function shop(test) {
  const project = await agentProject(test);
  return { ...project, options: await teamOptions(test, { path: project.path, env: project.model.env }) };
}

describe('on the phone', () => {
  const { pairedPhone } = usePhones();

  it("marks the built-in agent's skipped and failed steps", async (test) => {
    const { options, model } = await shop(test);
    const { phone } = await pairedPhone(test, options);
    model.script.push(
      plan('diff_present'),
      { calls: [['read_file', { path: 'absent.js' }]] },
      shell(TEST),
      DONE,
    );
    await phone.follow('Inbox');
    await phone.tap('Built-in agent');
    await phone.tap('New run');
    await phone.page.getByText('Ask about the project').waitFor();
    await phone.send('Fix the failing test');
    await phone.tap('Skip');
    await phone.shows('.tool-line', /^Skipped: .*cart\.test\.js/);
    await phone.shows('.tool-line', /^Failed: .*absent\.js/);
  });

  it('has the built-in agent fix a failing test with Cursor closed, after a round that fails', async (test) => {
    const { options, model, read } = await shop(test);
    const { phone, page, relay, token } = await pairedPhone(test, options);
    await until(async () => (await relay.api(token, 'GET', '/api/agent')).projects.length > 0);
    await relay.stop();
    await relay.start({ CDP_URL: `http://127.0.0.1:${await freePort()}` });
    await page.evaluate(() => (location.hash = '#/inbox'));
    await phone.shows(STATUS, 'Cursor is closed');

    const checks = plan('diff_present', { type: 'shell_exit_zero', command: TEST });
    model.script.push(
      checks,
      {
        text: 'Looking.',
        calls: [
          ['read_file', { path: 'cart.js' }],
          ['search_code', { query: 'cartTotal' }],
        ],
      },
      edit('sum - price', `sum * price /* ${HOSTILE} */`),
      shell(TEST),
      { text: 'All tests pass.' },
      checks,
      edit(`sum * price /* ${HOSTILE} */`, 'sum + price'),
      shell(TEST),
      shell(counting(2000)),
      { text: 'It **added** wrongly.' },
    );
    await phone.tap('Built-in agent');
    await phone.tap('New run');
    await phone.shows(STATUS, 'Idle');
    await phone.send('Fix the failing test');
    await phone.shows('.dock .attached span', /^\+exports.*<img src=x/);
    assert.equal(read('cart.js'), SHOP['cart.js']);
    await phone.tap('Allow');
    await phone.shows('.dock .command', TEST);
    await phone.tap('Run');
    await phone.shows('.plan .card-title', 'FAIL');
    await phone.shows('.dock .attached span', /^\+exports.*sum \+ price/);
    await phone.tap('Allow');
    for (const command of [TEST, counting(2000)]) {
      await phone.shows('.dock .command', command);
      await phone.tap('Run');
    }
    await phone.shows('.plan .card-title', 'PASS');
    await phone.shows(STATUS, 'Idle');
    assert.equal(read('cart.js'), SHOP['cart.js'].replace('sum -', 'sum +'));

    await phone.tap('More');
    await phone.tap('Verdict, diff and artifacts');
    await phone.shows('.sheet .prose li', `Run ${TEST}: exit code 0`);
    await phone.shows('.sheet .diff-line[data-kind=add]', /sum \+ price/);
    await phone.tap('001-run_shell.txt');
    await phone.shows('.sheet .command', /\n1000\n/);
    await phone.tap('Close');
    await phone.tap('More');
    await phone.tap('Close chat');
    await phone.tap('Built-in agent');
    await phone.tap(page.getByRole('button', { name: /^Fix the failing test.*PASS$/ }));
    await phone.shows('.prose strong', 'added');
    model.script.push(plan('read_only_answer'), { text: 'Because of a minus.' });
    await phone.send('Why did it fail?');
    await phone.shows('.prose p', 'Because of a minus.');
    assert.match(JSON.stringify(model.requests.at(-1).messages), /added\*\* wrongly/);
  });

  it("verifies a Cursor agent's claim, and sends the evidence back", async (test) => {
    const { options } = await shop(test);
    const { phone, win } = await pairedPhone(test, options);
    await phone.shows('.prose p', 'On it.');
    await phone.tap('More');
    await phone.tap('Verify');
    await phone.shows('.sheet .note', /outside Cursor's sandbox/);
    await phone.control('textbox', 'Check command').fill(`echo '${HOSTILE}'; ${TEST}`);
    await phone.tap('Verify now');
    await phone.shows('.sheet .verdict', /^FAIL: .* exited with 3$/);
    await phone.shows('.sheet .command', `${HOSTILE}\nExpected 5, got -5`);
    await phone.tap('Close');
    await phone.shows('.banner .verdict', /^FAIL/);
    await phone.shows('.banner .age', /just now|min ago/);
    await phone.tap('Send to the agent');
    await until(async () => /got -5/.test(await promptsTo(win, 'cart')));

    await phone.tap('Details');
    await phone.control('textbox', 'Check command').fill('sleep 600');
    await phone.tap('Verify now');
    await phone.tap('Cancel the check');
    await phone.shows('.sheet .verdict', /^CANCELLED/);
  });
});

describe('in Telegram', () => {
  const openBot = useBotScenes();

  it('verifies with /verify, and gives the built-in agent a task with /ask', async (test) => {
    const { options, model, read } = await shop(test);
    const bot = await openBot(test, { ...options, where: 'private' });
    await bot.ask('/use Cart');
    assert.match((await bot.ask('/verify')).text, /no check command/);
    await bot.ask(`/verify set ${TEST}`);
    await bot.user.tap(
      await bot.card(/FAIL: node cart\.test\.js exited with 3\nExpected 5, got -5/, 'Send to the agent'),
      'Send to the agent',
    );
    await bot.soon(async () => /got -5/.test(await promptsTo(bot.win, 'cart')));

    model.script.push(plan('diff_present'), FIX, DONE);
    await bot.ask('/ask Fix the total');
    await bot.user.tap(await bot.card(/Change cart\.js\n.*\n\+exports.*sum \+ price/s, 'Allow'), 'Allow');
    await bot.user.tap(await bot.card(/\$ node cart\.test\.js/, 'Run'), 'Run');
    await bot.sees(/Finished: PASS/);
    assert.match(read('cart.js'), /sum \+ price/);
    assert.match((await bot.ask('/verify again')).text, /alone runs node cart/);
    await bot.ask('/verify');
    await bot.sees(/PASS: node cart\.test\.js exited with 0\n1 test passed/);
    await bot.ask('/verify set sleep 600');
    await bot.ask('/verify cancel');
    await bot.sees(/CANCELLED/);
  });

  it('asks which project /ask is for when it cannot tell', async (test) => {
    const { options, model } = await shop(test);
    const bot = await openBot(test, { ...options, where: 'private' });
    const other = await agentProject(test, { 'notes.txt': 'The walrus is here.' });
    await other.cli(['index'], { env: { DATA_DIR: bot.relay.dataDir } });
    model.script.push(plan('read_only_answer'), { text: 'In the notes.' });
    await bot.ask('/ask Where is the walrus?');
    const label = other.path.split('/').slice(-2).join('/');
    await bot.user.tap(await bot.card(/In which project/, label), label);
    await bot.sees(/In the notes/);
    assert.match(model.requests[0].messages[1].content, /notes\.txt:1-1/);
  });
});

describe('at the desk', () => {
  const { desk, newApp } = useDesk();
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  it('verifies, and runs the built-in agent, in the mirror', async (test) => {
    const { path, model, read } = await shop(test);
    await cursor.openWindow({ path });
    const app = newApp(test, { CDP_URL: cursor.cdpUrl, DESKTOP_NOTIFICATIONS: 'false', ...model.env });
    await app.start(['--background']);
    await until(async () => (await app.status()).chats.length > 0);
    await desk.chooseFromTray(MENU.open);
    await desk.click('Verify');
    await desk.fill('Check command', TEST);
    await desk.click('Verify now');
    await desk.find('Verify: FAIL');
    await desk.find('Send to the agent');
    await desk.find(/^Checked (just now|\d+ min ago)/);

    model.script.push(plan('diff_present'), FIX, DONE);
    await desk.click('Built-in agent');
    await desk.click('New run');
    await desk.find('Close chat');
    await desk.fill('Prompt', 'Fix the total');
    await desk.click('Send');
    await desk.find(/\n\+exports.*sum \+ price/);
    await desk.click('Allow');
    await desk.click('Run');
    await desk.find('PASS');
    assert.match(read('cart.js'), /sum \+ price/);
    await desk.click('Close chat');
    await desk.click('Open Fix the total');
    await desk.find('Verdict on round 1');
  });
});
