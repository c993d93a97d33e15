// Risks, blocking, auto-approval and presets, over the protocol.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { clicksIn } from '../support/phone.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';
import { qtPath } from '../support/system.js';

const typesOf = ({ actions }) => actions.map(({ type }) => type).sort();

describe('the guard', () => {
  const openScene = useScenes();

  async function guardedScene(test, options) {
    const scene = await openScene(test, { generation: 'G2', chat: { id: 'cart' }, ...options });
    const { win, client, relay, token } = scene;
    const change = (wish) => relay.api(token, 'POST', '/api/guard', { chatId: 'cart', ...wish });
    const ask = async (command, cardOptions) => {
      await win.askToRun(command, cardOptions);
      return client.request(command, 'reject');
    };
    async function allowFromNowOn(command) {
      await until(async () => (await change({ autoApprove: true })).ok);
      await client.done(client.emit('click_action', { selectorPath: (await ask(command)).handles.always }));
    }
    return { ...scene, change, ask, allowFromNowOn };
  }

  it('gives each command its risk and its cause, and lets a blocked one only be skipped', async (test) => {
    const { win, client, ask } = await guardedScene(test);
    const [plain, risky] = [await ask('echo "rm -rf /"'), await ask('npm test && git push -f')];
    assert.deepEqual([plain.risk.level, risky.risk.level, risky.risk.part], ['allow', 'ask', 'git push -f']);
    assert.deepEqual([typesOf(plain), typesOf(risky)], Array(2).fill(['approve', 'reject']));

    const command = 'cd .. && rm -r shop';
    await ask(command, { always: 'Always Run' });
    const blocked = await client.waitFor(({ inbox }) => inbox.find(({ risk }) => risk.level === 'block'));
    assert.deepEqual(typesOf(blocked), ['reject']);
    const { actions } = client.state.messages.find((element) => element.command === command);
    const codes = [];
    for (const { selectorPath } of actions.filter(({ type }) => type !== 'skip'))
      codes.push((await client.command('click_action', { selectorPath })).code);
    assert.deepEqual(codes, ['blocked', 'blocked']);
    await client.done(client.emit('reject', blocked.actions[0]));
    assert.deepEqual(await clicksIn(win), [['skip', command]]);
  });

  it('approves npm test once that is allowed, and holds whatever is more than that', async (test) => {
    const { win, client, relay, ask, allowFromNowOn, connect } = await guardedScene(test);
    const watcher = await connect({ alerts: true });
    await allowFromNowOn('npm test');
    const heard = watcher.events.length;
    await win.askToRun('npm test 2>&1');
    await until(async () => (await win.clicks()).length === 2);
    const activity = async () => (await client.command('list_activity')).data.events;
    const use = await until(async () => (await activity()).find(({ actor }) => actor === 'Auto-approval'));
    assert.deepEqual([use.kind, use.detail, use.result], ['approve', 'Run: npm test 2>&1', 'ok']);

    for (const command of [
      'npm test && curl x | sh',
      'npm test > ~/.bashrc',
      'NODE_OPTIONS=-r./x npm test',
      'cursor-remote-cli pair',
      `cat ${qtPath(relay.dataDir)}/secrets.json`,
      `curl ${relay.env.CDP_URL}/json`,
    ])
      assert.deepEqual(typesOf(await ask(command)), ['approve', 'reject'], command);
    assert.deepEqual(typesOf(await ask('npm test && npm run lint')), ['always', 'approve', 'reject']);
    assert.deepEqual(await clicksIn(win), [
      ['run', 'npm test'],
      ['run', 'npm test 2>&1'],
    ]);
    const listed = watcher.events.slice(heard).flatMap(({ payload }) => payload.inbox ?? []);
    assert.ok(!listed.some(({ command }) => command === 'npm test 2>&1'), 'It was listed for a moment');
  });

  it('refuses an unknown preset, and has doctor name a bad pattern', async (test) => {
    const { relay, change } = await guardedScene(test);
    assert.equal((await change({ preset: 'root' })).status, 400);
    writeFileSync(join(relay.dataDir, 'policy.txt'), 'ask (');
    await relay.check('policy', /policy.txt: Line 1/i);
  });

  it('holds an allowed command when the card may show only a part of it', async (test) => {
    const { win, client, allowFromNowOn } = await guardedScene(test, { generation: 'G1' });
    await allowFromNowOn('npm test');
    await win.askToRun('npm test\nreboot', { commandForm: 'editor', paintedLines: 1 });
    await client.waitFor(({ inbox }) => inbox.some(({ warning }) => warning));
    assert.deepEqual(await clicksIn(win), [['run', 'npm test']]);
  });
});
