// Verifying the claim of one of Cursor's agents, with no model.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { writeCursorDatabase } from '../../fakes/cursor/database.js';
import { isRunning, SHOP, TEST, waiting } from '../support/agent.js';
import { patrolOf, patrolOptions, teamFolder } from '../support/patrol.js';
import { makeProject } from '../support/phone-project.js';
import { useScenes } from '../support/scene.js';
import { inShell, withPlainLines } from '../support/system.js';
import { promptsTo, teamOptions } from '../support/team.js';
import { until } from '../support/until.js';

const runsIn = (project) => withPlainLines(readFileSync(join(project.path, 'runs.txt'), 'utf8'));
// PowerShell itself takes seconds to start on a busy machine.
const LIMIT_S = inShell(3, 12);

describe('verifying', () => {
  const openScene = useScenes();

  async function shopScene(test, env) {
    const project = makeProject(test, SHOP);
    const scene = await openScene(
      test,
      await teamOptions(test, { path: project.path, auth: { verdicts: true }, env }),
    );
    const { relay, token, client, win } = scene;
    const post = (route, body) =>
      relay.api(token, 'POST', `/api/verify${route}`, { chatId: 'cart', ...body });
    const read = () => relay.api(token, 'GET', '/api/verify?chatId=cart');
    const told = () =>
      client.events.filter(({ name }) => name === 'verify:state').at(-1)?.payload.cart?.status;
    const reaches = async (status) => (await until(() => told() === status, told)) && (await read()).verdict;
    async function work(during) {
      await win.setBusy(true);
      await client.waitFor(({ agentActivityLive }) => agentActivityLive);
      await during?.();
      await win.addAssistant('All tests pass.');
      await win.setBusy(false);
    }
    await until(async () => (await read()).status === 200);
    return { ...scene, project, post, read, reaches, work };
  }

  it('shows FAIL with its evidence, sends that back on one tap, and then shows PASS', async (test) => {
    const { client, win, relay, project, post, read, reaches, work } = await shopScene(test);
    assert.match((await post('', { command: '' })).error, /no check command/);
    await post('/command', { command: TEST });
    assert.equal(
      execFileSync('git', ['status', '--porcelain', '--ignored'], { cwd: project.path, encoding: 'utf8' }),
      '',
    );
    assert.equal((await post('', { command: 'npm test' })).code, 'stale');
    await post('', { command: TEST });
    const { command, exitCode, output } = await reaches('FAIL');
    assert.deepEqual([command, exitCode, output], [TEST, 3, 'Expected 5, got -5']);

    const card = await client.waitFor(({ inbox }) => inbox[0]);
    assert.deepEqual([card.description, card.output], [`FAIL: ${TEST} exited with 3`, output]);
    const { selectorPath } = card.actions.find(({ label }) => label === 'Send to the agent');
    assert.ok((await client.command('click_action', { selectorPath })).ok);
    await until(async () => (await promptsTo(win, 'cart')).length > 0);
    assert.equal((await post('/evidence')).code, 'stale');
    await work(() => project.write({ 'cart.js': SHOP['cart.js'].replace('sum -', 'sum +') }));
    assert.equal((await reaches(undefined)).isOutdated, true);
    assert.equal((await post('/evidence')).code, 'stale');
    const prompts = await promptsTo(win, 'cart');
    assert.equal(prompts.length, 1);
    assert.match(prompts[0], /node cart\.test\.js exited with 3.*Expected 5, got -5/s);

    await client.waitFor(({ agentStatus }) => agentStatus === 'idle');
    await post('', { command: TEST });
    assert.equal((await reaches('PASS')).output, '1 test passed');
    await relay.stop();
    await relay.start({ REMOTE_PAUSED: 'true' });
    await until(async () => (await read()).verdict?.status === 'PASS');
    assert.deepEqual(
      [(await post('', { command: TEST })).code, (await post('/command', { command: 'x' })).code],
      ['paused', 'paused'],
    );
  });

  it('runs at a finish only after an opt-in that says what that means', async (test) => {
    const { project, post, read, reaches, work, connect } = await shopScene(test);
    const command = 'echo ran >> runs.txt';
    await post('/command', { command });
    const listener = await connect({ alerts: true });
    await work();
    await until(() => listener.events.some(({ payload }) => payload?.kind === 'finished'));
    const before = await read();
    assert.deepEqual([before.isRunning, before.verdict], [false, null]);
    assert.match(before.automaticWarning, /runs the agent's code .* outside Cursor's sandbox/);
    await post('/command', { command, isAutomatic: true });
    await work();
    await reaches('PASS');
    assert.equal(runsIn(project), 'ran\n');
  });

  it('takes no blocked command, fails one that hangs, and leaves none running', async (test) => {
    const { relay, project, post, reaches } = await shopScene(test, {
      AGENCY_COMMAND_TIMEOUT_S: String(LIMIT_S),
    });
    assert.equal((await post('/command', { command: 'rm -rf ~' })).code, 'blocked');
    const command = inShell('sleep 600 & echo $! > pid; wait', waiting('pid'));
    const pid = () =>
      existsSync(join(project.path, 'pid')) && Number(readFileSync(join(project.path, 'pid'), 'utf8'));
    await post('/command', { command });
    await post('', { command });
    assert.equal((await post('', { command })).code, 'in_progress');
    const { exitCode, output } = await reaches('FAIL');
    assert.deepEqual([exitCode, output.includes(`ended after ${LIMIT_S} s`)], [null, true]);
    const first = pid();
    await post('', { command });
    const second = await until(() => pid() !== first && pid());
    assert.equal(await relay.stop(), 0);
    await until(() => !isRunning(first) && !isRunning(second));
  });

  it('outdates a verdict when a file is changed by hand, also while the relay is stopped', async (test) => {
    const { relay, project, post, read, reaches } = await shopScene(test);
    await post('/command', { command: TEST });
    await post('', { command: TEST });
    await reaches('FAIL');
    project.write({ 'cart.js': SHOP['cart.js'].replace('sum -', 'sum +') });
    assert.equal((await reaches(undefined)).note, 'The files have changed since.');
    await post('', { command: TEST });
    await reaches('PASS');
    await relay.stop();
    project.write({ 'cart.js': SHOP['cart.js'] });
    await relay.start();
    assert.equal((await until(async () => (await read()).verdict)).isOutdated, true);
  });

  it('leaves nothing running when it is killed, and then says that the check was interrupted', async (test) => {
    const { relay, project, post, read } = await shopScene(test);
    const command = inShell(`${waiting('pid')} & wait`, waiting('pid'));
    const file = join(project.path, 'pid');
    await post('/command', { command });
    await post('', { command });
    const pid = await until(() => existsSync(file) && Number(readFileSync(file, 'utf8')));
    await relay.stop('SIGKILL');
    await until(() => !isRunning(pid));
    await relay.start();
    assert.equal((await until(async () => (await read()).verdict)).status, 'INTERRUPTED');
  });

  it("checks a chat's worktree, and not its window's folder", async (test) => {
    const worktree = makeProject(test, { ...SHOP, 'cart.js': SHOP['cart.js'].replace('sum -', 'sum +') });
    worktree.write({ 'new.js': '' });
    const database = join(makeProject(test).path, 'state.vscdb');
    const chat = { id: 'cart', title: 'Cart', folder: tmpdir(), worktree: worktree.path, messages: [] };
    await writeCursorDatabase(database, [chat]);
    const { client, post, reaches } = await shopScene(test, { CURSOR_DB_PATH: database });
    await until(async () => (await client.command('list_changes', { base: 'head' })).data?.files.length > 0);
    await post('/command', { command: TEST });
    await post('', { command: TEST });
    assert.equal((await reaches('PASS')).output, '1 test passed');
  });

  it('runs one check at a time in a project, and none whose command has changed while it waited', async (test) => {
    const { win, client, project, post, read, reaches } = await shopScene(test);
    await win.addChat({ id: 'other', title: 'Other' });
    await client.waitFor(({ chats }) => chats.length === 2);
    const command = `echo ran >> runs.txt; ${inShell('until [ -e go ]; do sleep 0.05; done', 'while (!(Test-Path go)) { sleep 0.05 }')}`;
    await post('/command', { command });
    await post('', { command, chatId: 'other' });
    await post('', { command });
    assert.equal(await reaches('RUNNING'), null);
    await post('/command', { command: 'true' });
    project.write({ go: '' });
    await until(async () => !(await read()).isRunning);
    assert.deepEqual([(await read()).verdict, runsIn(project)], [null, 'ran\n']);
  });

  it("shows on patrol's task the verdict that followed its report", async (test) => {
    const options = patrolOptions(test);
    const { relay, token } = await openScene(test, options);
    const { api, post, when, shows } = patrolOf(relay, token);
    const { task, report } = teamFolder(options.path);
    async function verify(command) {
      await api('POST', '/api/verify/command', { chatId: 'dev', command });
      await api('POST', '/api/verify', { chatId: 'dev', command });
      await until(async () => (await api('GET', '/api/verify?chatId=dev')).verdict?.command === command);
    }
    await post('', { enabled: true });
    task(1, 'PM-to-DEV');
    await shows(1, /delivered/);
    await verify('sleep 0.1');
    report(1, 'DEV-to-PM');
    assert.equal((await shows(1, /reported/)).tasks[0].verdict, '');
    await verify('false');
    await when(({ tasks }) => tasks[0].verdict === 'FAIL: false exited with 1');
    writeFileSync(join(options.path, 'new.js'), '');
    await when(({ tasks }) => /^Outdated\. FAIL.*files have changed/.test(tasks[0].verdict));
  });
});
