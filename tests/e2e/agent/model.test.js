// The model client, through the real binary's rewriting.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import OpenAI from 'openai';
import { MODEL_KEY, startModelServer } from '../support/model-server.js';
import { freePort } from '../support/ports.js';
import { Relay } from '../support/relay.js';
import { until } from '../support/until.js';

const TEXT = 'Fix src/cart.js für die Kasse 🛒';

async function start(test, env) {
  const model = await startModelServer(test);
  const relay = new Relay({ CDP_URL: `http://127.0.0.1:${await freePort()}`, ...model.env, ...env });
  test.after(() => relay.dispose());
  await relay.start();
  const { token } = await relay.pair();
  const rewriting = (method, body) => relay.api(token, method, '/api/dictation/rewrite', body);
  function rewrite(...steps) {
    model.requests.length = 0;
    model.script.splice(0, Infinity, ...steps);
    return rewriting('POST', { text: 'so um fix src/cart.js please' });
  }
  return { relay, rewrite, requests: model.requests, cancel: () => rewriting('DELETE') };
}

describe('the model client', () => {
  it('has a stand-in that the official client understands', async (test) => {
    const { url, script } = await startModelServer(test);
    const { completions } = new OpenAI({ baseURL: url, apiKey: MODEL_KEY, maxRetries: 0 }).chat;
    const question = { model: 'small', messages: [{ role: 'user', content: 'Hello' }] };
    script.push({ text: TEXT }, { text: TEXT }, { status: 429 });
    const streamed = await completions
      .stream({ ...question, stream_options: { include_usage: true } })
      .finalChatCompletion();
    for (const { choices, usage } of [streamed, await completions.create(question)])
      assert.deepEqual([choices[0].message.content, usage.total_tokens], [TEXT, 37]);
    await assert.rejects(completions.create(question), OpenAI.RateLimitError);
  });

  it('asks the cheap tier, and keeps the words if the model changes a path', async (test) => {
    const { rewrite, requests } = await start(test, { OPENAI_ROUTING_MODEL: 'small' });
    assert.equal((await rewrite({ text: TEXT })).text, TEXT);
    assert.match(
      (await rewrite({ text: 'Fix src/basket.js' })).error,
      /changed src\/cart.js, so your words were kept/,
    );
    assert.deepEqual(
      requests.map(({ model }) => model),
      ['small'],
    );
  });

  it('hangs up when it is cancelled', async (test) => {
    const { rewrite, requests, cancel } = await start(test);
    const rewriting = rewrite({ hangs: true });
    await until(() => requests.length === 1);
    await cancel();
    assert.equal((await rewriting).code, 'discarded');
    await until(() => requests[0].isClosed);
  });

  for (const [env, words] of [
    [{ OPENAI_API_KEY: 'sk-wrong-key' }, /401 \(Incorrect API key provided: \.\.\.\). Check the key/],
    [{ OPENAI_API_KEY: 'sk-a\r\nX: b' }, /characters that no key has/],
    [{ OPENAI_BASE_URL: 'not an address' }, /OPENAI_BASE_URL is not a web address/],
    [{ OPENAI_BASE_URL: '', OPENAI_API_KEY: '' }, /needs a model/],
  ]) {
    it(`starts, and says what is wrong, with ${JSON.stringify(env)}`, async (test) => {
      const { relay, rewrite } = await start(test, env);
      assert.match((await rewrite()).error, words);
      assert.doesNotMatch(relay.output, /sk-/);
    });
  }
});
