import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const payloads = (client, name) =>
  client.events.filter((event) => event.name === name).map(({ payload }) => payload);
const lastText = ({ messages }) => messages.at(-1)?.text;

describe('state updates', () => {
  const openScene = useScenes();

  it('sends a plain client whole fields, and only those that changed', async (test) => {
    const { win, client } = await openScene(test);
    await win.addHuman('Count');
    const answer = await win.addAssistant('One');
    await client.waitFor((state) => lastText(state) === 'One');
    await win.appendText(answer, ', two');
    await client.waitFor((state) => lastText(state) === 'One, two');

    const patch = payloads(client, 'state:patch').at(-1);
    assert.deepEqual(Object.keys(patch), ['messages']);
    assert.deepEqual(
      patch.messages.map(({ text }) => text),
      ['Count', 'One, two'],
    );
    assert.deepEqual(payloads(client, 'state:delta'), []);
  });

  it('paces a plain client by DEBOUNCE_MS, but never holds back a new request', async (test) => {
    const scene = await openScene(test, { env: { DEBOUNCE_MS: '60000' }, auth: { deltas: true } });
    const { win, client: unpaced, connect } = scene;
    const answer = await win.addAssistant('One');
    await unpaced.waitFor((state) => lastText(state) === 'One');
    const paced = await connect();
    await win.appendText(answer, ', two');
    await paced.waitFor((state) => lastText(state) === 'One, two');

    await win.appendText(answer, ', three');
    await unpaced.waitFor((state) => lastText(state) === 'One, two, three');
    // A patch that had been sent would arrive before this result.
    await paced.command('make_coffee');
    assert.equal(lastText(paced.state), 'One, two');

    await win.askToRun('npm test');
    await paced.request('npm test');
    assert.equal(paced.state.messages[0].text, 'One, two, three');
    await win.askToRun('npm run lint');
    await paced.request('npm run lint');
  });

  it('gives a deltas client the newest 100 messages, and adds to them', async (test) => {
    const rows = Array.from({ length: 130 }, (_, at) => ({ kind: 'human', text: `Row ${at}` }));
    const { win, client, connect } = await openScene(test, {
      generation: 'G2',
      prepare: (window) => window.addRows(rows),
    });
    await client.waitFor(({ messages }) => messages.length === 130);
    const paged = await connect({ deltas: true });
    assert.deepEqual([client.state.olderMessages, paged.state.olderMessages], [0, 30]);
    assert.deepEqual(paged.state.messages, client.state.messages.slice(30));

    await win.addAssistant('One more');
    for (const one of [client, paged]) await one.waitFor((state) => lastText(state) === 'One more');
    assert.deepEqual(paged.state.messages, client.state.messages.slice(30));

    const small = await connect({ deltas: true, pageSize: 15 });
    assert.deepEqual(small.state.messages, client.state.messages.slice(-15));
    assert.equal((await small.command('load_older')).ok, true);
    assert.equal(small.state.messages.length, 65);
    assert.equal((await small.command('ping')).ok, true);
  });

  for (const generation of ['G1', 'G4']) {
    it(`${generation}: state rebuilt from deltas equals a plain client's`, async (test) => {
      const { win, client: plain, connect } = await openScene(test, { generation });
      const rebuilt = await connect({ deltas: true });
      const agree = async (probe) => {
        await plain.waitFor(probe);
        await until(
          () => isDeepStrictEqual(rebuilt.state, plain.state),
          () => assert.deepEqual(rebuilt.state, plain.state),
        );
      };
      const holds = (text) => (state) => JSON.stringify(state.messages).includes(text);

      const question = await win.addHuman('Go', { mentions: ['cart.js'] });
      await win.setBusy(true);
      const answer = await win.addAssistant('Start');
      for (const [step, chunk] of [
        ' 😀',
        ' 😁 日本語 a < b && "c" &amp;',
        ' **bo',
        'ld**\n\n- one\n- two',
        '\n\n```js\nconst a = "😀";',
        '\nif (a < b) return;',
        '\n```\n\nAfter',
        '\n\n```sh\nls',
      ].entries()) {
        await win.appendText(answer, `${chunk} step${step}`);
        await agree(holds(`step${step}`));
      }
      const callId = await win.askToRun('echo 😀');
      await agree(holds('echo 😀'));
      await win.updateCard(callId, { command: 'echo 😁' });
      await agree(holds('echo 😁'));
      const tool = await win.addTool({ action: 'Read', details: 'cart.js', status: 'loading' });
      await win.resolveCard(callId, 'skip');
      await agree(({ inbox, messages }) => inbox.length === 0 && messages.length === 4);

      const burst = await win.addAssistant('Burst');
      await Promise.all(Array.from({ length: 40 }, (_, at) => win.appendText(burst, ` 🛒${at}`)));
      await agree(holds('🛒39'));
      for (const id of [tool, answer]) await win.removeRow(id);
      await win.setBusy(false);
      await agree(({ messages, agentStatus }) => messages.length === 3 && agentStatus === 'idle');
      assert.equal(rebuilt.state.messages[0].id, question);

      const other = await win.addChat({ title: 'Other' });
      await win.switchChat(other);
      await win.addHuman('Elsewhere');
      await agree((state) => state.activeChatId === other && lastText(state) === 'Elsewhere');
      assert.deepEqual([payloads(rebuilt, 'state:full').length, payloads(rebuilt, 'state:patch')], [1, []]);
    });
  }

  for (const [kind, start] of [
    ['prose', 'A long paragraph. '.repeat(300).trim()],
    ['code', `Look:\n\n\`\`\`js\n${'const a = 1;\n'.repeat(300)}//`],
  ]) {
    it(`streams ${kind} for under 150 bytes plus its text`, async (test) => {
      const { win, client } = await openScene(test, { auth: { deltas: true } });
      await win.setBusy(true);
      const answer = await win.addAssistant(`${start} first`);
      const shown = (text) => client.waitFor(({ messages }) => JSON.stringify(messages).includes(text));
      await shown('first');
      let bytes;
      client.socket.io.engine.on('message', (packet) => (bytes += Buffer.byteLength(`4${packet}`)));
      for (const chunk of [' second', ' 🛒 日本語', ' and a longer piece'.repeat(20)]) {
        bytes = 0;
        await win.appendText(answer, chunk);
        await shown(chunk);
        assert.ok(bytes > 0 && bytes < 150 + Buffer.byteLength(chunk), `${bytes} bytes for "${chunk}"`);
      }
    });
  }
});
