// What is said to have become of a tool call, and of a tap, where Cursor is read through its debugger.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const endedCall = (client, id) =>
  client.waitFor(({ messages }) =>
    messages.find(
      ({ type, toolCallId, status }) => type === 'tool' && toolCallId === id && status === 'completed',
    ),
  );

describe('outcomes', () => {
  const openScene = useScenes();

  for (const generation of ['G1', 'G2', 'G4']) {
    it(`${generation}: tells what ran from what was skipped, and claims nothing of a skip at the desk`, async (test) => {
      const { win, client } = await openScene(test, { generation });
      await win.addHuman('Go');
      const outcomes = [];
      for (const [command, answer] of [['npm test', 'approve'], ['rm -rf build', 'reject'], ['make']]) {
        const id = await win.askToRun(command, { runMs: 50 });
        const { handles } = await client.request(command);
        if (answer) assert.equal((await client.command(answer, { selectorPath: handles[answer] })).ok, true);
        else await win.resolveCard(id, 'skip');
        outcomes.push((await endedCall(client, id)).outcome);
      }
      assert.deepEqual(outcomes, ['ran', 'skipped', undefined]);
    });
  }

  it('keeps the lines of a finished command, and the end of its output', async (test) => {
    const { win, client } = await openScene(test, { generation: 'G2' });
    const command = `echo ${'a'.repeat(400)}\nrm -rf dist`;
    const id = await win.askToRun(command, { runMs: 50, output: `${'x'.repeat(3000)}\n3 failed` });
    await win.resolveCard(id, 'run');
    const { details, summaryText } = await endedCall(client, id);
    assert.equal(details, command);
    assert.match(summaryText, /^…x+\n3 failed$/);
  });

  it('does not take the opposite answer at the desk, or a turn that ends by itself, for a late effect', async (test) => {
    const { win, client } = await openScene(test);
    await win.addHuman('Go');
    await win.setBusy(true);
    await win.configure({ ignoreStop: true });
    const taps = [client.emit('stop')];
    await until(async () => (await win.clicks()).length === 1);
    const cards = {};
    for (const answer of ['reject', 'approve']) {
      cards[answer] = await win.askToRun(answer, { ignoreClicks: true, runMs: 300 });
      taps.push(client.emit(answer, { selectorPath: (await client.request(answer)).handles[answer] }));
    }
    for (const tap of taps) assert.equal((await client.result(tap)).code, 'not_confirmed');

    await win.resolveCard(cards.reject, 'run');
    await win.resolveCard(cards.approve, 'skip');
    assert.notEqual((await endedCall(client, cards.reject)).outcome, 'skipped');
    assert.equal((await endedCall(client, cards.approve)).outcome, undefined);
    await win.addAssistant('Done');
    await win.setBusy(false);
    await client.waitFor(({ agentStatus }) => agentStatus === 'idle');
    const { data } = await client.command('list_activity');
    assert.deepEqual(
      data.events
        .filter(({ kind }) => ['approve', 'reject', 'stop'].includes(kind))
        .map(({ result }) => result),
      ['not_confirmed', 'not_confirmed', 'not_confirmed'],
    );
  });
});
