// The markup of Cursor 3.25 to 3.31, where it differs from what came before.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useScenes } from '../support/scene.js';
import { composerCases } from './widgets/composer.js';
import { controlsClicked, element, handle, press, succeed } from './widgets/helpers.js';
import { toolbarCases } from './widgets/toolbar.js';

const ASIDES = [
  'timeBoundary',
  'unreadDivider',
  'statusLine',
  'endOfTurnSummary',
  'subscriptionEvents',
  'hostRow',
  'workInProgressHeader',
  'turnActions',
];

const labelsOf = ({ actions }) => actions.map(({ label }) => label);
const pressed = async (win) => (await win.clicks()).map(({ control, command }) => [control, command]);
const caseNamed = (cases, start) => Object.entries(cases).find(([name]) => name.startsWith(start))[1];

describe('the markup of late 2026', () => {
  const openScene = useScenes();
  const lateScene = (test, options) =>
    openScene(test, { generation: 'G5', kind: 'agents', chat: { id: 'cart', title: 'Cart' }, ...options });

  for (const kind of ['editor', 'agents']) {
    it(`${kind}: rows that are no messages leave a chat readable and idle`, async (test) => {
      const { win, client } = await lateScene(test, { kind });
      const asides = ASIDES.map((rowKind) => ({ kind: 'aside', rowKind, text: `Words of ${rowKind}` }));
      await win.addRows([
        ...asides,
        { kind: 'human', text: 'Fix the cart' },
        { kind: 'workGroup' },
        { kind: 'assistant', text: 'Fixed.' },
        ...asides,
      ]);
      await element(client, ({ type }) => type === 'assistant');
      const { messages, health, inbox } = client.state;
      assert.deepEqual(
        [messages.map(({ type }) => type), health.state, inbox],
        [['human', 'thought', 'assistant'], 'ok', []],
      );
      await client.waitFor(({ agentStatus }) => agentStatus === 'idle');

      // Such a row can hold anything, and these two would be missed.
      for (const held of [{ role: 'alert' }, { buttons: ['Skip', 'Run'] }]) {
        const [id] = await win.addRows([{ kind: 'aside', rowKind: 'hostRow', text: 'Look here', ...held }]);
        await client.waitFor((state) => state.inbox[0]?.description === 'Look here');
        assert.notEqual(client.state.agentStatus, 'idle');
        await win.removeRow(id);
        await client.waitFor(({ agentStatus }) => agentStatus === 'idle');
      }
    });

    it(`${kind}: a waiting command is shown whole, and each answer presses its own button`, async (test) => {
      const { win, client } = await lateScene(test, { kind });
      const answers = [
        ['npm test &&\n  npm run lint', true, "Always Run 'npm'", 'approve', 'run'],
        ['npm ci', true, "Always Run 'npm'", 'always', 'always'],
        ['git add . && make', 'Always Run Selected', 'Always Run Selected', 'always', 'always'],
        ['make', true, "Always Run 'make'", 'reject', 'skip'],
      ];
      for (const [command, always, label, type] of answers) {
        await win.askToRun(command, { always, description: 'Check it' });
        const request = await client.request(command);
        assert.deepEqual([request.description, labelsOf(request)], ['Check it', ['Skip', label, 'Run']]);
        await press(client, request.handles[type]);
      }
      assert.deepEqual(
        await pressed(win),
        answers.map((answer) => [answer.at(-1), answer[0]]),
      );
    });
  }

  it('approves no command but the one that was shown', async (test) => {
    const { win, client } = await lateScene(test);
    const callId = await win.askToRun('');
    assert.deepEqual(labelsOf(await client.waitFor(({ inbox }) => inbox[0])), ['Skip']);
    await win.updateCard(callId, { command: 'npm test', always: true });
    const { handles } = await client.request('npm test');
    await win.updateCard(callId, { command: 'npm publish' });
    for (const selectorPath of [handles.approve, handles.always])
      assert.equal((await client.command('approve', { selectorPath })).code, 'stale');
    assert.deepEqual(await win.clicks(), []);
  });

  it('says what a command that does not wait was for, and what became of it', async (test) => {
    const { win, client } = await lateScene(test);
    const shell = { kind: 'shell', command: 'npm test', description: 'Run the tests', state: 'done' };
    await win.addRows([
      { ...shell, state: 'generating' },
      { ...shell, state: 'skipped' },
      { ...shell, compact: true },
      { ...shell, unfolded: true, output: '3 passed' },
      // Folded output is a button, which a command can make read like an answer.
      { ...shell, output: 'Run' },
    ]);
    const { messages, inbox } = await client.waitFor((state) => state.messages.length === 5 && state);
    assert.deepEqual(
      messages.map(({ action, details }) => [action, details]),
      [
        ['Generating command', ''],
        ['Skipped', 'Run the tests'],
        ['Ran', 'Run the tests (npm)'],
        ['Shell', 'npm test'],
        ['Shell', 'Run the tests (npm)'],
      ],
    );
    assert.deepEqual(inbox, []);
  });

  it('reads cards that are made of the shared parts', async (test) => {
    const { win, client } = await lateScene(test);
    await win.addRows([{ kind: 'card', title: 'Continue', clickable: true }]);
    assert.equal((await element(client, ({ type }) => type === 'tool')).summaryText, 'Continue');
    assert.deepEqual(client.state.inbox, []);

    const card = {
      kind: 'card',
      title: 'Post a comment',
      lines: ['To: shop', 'Looks good'],
      state: 'pending',
    };
    const [id] = await win.addRows([{ ...card, timeout: '30s' }]);
    const request = await client.waitFor(({ inbox }) => inbox[0]);
    assert.deepEqual([request.kind, request.description], ['approval', 'Post a comment To: shop Looks good']);
    // The countdown is no part of what is approved.
    await win.updateCard(id, { timeout: '29s' });
    await press(client, handle(request, 'approve'));
    assert.deepEqual(await controlsClicked(win), ['run']);
  });

  it('keeps the panel on show apart from those that are kept alive', async (test) => {
    const { win, client } = await lateScene(test);
    await win.addAssistant('About the cart');
    await win.askToRun('npm test');
    const { handles } = await client.request('npm test');
    await win.addChat({ id: 'login', title: 'Login' });
    await win.addAssistant('About the login', { chatId: 'login' });
    await win.switchChat('login');
    await client.waitFor(({ inbox }) => inbox.every(({ command }) => command !== 'npm test'));
    assert.equal((await client.command('approve', { selectorPath: handles.approve })).ok, false);

    await succeed(client, 'switch_window', { chatId: 'login' });
    await element(client, ({ text }) => text === 'About the login');
    assert.deepEqual([client.state.messages.length, client.state.health.state], [1, 'ok']);
    for (const chatId of ['login', 'cart'])
      await client.done(client.emit('send_message', { chatId, text: chatId }));
    assert.deepEqual(
      (await win.prompts()).map(({ chatId, text }) => [chatId, text]),
      [
        ['login', 'login'],
        ['cart', 'cart'],
      ],
    );
    assert.ok((await controlsClicked(win)).every((control) => control === 'tab'));
  });

  it('turns to each question with Next, and never takes that for Continue', async (test) => {
    const { win, client } = await lateScene(test);
    await win.askQuestions(['First', 'Second', 'Third'].map((text) => ({ text, options: ['Yes', 'No'] })));
    const shown = await client.waitFor(({ questionnaire }) => questionnaire);
    assert.equal(shown.continueDisabled, true);
    assert.equal(
      (await client.command('click_action', { selectorPath: shown.continueSelectorPath })).code,
      'stale',
    );
    assert.deepEqual(await win.clicks(), []);

    // The phone shows all questions at once, and they are answered in any order.
    for (const at of [0, 2, 1]) await press(client, shown.questions[at].options[at % 2].selectorPath);
    await press(client, shown.continueSelectorPath);
    assert.deepEqual((await win.answers())[0].answers, [['Yes'], ['No'], ['Yes']]);
    assert.equal((await controlsClicked(win)).join(' '), 'option next next option next next option continue');
  });

  for (const [cases, name] of [
    [toolbarCases, 'several questions'],
    [composerCases, 'models and their toggles'],
    [composerCases, 'tabs'],
  ])
    it(`${name} work as before`, async (test) =>
      caseNamed(cases, name)(await lateScene(test, { chat: undefined })));
});
