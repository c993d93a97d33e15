// What the bot shows of a conversation.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fromBot, labelsOf, matching, useBotScenes, withGreeting } from '../support/bot-scene.js';
import { writePlan } from '../support/phone-project.js';

const marked = (message, type) =>
  message.entities
    .filter((one) => one.type === type)
    .map(({ offset, length }) => message.text.substr(offset, length));
const loud = (chat) =>
  fromBot(chat)
    .filter(({ silent }) => !silent)
    .map(({ text }) => text);

async function playTurn(bot) {
  const { win, client } = bot;
  await win.addHuman('Do it');
  await win.setBusy(true);
  await win.addAssistant('Let me look');
  await win.addTool({ action: 'Read', details: 'cart.js' });
  await win.addAssistant('The last word');
  await client.waitFor(
    (state) => state.agentStatus !== 'idle' && JSON.stringify(state.messages).includes('last word'),
  );
  await win.setBusy(false);
  await bot.sees(/Finished/);
  return fromBot(bot.home)
    .map(({ text }) => text)
    .join('\n');
}

describe('content', () => {
  const openBot = useBotScenes();

  it('edits an answer in place while it streams, types meanwhile, and sounds only at the end', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { win, home } = bot;
    const topic = await bot.topic(/Fix cart/);
    await bot.sees(/^Hello$/, { topic });
    await win.setBusy(true);
    await bot.soon(() => home.action(topic) === 'typing');
    const id = await win.addAssistant('See [the docs](https://example.com/docs)');
    const answer = await bot.sees(/^See the docs$/, { topic });
    await win.appendText(id, ' for **<b>more</b>**');
    await bot.soon(() => answer.text === 'See the docs for <b>more</b>');
    assert.deepEqual(marked(answer, 'bold'), ['<b>more</b>']);

    await win.setBusy(false);
    await bot.sees(/Finished/, { topic });
    assert.deepEqual(loud(home), ['🏁 Finished']);
    assert.equal(matching(/See the docs/, home).length, 1);
    assert.ok(fromBot(home).every(({ linkPreview }) => !linkPreview));
  });

  it('shows each kind of element, with a run of steps in one message', async (test) => {
    const bot = await openBot(test, { where: 'private', generation: 'G2' });
    const { win, user } = bot;
    await win.addHuman('Look at', { mentions: ['cart.js'] });
    await bot.sees(/You: @cart\.js Look at$/);
    await win.addThought({ action: 'Thought', details: 'for 3s' });
    await win.addTool({ action: 'Read', details: 'cart.js' });
    const steps = await bot.sees(/💭 Thought for 3s\n◦ Read cart\.js$/);
    await win.addTool({ action: 'Grepped', details: 'total' });
    await win.addEdit({ filename: 'tax.js', additions: 1, deletions: 1, diff: '-old\n+new' });
    await bot.soon(() => /◦ Grepped total\n◦ .*tax\.js \+1 -1$/.test(steps.text));
    await user.tap(steps, /View Diff/);
    await bot.sees(/-\s?old\n\+\s?new/);

    await win.addAssistant('# Title\n\n- one\n\n```js\nif (a < b) go();\n```');
    const answer = await bot.sees(/Title\n+• one/);
    assert.deepEqual(marked(answer, 'pre'), ['if (a < b) go();']);
    await win.addTodos([
      { text: 'First', status: 'completed' },
      { text: 'Second', status: 'in_progress' },
    ]);
    await bot.sees(/📝 .*1\/2\n✅ First\n🔵 Second/);
    await win.askToRun('ls', { state: 'done' });
    await bot.sees(/^◦ .*ls/m);
    assert.deepEqual(loud(bot.home), []);
  });

  it('shows a plan, its whole text, and builds it', async (test) => {
    const bot = await openBot(test, { where: 'private', generation: 'G2' });
    const { win, user, relay } = bot;
    writePlan(relay, 'tax.plan.md', '# Taxes\n\nThe long story.\n\n- [x] Read\n- [ ] Write\n');
    const todos = [{ text: 'Round', status: 'pending' }];
    await win.addPlan({ title: 'Taxes', description: 'In short', filename: 'tax.plan.md', todos });
    const plan = await bot.card(/📋 Taxes[^]*In short[^]*⚪ Round/, 'Build');
    assert.deepEqual(labelsOf(plan), ['Build', 'View Plan']);
    await user.tap(plan, 'View Plan');
    await bot.sees(/The long story\.\n\n✅ Read\n⚪ Write/);
    await user.tap(plan, 'Build');
    await bot.soon(async () => (await win.clicks()).length);
    assert.deepEqual(
      (await win.clicks()).map(({ control }) => control),
      ['build'],
    );
  });

  it('lists the queue while there is one', async (test) => {
    const bot = await openBot(test, { where: 'private' });
    await bot.win.setBusy(true);
    await bot.ask('/use cart');
    await bot.ask('Then this');
    const queue = await bot.sees(/Queued in Cursor\n1\. Then this/);
    await bot.win.setBusy(false);
    await bot.soon(() => queue.deleted);
  });

  it('delivers every line of a long answer', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const lines = Array.from({ length: 300 }, (_, at) => `const line${at} = '<${'x'.repeat(20)}> & 😀';`);
    await bot.win.addAssistant(`\`\`\`js\n${lines.join('\n')}\n\`\`\``);
    await bot.sees(/line299/);
    const parts = matching(/const line/, bot.home);
    assert.ok(parts.length >= 3);
    assert.deepEqual(
      parts.flatMap((part) => marked(part, 'pre').join('\n').split('\n')),
      lines,
    );
  });

  it('sends answers only, if so set', async (test) => {
    const said = await playTurn(await openBot(test, { env: { TELEGRAM_CONTENT: 'answers' } }));
    assert.match(said, /The last word\n🏁 Finished$/);
    assert.doesNotMatch(said, /Do it|Let me look|cart\.js/);
  });

  it('sends alerts only, if so set', async (test) => {
    const bot = await openBot(test, { env: { TELEGRAM_CONTENT: 'alerts' } });
    assert.doesNotMatch(await playTurn(bot), /Do it|Let me look|cart\.js|last word/);
    await bot.win.askToRun('npm test');
    assert.equal((await bot.card(/npm test/)).silent, false);
  });

  it('after a restart, tells what happened meanwhile and repeats nothing', async (test) => {
    const bot = await openBot(test, { prepare: withGreeting });
    const { win, home } = bot;
    await win.setBusy(true);
    const id = await win.addAssistant('Half');
    await bot.sees(/Half/);
    await bot.drained();
    await bot.restart('SIGKILL', async () => {
      await win.appendText(id, ' and whole');
      await win.addAssistant('The end');
      await win.setBusy(false);
    });
    await bot.sees(/Finished/);
    const said = fromBot(home, await bot.topic(/Fix cart/))
      .map(({ text }) => text)
      .join('\n');
    assert.deepEqual(said.split(/\n+/), ['Hello', 'Half and whole', 'The end', '🏁 Finished']);
  });

  it('finishes an answer whose message has lost a neighbour over a restart', async (test) => {
    const prepare = async (win) => {
      await win.setBusy(true);
      await win.addTool({ id: 'step', action: 'Read', details: 'cart.js' });
      await win.addAssistant('The result is', { id: 'answer' });
    };
    const bot = await openBot(test, { prepare });
    const { win } = bot;
    await bot.sees(/cart\.js\n+The result is$/);
    await bot.drained();
    await bot.restart('SIGKILL', async () => {
      await win.removeRow('step');
      await win.appendText('answer', ' 42');
      await win.addHuman('Thanks');
    });
    await bot.sees(/The result is 42/);
  });
});
