// The simulated Cursor 3.32's hooks, cards and turns.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from '../../e2e/support/until.js';
import { held, replying, setUp } from './hooked/test-support.js';

const SILENT = { command: 'true' };
const DENY = { permission: 'deny' };

test('a hook gets a real payload, its folder, and none of our environment', async (t) => {
  const { home, folder, chat, setHooks, recorded } = await setUp(t, { env: { EXTRA: 'yes' } });
  setHooks({ beforeShellExecution: { command: 'cat > input; env > environment' } });
  setHooks({ beforeShellExecution: { command: 'touch here' } }, folder);
  await chat.prompt('Go');
  await chat.shell('ls');
  const input = readFileSync(join(home, '.cursor/input'), 'utf8');
  assert.match(input, /^\uFEFF\{.*\}\r\n$/);
  const payload = JSON.parse(input.slice(1));
  assert.deepEqual([payload.session_id, payload.cwd, payload.transcript_path], ['c1', '', null]);
  assert.match(payload.tool_use_id, /\n/);
  const names = readFileSync(join(home, '.cursor/environment'), 'utf8').match(/^\w+/gm);
  assert.deepEqual(names.filter((name) => !/^(CURSOR_|CLAUDE_|PWD|SHLVL|_)/.test(name)).sort(), [
    'EXTRA',
    'HOME',
    'PATH',
  ]);
  assert.ok(existsSync(join(folder, 'here')));

  await chat.shell('ls', { subagent: true });
  const child = recorded('hook').at(-1).payload;
  assert.equal(child.parent_agent_id, 'c1');
  assert.notEqual(child.conversation_id, 'c1');
});

test('each step fires its events', async (t) => {
  const { cursor, chat, folder, setHooks, recorded } = await setUp(t);
  const steps = [
    [() => chat.prompt('Go'), 'beforeSubmitPrompt'],
    [() => chat.say('Looking.'), ''],
    [() => chat.shell('ls'), 'preToolUse beforeShellExecution afterShellExecution postToolUse'],
    [
      () => chat.shell('no', { exitCode: 1 }),
      'preToolUse beforeShellExecution afterShellExecution postToolUseFailure',
    ],
    [() => chat.edit('a.js', { newText: 'one' }), 'preToolUse afterFileEdit postToolUse'],
    [() => chat.read('a.js'), 'preToolUse beforeReadFile postToolUse'],
    [() => chat.mcp('find', {}), 'preToolUse beforeMCPExecution afterMCPExecution postToolUse'],
    [() => Promise.all([chat.ask({ title: 'Which?', questions: [] }), chat.answerQuestion()]), ''],
    [() => chat.finish('Done.'), 'afterAgentResponse stop'],
  ];
  setHooks(
    Object.fromEntries(
      steps.flatMap(([, events]) => events.match(/\w+/g) ?? []).map((event) => [event, SILENT]),
    ),
  );
  for (const [step, events] of steps) {
    cursor.record.length = 0;
    await step();
    await until(() => cursor.hooks().length === 0);
    assert.equal(
      recorded('hook')
        .map(({ event }) => event)
        .join(' '),
      events,
    );
  }
  assert.equal(readFileSync(join(folder, 'a.js'), 'utf8'), 'one');
});

test('what blocks a command, and what does not', async (t) => {
  const { chat, setHooks, recorded } = await setUp(t);
  await chat.prompt('Go');
  const cases = [
    [{ command: 'exit 2' }, 'denied'],
    [{ command: 'exit 1' }, 'ran'],
    [{ command: 'exit 1', failClosed: true }, 'denied'],
    [{ ...SILENT, failClosed: true }, 'denied'],
    [{ command: 'echo oops' }, 'denied'],
    [replying({ permission: 'yes' }), 'denied'],
    [replying({}), 'ran'],
    [held('never', { timeout: 0.05 }), 'ran'],
    [held('never', { timeout: 0.05, failClosed: true }), 'denied'],
    [replying(DENY, { matcher: '^git' }), 'ran'],
    [replying(DENY, { matcher: '^rm' }), 'denied'],
    [
      [replying({ permission: 'ask' }), replying({ ...DENY, user_message: 'No.', agent_message: 'Lost.' })],
      'denied',
    ],
  ];
  for (const [hook, outcome] of cases) {
    setHooks({ beforeShellExecution: hook });
    assert.equal(await chat.shell('rm x'), outcome, JSON.stringify(hook));
  }
  assert.equal(recorded('denied').at(-1).message, 'No.');
  setHooks({ beforeShellExecution: replying(DENY), onTuesday: SILENT });
  assert.equal(await chat.shell('rm x'), 'ran');
});

test('allow skips no card, and ask forces one', async (t) => {
  const { cursor, chat, setHooks, log, query } = await setUp(t, { runMode: 'allowlist', allowlist: ['ls'] });
  const answered = async (answer) => {
    const step = chat.shell('make');
    await until(() => chat.card?.command === 'make');
    chat.answerCard(answer);
    return step;
  };
  setHooks({ beforeShellExecution: replying({ permission: 'allow' }) });
  await chat.prompt('Go');
  assert.equal(await chat.shell('ls -l'), 'ran');
  assert.equal(await answered('skip'), 'skipped');
  await chat.finish();
  const line =
    /^[\d-]{10} [\d:.]{12} \[info\] \[ComposerWakelockManager\] (\w+) wakelock id=\d+ reason="(.*)" composerId=c1$/gm;
  assert.deepEqual(
    [...log('window1/renderer.log').matchAll(line)].map(([, verb, reason]) => `${verb} ${reason}`),
    [
      'Acquired agent-loop',
      'Released user-approval-requested',
      'Acquired agent-loop-resumed',
      'Released generation-ended',
    ],
  );

  await cursor.setRunMode('everything');
  assert.match(
    query("SELECT value FROM ItemTable WHERE key LIKE '%applicationUser'"),
    /"agent","autoRun":true,"fullAutoRun":true/,
  );
  await chat.prompt('Again');
  assert.equal(await chat.shell('make'), 'ran');
  setHooks({ beforeShellExecution: [replying({ permission: 'allow' }), replying({ permission: 'ask' })] });
  assert.equal(await answered('run'), 'ran');
});

