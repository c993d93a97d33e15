// What the transcript can hold.
import assert from 'node:assert/strict';
import { controlsClicked, element, handle, press, succeed } from './helpers.js';

const DIFF = ' keep\n-old\n+new';
const DIFF_LINES = [
  { kind: 'ctx', text: 'keep' },
  { kind: 'rem', text: 'old' },
  { kind: 'add', text: 'new' },
];
const TODOS = [
  { text: 'Read', status: 'completed' },
  { text: 'Write', status: 'in_progress' },
  { text: 'Test', status: 'pending' },
];

export const transcriptCases = {
  async 'messages with mentions, images, code and diffs in place'({ win, client }) {
    await win.addHuman('Look at', { mentions: ['a.js'], images: 2 });
    await win.addThought({ action: 'Thought', details: 'for 4s' });
    await win.addAssistant(
      `One\n\n\`\`\`diff:a.js\n${DIFF}\n\`\`\`\n\nTwo\n\n\`\`\`patch\n--- a\n+++ b\n@@ -1 +1 @@\n${DIFF}\n\`\`\``,
    );
    const answer = await element(client, ({ codeBlocks }) => codeBlocks?.length === 2);
    const [human, thought] = client.state.messages;
    assert.deepEqual([human.mentions[0].name, human.images], ['a.js', 2]);
    assert.deepEqual([thought.type, thought.action, thought.duration], ['thought', 'Thought', '4s']);
    assert.match(answer.html, /One.*data-code-block="0".*Two.*data-code-block="1"/s);
    const [drawn, patch] = answer.codeBlocks;
    assert.deepEqual([drawn.blockKind, drawn.filename, drawn.diffLines], ['diff', 'a.js', DIFF_LINES]);
    assert.deepEqual(
      patch.diffLines.map(({ kind }) => kind),
      ['meta', 'meta', 'hunk', 'ctx', 'rem', 'add'],
    );
    assert.equal(client.state.health.state, 'ok');
    assert.deepEqual(
      client.state.capabilities.filter(({ state }) => state !== 'works'),
      [],
    );
  },

  async 'edit cards'({ win, client }) {
    for (const bareCounts of [false, true]) {
      const id = await win.addEdit({
        filename: 'a-1.js',
        additions: 12,
        deletions: 3,
        diff: DIFF,
        bareCounts,
      });
      const edit = await element(client, (one) => one.id === id);
      assert.deepEqual(
        [edit.filename, edit.additions, edit.deletions, edit.diffBlock?.diffLines],
        ['a-1.js', 12, 3, DIFF_LINES],
      );
    }
    assert.deepEqual(client.state.inbox, []);
  },

  async 'live activity'({ win, client }) {
    await win.addHuman('Go');
    await win.setBusy(true);
    await client.waitFor((state) => state.agentActivityLive && state.agentActivitySource !== 'none');
    await win.addTool({ action: 'Reading', details: 'a.js', status: 'loading' });
    await client.waitFor(
      (state) => state.agentActivitySource === 'loading_tool' && state.agentActivityText === 'Reading a.js',
    );
    await succeed(client, 'stop');
    await client.waitFor((state) => state.agentStatus === 'idle' && state.agentActivityText === null);
  },

  async 'plans and to-dos'({ win, client }) {
    const listed = [...TODOS, { text: 'Ship', status: 'cancelled' }];
    await win.addTodos(listed);
    const list = await element(client, ({ todos }) => todos);
    assert.deepEqual([list.todos, list.todosCompleted, list.todosTotal], [listed, 1, 4]);

    await win.addPlan({
      title: 'Cache feeds',
      description: 'Keep them a minute.',
      todos: TODOS,
      filename: 'cache_0a1b2c3d.plan.md',
    });
    const plan = await element(client, ({ title }) => title === 'Cache feeds');
    assert.equal(plan.description, 'Keep them a minute.');
    assert.deepEqual(client.state.inbox, []);
    assert.equal(
      (await client.command('approve', { selectorPath: handle(plan, 'build') })).code,
      'wrong_action',
    );
    await press(client, handle(plan, 'build'));
    assert.deepEqual(await controlsClicked(win), ['build']);

    await win.addStartedPlan({ title: 'Older', completed: 1, total: 2 });
    const started = await element(client, ({ title }) => title === 'Older');
    assert.deepEqual([started.type, started.todosCompleted, started.todosTotal], ['plan', 1, 2]);
  },

  async 'every kind of approval'({ win, client }) {
    const kinds = [
      'mcp',
      'fetch',
      'gate',
      'search',
      'delete',
      'image',
      'switchMode',
      'create',
      'subagent',
      'edit',
    ];
    const expected = [];
    for (const [at, kind] of kinds.entries()) {
      if (kind === 'edit')
        await win.addEdit({ filename: 'a.js', additions: 1, deletions: 1, diff: DIFF, review: true });
      else await win.askOther(kind, { always: true });
      const request = await client.waitFor(({ inbox }) => inbox[0]);
      assert.deepEqual([kind, request.kind, request.warning], [kind, 'approval', undefined]);
      assert.notEqual(request.description, '');
      assert.deepEqual(
        [client.state.agentStatus, client.state.pendingApprovals.length],
        ['waiting_approval', 1],
      );
      const type = at % 3 === 1 && kind !== 'subagent' ? 'reject' : 'approve';
      await succeed(client, type, { selectorPath: handle(request, type) });
      await client.waitFor(({ inbox }) => inbox.length === 0);
      expected.push(type === 'approve' ? 'run' : 'skip');
    }
    assert.deepEqual(await controlsClicked(win), expected);
  },

  async 'a turn that ends in a banner, or with no answer'({ win, client }) {
    await win.addHuman('Go');
    await win.addAssistant('Starting.');
    for (const options of [
      { where: 'transcript' },
      { where: 'toolbar' },
      { where: 'transcript', role: true },
    ]) {
      const banner = await win.addBanner('You have hit your usage limit.', options);
      await client.waitFor(
        (state) => state.agentStatus === 'error' && state.error === 'You have hit your usage limit.',
      );
      await win.removeRow(banner);
      await client.waitFor((state) => state.agentStatus === 'idle');
    }

    await win.addHuman('Again');
    await win.setBusy(true);
    await client.waitFor((state) => state.agentActivityLive);
    await win.setBusy(false);
    const failure = await client.waitFor(({ inbox }) => inbox.find(({ kind }) => kind === 'error'));
    assert.match(failure.description, /without an answer/);
    await succeed(client, 'approve', { selectorPath: handle(failure, 'approve') });
    assert.deepEqual(
      [(await win.prompts()).map(({ text }) => text), await controlsClicked(win)],
      [['Continue'], []],
    );
  },

  async 'older messages, by scrolling'({ win, client }) {
    await win.configure({ pageSize: 12 });
    await win.addRows(Array.from({ length: 20 }, (_, n) => ({ kind: 'assistant', text: `Row ${n}` })));
    await win.reload();
    await client.waitFor((state) => state.messages.at(-1)?.text === 'Row 19' && state.health.state === 'ok');
    while ((await client.command('load_older')).ok);
    await client.waitFor(({ messages }) => messages.length === 20);
    assert.deepEqual(
      client.state.messages.map(({ text }) => text),
      Array.from({ length: 20 }, (_, n) => `Row ${n}`),
    );
    assert.deepEqual(await controlsClicked(win), []);
  },
};
