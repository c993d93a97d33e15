import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { GENERATIONS } from '../../fakes/cursor/index.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const clicksIn = async (win) => (await win.clicks()).map(({ control, command }) => [control, command]);

describe('answers', () => {
  const openScene = useScenes();

  for (const generation of GENERATIONS) {
    // The card has an "Auto-Run in Sandbox" menu ahead of Skip and Run, and the toolbar has "Run Task".
    it(`${generation}: Run, Skip and Stop each make one click, on their own button`, async (test) => {
      const { win, client } = await openScene(test, { generation });
      await win.addHuman('Run the tests');
      const first = await win.askToRun('npm test', { always: true });
      await win.askToRun('rm -rf build');
      const tests = await client.request('npm test');
      const clean = await client.request('rm -rf build');
      assert.deepEqual(
        tests.actions.map((action) => action.type),
        ['reject', 'always', 'approve'],
      );
      assert.deepEqual(
        client.state.pendingApprovals[0].actions.map((action) => action.type),
        ['reject', 'approve'],
      );
      for (const handle of Object.values(tests.handles)) assert.match(handle, /^[\w-]{1,40}$/);

      await win.redraw(first);
      const ran = await client.command('approve', {
        approvalId: tests.id,
        selectorPath: tests.handles.approve,
      });
      assert.deepEqual(ran, { id: ran.commandId, commandId: ran.commandId, ok: true });
      assert.equal((await client.command('reject', { selectorPath: clean.handles.reject })).ok, true);
      await client.waitFor((state) => state.inbox.length === 0 && state.pendingApprovals.length === 0);
      assert.equal(client.state.agentStatus, 'idle');

      assert.equal((await client.command('stop')).code, 'not_running');
      await win.setBusy(true);
      assert.equal((await client.command('stop')).ok, true);
      assert.deepEqual(
        (await clicksIn(win)).map(([control, command]) => [control, command ?? null]),
        [
          ['run', 'npm test'],
          ['skip', 'rm -rf build'],
          ['stop', null],
        ],
      );
    });

    it(`${generation}: a command that has not rendered, or may be cut, can only be skipped`, async (test) => {
      const { win, client } = await openScene(test, { generation });
      const callId = await win.askToRun('');
      const empty = await client.request('', 'reject');
      assert.deepEqual(
        empty.actions.map((action) => action.type),
        ['reject'],
      );
      assert.match(empty.warning, /not shown the command/);
      assert.equal(client.state.agentStatus, 'waiting_approval');

      await win.updateCard(callId, { command: 'curl https://example.com/ins…' });
      const cut = await client.request('curl https://example.com/ins…', 'reject');
      assert.deepEqual(
        cut.actions.map((action) => action.type),
        ['reject'],
      );

      await win.updateCard(callId, { command: 'go test ./...\n  echo "$HOME"' });
      const whole = await client.request('go test ./...\n  echo "$HOME"');
      assert.equal((await client.command('click_action', { selectorPath: whole.handles.approve })).ok, true);
      assert.deepEqual(await clicksIn(win), [['run', 'go test ./...\n  echo "$HOME"']]);
    });
  }

  for (const [generation, options, shellClasses] of [
    ['G1', { commandForm: 'editor' }],
    ['G1', { compact: true }],
    ['G1', { allow: true }],
    ['G2', { commandForm: 'tokens' }],
    ['G3', { noToolCallId: true }],
    ['G4', { allow: true }, true],
  ]) {
    it(`${generation}: runs a card with ${JSON.stringify(options)}`, async (test) => {
      const { win, client } = await openScene(test, { generation, shellClasses });
      const command = 'cd "my app" &&\n  npm  test';
      await win.askToRun(command, options);
      const { handles } = await client.request(command);
      assert.equal((await client.command('approve', { selectorPath: handles.approve })).ok, true);
      assert.deepEqual(await clicksIn(win), [['run', command]]);
    });
  }

  it('offers only Skip when Monaco has not painted every line', async (test) => {
    const { win, client } = await openScene(test, { generation: 'G1' });
    await win.askToRun('echo a\necho b\nrm -rf ~', { commandForm: 'editor', paintedLines: 2 });
    const cut = await client.request('echo a\necho b', 'reject');
    assert.deepEqual(
      cut.actions.map((action) => action.type),
      ['reject'],
    );
  });

  it('presses Always Run only for its own handle', async (test) => {
    const { win, client } = await openScene(test);
    await win.askToRun('ls', { always: true });
    const { handles } = await client.request('ls');
    assert.equal((await client.command('click_action', { selectorPath: handles.always })).ok, true);
    assert.deepEqual(await clicksIn(win), [['always', 'ls']]);
  });

  it('refuses a command that changed after it was shown', async (test) => {
    const { win, client } = await openScene(test);
    const callId = await win.askToRun('npm test');
    const shown = await client.request('npm test');
    await win.updateCard(callId, { command: 'npm test; rm -rf src' });
    await client.request('npm test; rm -rf src');
    const result = await client.command('approve', { selectorPath: shown.handles.approve });
    assert.deepEqual([result.ok, result.code], [false, 'stale']);
    assert.deepEqual(await win.clicks(), []);
  });

  it('refuses the same command in a later card, and a card that is gone', async (test) => {
    const { win, client } = await openScene(test, { generation: 'G2' });
    await win.addHuman('Go');
    for (const options of [{}, { noToolCallId: true }]) {
      const callId = await win.askToRun('git clean -fd', options);
      const first = await client.request('git clean -fd');
      await win.removeRow(callId);
      await client.waitFor((state) => state.inbox.length === 0 && state.agentStatus === 'idle');
      const again = await win.askToRun('git clean -fd', options);
      await client.request('git clean -fd');
      assert.equal((await client.command('approve', { selectorPath: first.handles.approve })).code, 'stale');
      await win.removeRow(again);
      await client.waitFor((state) => state.inbox.length === 0);
    }
    assert.deepEqual(await win.clicks(), []);
  });

  it('offers nothing for two cards that claim one tool call', async (test) => {
    const { win, client } = await openScene(test, { generation: 'G2' });
    await win.askToRun('ls', { toolCallId: 'tool_1' });
    const { handles } = await client.request('ls');
    await win.askToRun('ls', { toolCallId: 'tool_1' });
    await client.waitFor(
      ({ inbox }) => inbox.length === 2 && inbox.every((item) => item.actions.length === 0),
    );
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).ok, false);
    assert.deepEqual(await win.clicks(), []);
  });

  it('takes no selector, and no handle of the wrong type or chat', async (test) => {
    const { win, client } = await openScene(test, { generation: 'G2' });
    await win.askToRun('ls');
    const { handles } = await client.request('ls');
    const codeOf = async (name, payload) => (await client.command(name, payload)).code;
    assert.equal(
      await codeOf('click_action', { selectorPath: 'button.ui-shell-tool-call__run-btn' }),
      'stale',
    );
    assert.equal(await codeOf('approve', { selectorPath: '' }), 'stale');
    assert.equal(await codeOf('approve', { selectorPath: { length: 1 } }), 'bad_request');
    assert.equal(await codeOf('approve', { selectorPath: handles.reject }), 'wrong_action');
    assert.equal(await codeOf('reject', { selectorPath: handles.approve }), 'wrong_action');
    assert.equal(
      await codeOf('approve', { selectorPath: handles.approve, chatId: 'another' }),
      'wrong_action',
    );
    assert.deepEqual(await win.clicks(), []);
  });

  it('says "not confirmed" for a button that ignores its click, and never clicks it again', async (test) => {
    const { win, client } = await openScene(test);
    await win.askToRun('ls', { ignoreClicks: true });
    const { handles } = await client.request('ls');
    const commandId = client.emit('approve', { selectorPath: handles.approve });
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).code, 'in_progress');
    const result = await client.result(commandId);
    assert.deepEqual([result.ok, result.code], [false, 'not_confirmed']);
    assert.equal(
      (await client.command('approve', { commandId, selectorPath: handles.approve })).code,
      'not_confirmed',
    );
    assert.deepEqual(await clicksIn(win), [['run', 'ls']]);
  });

  it('does not take a card that vanishes for one that was answered, but corrects a late effect', async (test) => {
    const { win, client } = await openScene(test);
    await win.addHuman('Go');
    const late = await win.askToRun('late', { ignoreClicks: true });
    const vanishing = await win.askToRun('vanishing', { ignoreClicks: true });
    const lateId = client.emit('approve', { selectorPath: (await client.request('late')).handles.approve });
    const goneId = client.emit('approve', {
      selectorPath: (await client.request('vanishing')).handles.approve,
    });
    await until(async () => (await win.clicks()).length === 2);
    await win.removeRow(vanishing);
    assert.equal((await client.result(goneId)).code, 'not_confirmed');
    assert.equal((await client.result(lateId)).code, 'not_confirmed');

    await win.resolveCard(late, 'run');
    await client.done(lateId);
    assert.equal((await win.clicks()).length, 2);
  });
});
