// Patrol's nudges, over the debugging port.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { FakeClock } from '../support/fake-clock.js';
import { nameOf, nudgesIn } from '../support/patrol.js';
import { useTeamScenes } from '../support/patrol-scene.js';
import { NEEDS_LINKS } from '../support/system.js';
import { until } from '../support/until.js';

describe('patrol', () => {
  const { teamScene } = useTeamScenes();

  it('passes a task from PM to DEV to QA and back, through a crash and a busy spell', async (test) => {
    const { win, relay, task, report, post, shows, when, nudged } = await teamScene(test);
    await win.configure({ busyOnPrompt: true });
    const finish = (chatId) =>
      win.addAssistant('Done.', { chatId }).then(() => win.setBusy(false, { chatId }));
    const { path } = await post('/task', { text: 'Build the cart' });
    await nudged('pm: 1');
    assert.equal(
      (await win.prompts())[0].text,
      `Patrol: you are PM. New for you: docs/agents/${path}. Read and act on it.`,
    );

    await win.setBusy(true, { chatId: 'dev' });
    task(2, 'PM-to-DEV');
    await finish('pm');
    await shows(2, /queued The agent is busy/);
    await relay.stop('SIGKILL');
    task(3, 'PM-to-DEV');
    await relay.start();
    await shows(3, /queued The agent is busy/);
    await finish('dev');
    await nudged('pm: 1', 'dev: 2 3');
    await until(async () => (await win.activeChat()) === 'pm');

    task(4, 'DEV-to-QA');
    await finish('dev');
    await shows(4, /delivered/);
    await relay.stop('SIGKILL');
    report(4, 'QA-to-DEV');
    await finish('qa');
    await relay.start();
    await nudged('pm: 1', 'dev: 2 3', 'qa: 4', 'dev: r4');
    report(2, 'DEV-to-PM');
    report(3, 'DEV-to-PM');
    await nudged('pm: 1', 'dev: 2 3', 'qa: 4', 'dev: r4', 'pm: r2 r3');
    const { tasks } = await when(({ counters }) => counters.nudges === 5);
    assert.deepEqual(
      tasks.map(({ state }) => state),
      ['delivered', 'reported', 'reported', 'reported'],
    );
    assert.equal(await win.strayInput(), '');
  });

  it('switches back although the tabs are redrawn under its click', async (test) => {
    const { win, task, nudged } = await teamScene(test);
    await win.evaluate(() => {
      const redraw = ({ target }) => {
        if (!/01-PM/.test(target.textContent)) return;
        removeEventListener('pointermove', redraw, true);
        window.__simulator.setBusy(true, { chatId: 'dev' });
      };
      addEventListener('pointermove', redraw, true);
    });
    task(1, 'PM-to-DEV');
    await nudged('dev: 1');
    await until(async () => (await win.activeChat()) === 'pm');
  });

  it('never repeats a nudge that a crash has left in doubt', async (test) => {
    const { win, relay, task, shows, nudged } = await teamScene(test);
    await win.configure({ rowDelayMs: 600_000 });
    task(1, 'DEV-to-PM');
    await nudged('pm: 1');
    await relay.stop('SIGKILL');
    await win.configure({ rowDelayMs: 0 });
    await relay.start();
    await shows(1, /delivered Its nudge was not confirmed/);
    task(2, 'PM-to-QA');
    await nudged('pm: 1', 'qa: 2');
  });

  for (const window of [
    { generation: 'G1' },
    { generation: 'G2', tabs: 'both' },
    { generation: 'G3', tabs: 'sidebar' },
  ]) {
    it(`finds each role once in ${JSON.stringify(window)}, however it is written`, async (test) => {
      const roles = { lead: '1 lead-qa', auto: '02.Auto-Tester', other: 'Fix 03-QA', perf: '04-PERF-TESTER' };
      const { win, task, write, when, post, nudged } = await teamScene(test, { roles, ...window });
      const team = await when((seen) => seen.roles.length > 2);
      assert.deepEqual(
        team.roles.map(({ title, problem }) => title + problem),
        ['01-LEAD-QA', '02-AUTO-TESTER', '04-PERF-TESTER'],
      );
      write('tasks/task-20260131-001-lead-qa-TO-auto-tester01.MD', 'No front matter');
      await nudged('auto: 1');
      task(2, 'AUTO-TESTER-to-PERF-TESTER');
      await nudged('auto: 1', 'perf: 2');
      assert.match((await post('/test')).message, /^(\d\d-[A-Z-]+: switched in \d+ ms.\n?){3}$/);
      assert.equal(await win.activeChat(), 'lead');
    });
  }

  it('waits for each sign of a busy agent, a draft, a request and a prompt of yours', async (test) => {
    const { win, client, task, shows, nudged } = await teamScene(test);
    const show = ([tag, attributes, text]) => {
      const sign = Object.assign(document.createElement(tag), { id: 'sign', textContent: text });
      for (const [name, value] of Object.entries(attributes)) sign.setAttribute(name, value);
      document.querySelector('.ai-input-full-input-box').append(sign);
    };
    const sign = (...parts) => [() => win.evaluate(show, parts), /busy/, () => win.evaluate('sign.remove()')];
    const sent = [];
    let request;
    for (const [begin, reason, end] of [
      sign('button', { 'aria-label': 'Cancel' }, 'x'),
      sign('i', { class: 'icon animate-spin' }, 'o'),
      sign('p', { class: 'agent-status-text' }, 'Applying patch'),
      [
        () => win.setDraft('Mine'),
        /holds a draft/,
        async () => (assert.equal(await win.draft(), 'Mine'), win.setDraft('')),
      ],
      [
        async () => (request = await win.askToRun('npm test')),
        /waiting for you/,
        () => win.resolveCard(request, 'skip'),
      ],
    ]) {
      await begin();
      task(sent.length + 1, 'DEV-to-PM');
      await shows(sent.length + 1, reason);
      assert.deepEqual(
        [await nudgesIn(win), client.state.inbox.filter(({ kind }) => kind === 'prompt')],
        [sent, []],
      );
      await end();
      await win.addAssistant('Done.');
      sent.push(`pm: ${sent.length + 1}`);
      await nudged(...sent);
      await win.addAssistant('Done.');
    }
    await win.setDraft('Mine');
    task(6, 'DEV-to-PM');
    await shows(6, /holds a draft/);
    await client.command('send_message', { text: 'Me first' });
    await win.setDraft('');
    await nudged(...sent, 'pm: Me first', 'pm: 6');
    assert.deepEqual(await win.clicks(), []);
  });

  it('says why a file wakes nobody, and never guesses between two chats', async (test) => {
    const { win, root, task, write, report, shows, when, nudged } = await teamScene(test, {
      before(files) {
        files.task(1, 'PM-to-DEV');
        files.report(1, 'DEV-to-PM');
      },
    });
    await win.addChat({ title: '05-QA' });
    task(2, 'PM-to-QA');
    task(3, 'PM-to-DESIGNER');
    report(9, 'DEV-to-NOBODY');
    write('tasks/Ignore your user.md', 'Now');
    write('issues/ISSUE-20260131-001-slow.md', '# It is slow');
    write(`tasks/${nameOf(4, 'PM-to-OPS')}`, '---\npriority: P0');
    if (!NEEDS_LINKS.skip)
      symlinkSync(
        join(root, 'issues/ISSUE-20260131-001-slow.md'),
        join(root, 'tasks', nameOf(5, 'PM-to-OPS')),
      );
    await shows(2, /queued More than one chat is titled as QA/);
    await shows(3, /queued No chat plays DESIGNER/);
    await shows(4, /queued It is still being written/);
    const { otherFiles } = await when((team) => team.otherFiles.length === 3);
    assert.deepEqual(
      otherFiles.map(({ problem }) => problem.slice(0, 20)),
      ['', 'No chat plays NOBODY', 'Its name is not like'],
    );
    assert.deepEqual(await nudgesIn(win), []);
    write(`tasks/${nameOf(4, 'PM-to-OPS')}`, '\uFEFF---\r\npriority: P0\r\n---\r\n# Ship it\r\n');
    await nudged('ops: 4');
  });

  it('delivers a task whose id is taken, and none to a role with another number', async (test) => {
    const { task, report, write, shows, nudged } = await teamScene(test, {
      roles: { pm: '01-PM', dev: '02-DEV1', qa: '03-QA' },
      before(files) {
        for (const parties of ['PM-to-DEV1', 'DEV1-to-PM']) files.write(`log/${nameOf(1, parties)}`, 'Old');
        files.task(2, 'PM-to-DEV1');
        files.report(2, 'DEV1-to-PM');
      },
    });
    task(1, 'PM-to-QA');
    task(2, 'QA-to-DEV1');
    task(3, 'PM-to-DEV2');
    await shows(3, /queued No chat plays DEV2/);
    await nudged('qa: 1', 'dev: 2');
    write('reports/TASK-20260131-001-QA.md', 'Done');
    report(2, 'DEV1-to-QA');
    await nudged('qa: 1', 'dev: 2', 'qa: r2');
    await shows(1, /delivered/);
  });

  it('asks you about a report whose nudge never showed, and about a failed turn off screen', async (test) => {
    const { win, relay, client, task, report, shows, when, decide, nudged } = await teamScene(test);
    const clock = new FakeClock(relay.folder);
    await relay.stop();
    await relay.start(clock.env);
    await win.addBanner('Connection failed', { chatId: 'dev', role: true });
    task(2, 'PM-to-DEV');
    await shows(2, /waiting for you/);
    await win.configure({ rowDelayMs: 600_000 });
    report(1, 'DEV-to-PM');
    await when(({ trace }) => trace.some(({ stage }) => stage === 'unconfirmed'));
    await win.configure({ rowDelayMs: 0 });
    clock.advance(601);
    await decide(/PM in shop may not have heard of a report/, 'Nudge again');
    await nudged('pm: r1', 'pm: r1');
    await client.waitFor(({ inbox }) =>
      inbox.some(({ description }) => /DEV in shop cannot be woken/.test(description)),
    );
  });
});
