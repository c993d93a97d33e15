// Cursor's updates: unknown markup, the user's own selectors, and doctor.
import assert from 'node:assert/strict';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const SIX = ['One', 'Two', 'Three', 'Four', 'Five', 'Six'];
const addSix = (win) => win.addRows(SIX.map((text, at) => ({ kind: at % 2 ? 'assistant' : 'human', text })));
const texts = (state) => state.messages.map((message) => message.text);
const capability = (state, name) => state.capabilities.find((one) => one.name === name)?.state;
const doctor = async (relay) =>
  Object.fromEntries(
    JSON.parse((await relay.cli('doctor', '--json')).stdout).map((check) => [check.name, check]),
  );

describe('resilience', () => {
  const openScene = useScenes();

  for (const [markup, generation, dropped] of [
    ['a flat index', 'G2', []],
    ['virtual rows', 'G3', []],
    ['an index on human rows only', 'G3', ['data-index', 'data-pair-index']],
  ]) {
    it(`reads the same six messages with ${markup}`, async (test) => {
      const prepare = async (win) => {
        await addSix(win);
        await win.evaluate((names) => {
          for (const name of names)
            document.querySelectorAll(`[${name}]`).forEach((row) => row.removeAttribute(name));
        }, dropped);
      };
      const { client } = await openScene(test, { generation, prepare });
      await client.waitFor((state) => state.agentStatus === 'idle');
      assert.deepEqual(texts(client.state), SIX);
    });
  }

  it('falls back to plain text and a picture in unknown markup, and doctor says what is wrong', async (test) => {
    const prepare = async (win) => {
      await addSix(win);
      await win.askToRun('make');
      await win.configure({ unknownMarkup: true });
    };
    const { win, client, relay } = await openScene(test, { prepare });
    const { health, agentStatus, messages, inbox } = client.state;
    assert.deepEqual(
      [health.state, agentStatus, inbox, messages.length, messages[0].origin],
      ['unreadable', 'unknown', [], 1, 'guess'],
    );
    assert.match(health.detail, /cannot read this Cursor version/);
    assert.match(messages[0].text, /One.*Two.*Six.*make/s);
    assert.deepEqual(
      ['read', 'approve', 'type'].map((name) => capability(client.state, name)),
      ['unavailable', 'unavailable', 'works'],
    );
    assert.equal((await client.command('screenshot')).data.mimeType, 'image/jpeg');

    const { status, stdout } = await relay.cli('doctor');
    assert.equal(status, 1);
    assert.match(stdout, /unavailable +read: shop: .*\n +.*discover --capture/);
    await win.configure({ unknownMarkup: false });
    await client.request('make');
    assert.equal((await relay.cli('doctor')).status, 0);
    await relay.stop();
    assert.equal((await doctor(relay)).relay.state, 'unavailable');
  });

  it('is not idle beside a card whose buttons have labels that we do not know', async (test) => {
    const { win, client, relay } = await openScene(test, { generation: 'G1' });
    writeFileSync(join(relay.dataDir, 'selectors.json'), '{"label.approve": "Go", "label.reject": "No"}');
    await until(() => relay.output.includes('selectors have changed'));
    await win.askToRun('make');
    const request = await client.waitFor(({ inbox }) => inbox[0]);
    assert.deepEqual(
      [request.actions, client.state.agentStatus, capability(client.state, 'approve')],
      [[], 'waiting_approval', 'degraded'],
    );
  });

  it('closes a menu that it opened but cannot read, and says so', async (test) => {
    const { win, client, relay } = await openScene(test);
    writeFileSync(
      join(relay.dataDir, 'selectors.json'),
      '{"menu.any": ".nothing", "mode.trigger": ".nothing"}',
    );
    await client.waitFor((state) => capability(state, 'mode') === 'unavailable');
    assert.equal((await client.command('list_models')).code, 'unavailable');
    await until(async () => (await win.selection()).openMenus === 0);
    await client.waitFor((state) => capability(state, 'model') === 'unavailable');
  });

  it("reloads the user's selectors on save, and keeps the last good set when they break", async (test) => {
    const { win, client, relay } = await openScene(test);
    const path = join(relay.dataDir, 'selectors.json');
    const save = (text) => {
      writeFileSync(`${path}.new`, text);
      renameSync(`${path}.new`, path);
    };
    const problem = (pattern) => until(async () => pattern.test((await doctor(relay)).selectors.fix));
    const isInForce = async (text) => {
      await win.addAssistant(text);
      await client.waitFor((state) => texts(state).at(-1) === text && state.health.state === 'ok');
      assert.equal(capability(client.state, 'mode'), 'unavailable');
    };

    save('\ufeff{\r\n  "mode.trigger": ".nothing"\r\n}');
    await client.waitFor((state) => capability(state, 'mode') === 'unavailable');
    for (const [text, pattern] of [
      ['{\n\n  "mode.trigger": ,\n}', /line 3/],
      ['{\n  "mode.triger": ".a"\n}', /"mode.triger" on line 2/],
      ['{\n  "label.view": "See",\n\n  "row.any": "div["\n}', /"row.any" on line 4.*not a valid selector/],
    ]) {
      save(text);
      await problem(pattern);
      await isInForce(String(pattern.source.length));
    }
    save('{}');
    await client.waitFor((state) => capability(state, 'mode') === 'works');
    assert.equal((await doctor(relay)).selectors.state, 'works');
  });
});
