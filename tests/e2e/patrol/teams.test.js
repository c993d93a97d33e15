// What patrol asks the user, and what the user has it do.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { FakeClock } from '../support/fake-clock.js';
import { nameOf, nudgesIn, patrolOf, patrolOptions, teamFolder } from '../support/patrol.js';
import { useTeamScenes } from '../support/patrol-scene.js';
import { NEEDS_LINKS } from '../support/system.js';
import { newFolder } from '../support/team.js';
import { until } from '../support/until.js';

describe("patrol's teams", () => {
  const { openScene, teamScene } = useTeamScenes();

  it('puts a blocked report and a file for ADMIN in the inbox, and passes on the answers', async (test) => {
    const { relay, client, root, task, report, shows, decide, nudged } = await teamScene(test);
    task(1, 'PM-to-DEV');
    await nudged('dev: 1');
    report(1, 'DEV-to-PM', 'Blocked', '# No <b>key</b>');
    await shows(1, /blocked No <b>key/);
    await nudged('dev: 1', 'pm: r1');
    await decide(
      /^DEV in shop is blocked. TASK-20260131-001: No <b>key/,
      'Write an answer',
      'It is in the vault',
    );
    await nudged('dev: 1', 'pm: r1', 'dev: 1');
    report(1, 'DEV-to-PM');
    await nudged('dev: 1', 'pm: r1', 'dev: 1', 'pm: r1');

    task(7, 'QA-to-ADMIN', 'Which browser?');
    report(8, 'PM-to-admin01');
    await decide(/PM in shop reports to you/, 'Dismiss');
    await relay.stop();
    await relay.start();
    await client.waitFor(({ connected }) => connected);
    await shows(7, /delivered It waits for you/);
    await until(() => client.socket.connected);
    await decide(/QA in shop asks you.*Which browser/, 'Write an answer', 'Firefox');
    await nudged('dev: 1', 'pm: r1', 'dev: 1', 'pm: r1', 'qa: r7');
    assert.match(
      readFileSync(join(root, 'reports', nameOf(7, 'ADMIN-to-QA')), 'utf8'),
      /completed.*Firefox/s,
    );
    assert.deepEqual(client.state.inbox, []);
  });

  it("reminds three times, counting from the agent's last activity, and then asks you", async (test) => {
    const { win, relay, client, task, shows, when, decide, nudged } = await teamScene(test);
    const clock = new FakeClock(relay.folder);
    await relay.stop();
    await relay.start(clock.env);
    /** Once it has returned, a round has seen all that came before. */
    let number = 100;
    async function round() {
      task(++number, 'QA-to-ADMIN', '---\nstatus: done\n---\n');
      await when(({ trace }) => trace.some(({ detail }) => detail.includes(`-${number}-`)));
    }
    task(1, 'OPS-to-PM');
    task(2, 'PM-to-DEV');
    await nudged('pm: 1', 'dev: 2');
    await when(({ trace }) => /^DEV/.test(trace[0].detail));
    await win.setBusy(true, { chatId: 'dev' });
    await shows(1, /waits for a task that it handed on/);
    await when(({ roles }) => roles[1].status === 'generating');
    clock.advance(1800);
    await round();
    await win.addAssistant('Nearly.', { chatId: 'dev' });
    await win.setBusy(false, { chatId: 'dev' });
    await when(({ roles }) => roles[1].status !== 'generating');
    clock.advance(500);
    await round();
    assert.equal((await when(Boolean)).counters.reminders, 0);

    for (const count of [1, 2, 3]) {
      clock.advance(601);
      await when(({ counters }) => counters.nudges === 2 + count);
      await win.addAssistant('Nearly.', { chatId: 'dev' });
      await round();
    }
    assert.match(
      (await win.prompts()).at(-1).text,
      /you are DEV. Still without a report: .*002-PM-to-DEV.md/,
    );
    clock.advance(601);
    await shows(2, /stuck/);
    await nudged('pm: 1', 'dev: 2', 'dev: 2', 'dev: 2', 'dev: 2');
    await decide(/DEV in shop has not reported after three reminders/, 'Remind again');
    await when(({ counters }) => counters.nudges === 6);

    task(3, 'QA-to-DESIGNER');
    await shows(3, /No chat plays/);
    clock.advance(601);
    await client.waitFor(({ inbox }) =>
      inbox.some(({ description }) => /DESIGNER in shop cannot be woken.*No chat plays/.test(description)),
    );
  });

  it('stops at its cap, also across a restart, until you allow more', async (test) => {
    const { relay, client, task, shows, decide, nudged } = await teamScene(test, {
      env: { PATROL_NUDGES_PER_HOUR: '2' },
    });
    task(1, 'PM-to-DEV');
    task(2, 'PM-to-QA');
    task(3, 'PM-to-OPS');
    await shows(3, /queued The team has had its nudges/);
    await relay.stop();
    await relay.start();
    await shows(3, /queued The team has had its nudges/);
    await nudged('dev: 1', 'qa: 2');
    await until(() => client.socket.connected);
    await decide(/has had 2 nudges within an hour/, 'Allow as many again');
    await nudged('dev: 1', 'qa: 2', 'ops: 3');
  });

  it('creates a team, keeps what is there, and wakes its chats by whatever title they get', async (test) => {
    const path = newFolder(test);
    const { win, relay, token } = await openScene(test, { path, env: { PATROL_ROOT: 'work\\team/' } });
    const { post, when } = patrolOf(relay, token);
    assert.equal((await post('/team', { preset: 'dream-team' })).code, 'bad_request');
    assert.equal(existsSync(join(path, 'work')), false);
    assert.match((await post('/team', { preset: 'qa-team' })).message, /^(\S+ has a new chat.\n?){4}$/);
    const root = join(path, 'work/team');
    assert.deepEqual(readdirSync(root), [
      'codeflow.json',
      'issues',
      'log',
      'reports',
      'roles',
      'shared',
      'tasks',
    ]);
    assert.match(
      readFileSync(join(root, 'roles/TESTER.md'), 'utf8'),
      /work\/team\/tasks\/TASK-YYYYMMDD-NNN-TESTER-to/,
    );
    const greetings = await win.prompts();
    assert.deepEqual(
      greetings.map(({ text }) => text.split('\n')[0]),
      ['01-LEAD-QA', '02-TESTER', '03-AUTO-TESTER', '04-PERF-TESTER'],
    );
    assert.equal(new Set(greetings.map(({ chatId }) => chatId)).size, 4);
    for (const { chatId } of greetings) await win.addAssistant('Ready.', { chatId });
    assert.match((await post('/team', { preset: 'dev-team' })).error, /another team/);
    assert.match((await post('/team', { preset: 'qa-team' })).message, /^(\S+ has its chat already.\n?){4}$/);

    await relay.stop();
    await relay.start();
    await when(({ checks }) => checks.every(({ state }) => state === 'works'));
    await post('/task', { recipient: 'auto-tester', text: 'Cover the cart' });
    const { chatId, text } = await until(async () => (await win.prompts())[4]);
    assert.equal(chatId, greetings[2].chatId);
    assert.match(text, /act as work\/team\/roles\/AUTO-TESTER.md says/);
  });

  it("keeps a team's chats where tabs have no ids, through new titles and a restart", async (test) => {
    const { win, relay, client, token } = await openScene(test, { path: newFolder(test), generation: 'G2' });
    const { post, when } = patrolOf(relay, token);
    assert.match((await post('/team', { preset: 'dev-team' })).message, /^(\S+ has a new chat.\n?){4}$/);
    const chatIds = (await win.prompts()).map(({ chatId }) => chatId);
    for (const [at, title] of ['Planning', 'Coding', 'Testing', 'Releases'].entries()) {
      await win.addAssistant('Ready.', { chatId: chatIds[at] });
      await win.renameChat(chatIds[at], title);
    }
    await client.waitFor(({ chats }) => chats.some(({ title }) => title === 'Releases'));
    await relay.stop();
    await relay.start();
    await when(({ roles }) => roles.map(({ chatId }) => chatId).join() === chatIds.join());
    await post('/task', { recipient: 'qa', text: 'Cover the cart' });
    assert.equal((await until(async () => (await win.prompts())[4])).chatId, chatIds[2]);
  });

  it('writes tasks with ids that never repeat, and serves only its own files', async (test) => {
    const { relay, root, api, post, when, write } = await teamScene(test);
    const add = async (more) =>
      (await post('/task', { text: '# Fix <i>it</i>\n\n```js\nx()\n```', ...more })).path;
    const first = await add({ commandId: 'a', priority: 'p0' });
    assert.equal(await add({ commandId: 'a' }), first);
    write(`log/old/${first.slice(6).replace('-001-', '-007-')}`, '');
    assert.match(await add(), /-008-ADMIN-to-PM.md$/);
    const { id } = await when(Boolean);
    const read = (path) => api('GET', `/api/patrol/file?${new URLSearchParams({ teamId: id, path })}`);
    const { facts, html, codeBlocks } = await read(first);
    assert.deepEqual(
      [/priority: P0/.test(facts), /Fix &lt;i&gt;it/.test(html), codeBlocks.length],
      [true, true, 1],
    );
    write('../../secret.md', 'x');
    assert.equal((await read('../../secret.md')).status, 400);

    for (const name of ['tasks', 'log']) rmSync(join(root, name), { recursive: true });
    await relay.stop();
    await relay.start();
    await when(({ roles }) => roles.length === 4);
    assert.match(await add(), /-009-/);
    for (const wrong of [{ recipient: '../x' }, { priority: 'P9' }, { text: ' ' }])
      assert.equal((await post('/task', { text: 'x', ...wrong })).status, 400);
  });

  it('writes no task through a link that leads out of the project', NEEDS_LINKS, async (test) => {
    const { root, post } = await teamScene(test);
    const elsewhere = newFolder(test);
    rmSync(join(root, 'tasks'), { recursive: true });
    symlinkSync(elsewhere, join(root, 'tasks'));
    assert.match((await post('/task', { text: 'x' })).error, /link that leads out/);
    assert.deepEqual(readdirSync(elsewhere), []);
  });

  it('is per window, and holds still while it is off or remote control is paused', async (test) => {
    const { win, relay, client, openWindow, task, shows, post, when, nudged } = await teamScene(test);
    const { prepare, ...options } = patrolOptions(test, { project: 'blog', roles: { blogger: '02-DEV' } });
    const other = await openWindow(options);
    await prepare(other);
    teamFolder(options.path).task(1, 'PM-to-DEV');
    const agents = await openWindow({ kind: 'agents' });
    await client.waitFor(({ windows }) => windows.length === 3);
    assert.equal(
      (await client.command('set_patrol', { windowId: agents.targetId, enabled: true })).code,
      'unsupported',
    );
    assert.equal(
      (await client.command('set_patrol', { windowId: 'none', enabled: true })).code,
      'unknown_window',
    );
    assert.equal((await client.command('set_patrol', { enabled: 'yes' })).code, 'bad_request');

    await relay.stop();
    await relay.start({ REMOTE_PAUSED: 'true' });
    task(2, 'PM-to-DEV');
    await shows(2, /Remote control is paused/);
    assert.equal((await post('', { enabled: false })).code, 'paused');
    await relay.stop();
    await relay.start();
    await nudged('dev: 2');
    await when(({ counters }) => counters.nudges === 1);
    await post('', { enabled: false });
    task(3, 'PM-to-QA');
    await until(() => client.socket.connected);
    await client.waitFor(({ windows }) => windows.length === 3);
    await client.command('set_patrol', { windowId: other.targetId, enabled: true });
    await until(async () => (await nudgesIn(other)).join() === 'blogger: 1');
    assert.deepEqual(await nudgesIn(win), ['dev: 2']);
  });

  it('ends up off when it is switched on and straight off again', async (test) => {
    const { client, post, when } = await teamScene(test);
    await post('', { enabled: false });
    const results = await Promise.all(
      [true, false].map((enabled) => client.command('set_patrol', { enabled })),
    );
    assert.equal(results[1].ok, true);
    await when(({ isOn }) => isOn === false);
  });
});