test("a card can show in the agent host's log alone", async (t) => {
  const options = { runMode: 'auto-review', reviewCardChance: 1, cardLog: 'agent-host' };
  const { chat, log } = await setUp(t, options, { window: 'agents' });
  await chat.prompt('Go');
  const step = chat.shell('make');
  await until(() => chat.card);
  chat.answerCard('skip');
  await step;
  assert.doesNotMatch(log('window2_wb0/renderer.log'), /user-approval/);
  assert.match(
    log('window2_wb0/exthost/anysphere.cursor-agent-host/Cursor Agent Host.log'),
    /preflight state .*"conversationId":"c1"\}\n.*prompting.*\n.*gate denied \{/,
  );
});

test('the output of a quick hook is lost', async (t) => {
  const { chat, setHooks } = await setUp(t, { losesQuickOutput: true });
  await chat.prompt('Go');
  setHooks({ beforeShellExecution: replying(DENY) });
  // On a busy computer even this hook can be slow.
  await until(async () => (await chat.shell('ls')) === 'ran');
  setHooks({ beforeShellExecution: { command: `${replying(DENY).command}; sleep 0.1` } });
  assert.equal(await chat.shell('ls'), 'denied');
});

test('context reaches the model unless it is too long', async (t) => {
  const { chat, setHooks, recorded } = await setUp(t);
  setHooks({
    postToolUse: ['Use tabs', 'x'.repeat(10_001)].map((text) => replying({ additional_context: text })),
  });
  await chat.prompt('Go');
  await chat.shell('ls');
  assert.deepEqual(
    recorded('context').map(({ text }) => text),
    ['Use tabs'],
  );
});

test('follow-ups go on until the loop limit', async (t) => {
  const { cursor, chat, setHooks, recorded } = await setUp(t, { onPrompt: (one) => one.finish('Done.') });
  setHooks({ stop: replying({ followup_message: 'More' }, { loop_limit: 2 }) });
  await chat.prompt('Go');
  await until(() => recorded('finished').length === 3);
  assert.deepEqual(cursor.hooks(), []);
  assert.deepEqual(
    recorded('prompt').map(({ from }) => from),
    ['desk', 'follow-up', 'follow-up'],
  );
});

test('a late follow-up is queued, or aborts a turn that has a card', async (t) => {
  const { cursor, chat, setHooks, release, recorded } = await setUp(t, { runMode: 'allowlist' });
  setHooks({ stop: held('stop') });
  await chat.prompt('One');
  await chat.finish('Done.');
  await chat.prompt('Two');
  assert.deepEqual(
    cursor.hooks().map(({ event }) => event),
    ['stop'],
  );
  release('stop', { followup_message: 'Queued' });
  await until(() => recorded('queued').length === 1);
  await chat.finish('Done.');
  await until(() => chat.prompts.length === 3);
  const step = chat.shell('make');
  await until(() => chat.card);
  release('stop', { followup_message: 'Rude' });
  assert.equal(await step, 'aborted');
  await until(() => chat.prompts.join() === 'One,Two,Queued,Rude');
});

test('a desk prompt ends the run and its script, and the stop can come late', async (t) => {
  const outcomes = [];
  const onPrompt = async (one, text) => {
    if (text !== 'One') return;
    await until(() => one.prompts.length === 2);
    outcomes.push(await one.shell('ls'));
  };
  const { chat, setHooks, recorded } = await setUp(t, { onPrompt });
  setHooks({ stop: SILENT, beforeSubmitPrompt: SILENT });
  await chat.prompt('One');
  await chat.prompt('Two', { lateStop: true });
  await until(() => recorded('hook').length === 3 && outcomes.length === 1);
  const [, second, stop] = recorded('hook').map(({ payload }) => payload);
  assert.deepEqual(
    [stop.status, stop.generation_id, outcomes],
    ['aborted', second.generation_id, ['aborted']],
  );
});

test('Stop leaves a held hook, and a crash ends it', async (t) => {
  const { cursor, chat, setHooks, recorded } = await setUp(t);
  setHooks({ beforeShellExecution: held('never') });
  await chat.prompt('Go');
  const step = chat.shell('make');
  const { pid } = await until(() => cursor.hooks()[0]);
  await chat.abort();
  assert.equal(await step, 'aborted');
  assert.equal(cursor.hooks().length, 1);

  await chat.prompt('Again');
  const next = chat.shell('make');
  const firstLog = cursor.logFolder;
  await cursor.restart();
  assert.deepEqual([await next, cursor.hooks(), recorded('ran'), chat.isBusy], ['aborted', [], [], false]);
  assert.ok(!existsSync(`/proc/${pid}`) && cursor.logFolder > firstLog);
  assert.ok(await chat.prompt('Once more'));
});
