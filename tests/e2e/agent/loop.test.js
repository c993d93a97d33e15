// The built-in agent's loop and verdicts, through the real binary working alone.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import OpenAI from 'openai';
import { agentProject, call, DONE, edit, FIX, plan, shell, TEST } from '../support/agent.js';
import { MODEL_KEY, startModelServer } from '../support/model-server.js';
import { inShell } from '../support/system.js';

const ROUNDS = { AGENCY_MAX_EXECUTION_ROUNDS: '3' };
const statuses = ({ verdicts }) => verdicts.map(({ status }) => status);
const lastText = ({ messages }) => messages.at(-1).content;

describe('the stand-in for the model', () => {
  it('makes parallel calls and embeddings that the official client understands, and is strict', async (test) => {
    const { url, script, meanings } = await startModelServer(test);
    const client = new OpenAI({ baseURL: url, apiKey: MODEL_KEY, maxRetries: 0 });
    const { completions } = client.chat;
    const messages = [{ role: 'user', content: 'Hello' }];
    const tools = [{ type: 'function', function: { name: 'read', parameters: { type: 'object' } } }];
    const step = {
      text: 'Look.',
      calls: [
        ['read', { path: 'ü🛒' }, 'a'],
        ['read', '{"path": ', 'b'],
      ],
    };
    script.push(step, step, { text: 'Half of', isCut: true });
    const streamed = await completions.stream({ model: 'm', messages, tools }).finalChatCompletion();
    for (const { choices } of [streamed, await completions.create({ model: 'm', messages, tools })]) {
      assert.equal(choices[0].finish_reason, 'tool_calls');
      assert.deepEqual(
        choices[0].message.tool_calls.map((one) => [one.id, one.function.arguments]),
        [
          ['a', '{"path":"ü🛒"}'],
          ['b', '{"path": '],
        ],
      );
    }
    await assert.rejects(completions.stream({ model: 'm', messages }).finalChatCompletion(), /finish_reason/);

    const asked = {
      role: 'assistant',
      content: '',
      tool_calls: streamed.choices[0].message.tool_calls.slice(0, 1),
    };
    const answer = { role: 'tool', tool_call_id: 'a', content: 'Text' };
    for (const parted of [[asked], [answer], [asked, ...messages, answer]])
      await assert.rejects(completions.create({ model: 'm', messages: parted }), OpenAI.BadRequestError);
    meanings.push(/cat/, /dog/);
    const { data } = await client.embeddings.create({ model: 'e', input: ['dog'] });
    assert.deepEqual([...data[0].embedding], [0, 1]);
  });
});

describe("the built-in agent's loop", () => {
  it('retrieves, plans, fails a round, replans with the verdict, and passes', async (test) => {
    const { task, read, model } = await agentProject(test);
    const checks = plan('diff_present', { type: 'shell_exit_zero', command: TEST });
    const run = await task(
      [
        checks,
        edit('sum - price', 'sum * price'),
        shell(TEST),
        { text: 'All tests pass.' },
        checks,
        edit('sum * price', 'sum + price'),
        shell(TEST),
        DONE,
      ],
      ROUNDS,
      'Fix the cart total',
    );
    assert.deepEqual([run.status, statuses(run)], [0, ['FAIL', 'PASS']]);
    assert.match(lastText(model.requests[0]), /cart\.js:1-1 .*\n1: exports\.cartTotal/);
    assert.match(
      lastText(model.requests[4]),
      /last round's verdict:\nFAIL.*Run node cart\.test\.js: Exit code 3/s,
    );
    assert.match(
      run.stdout,
      /met: Run node cart\.test\.js: exit code 0\n.*^\+exports.*sum \+ price.*^PASS\./ms,
    );
    const kept = (name) => read(`.agency/sessions/${run.runId}/${name}`);
    assert.match(kept('plan.md'), /Look, then act/);
    assert.match(kept('diff.patch'), /^-.*sum - price.*\n\+.*sum \+ price/m);
    assert.equal(model.requests[1].tools.length, 14);
    assert.match(
      model.requests[1].messages[0].content,
      inShell(/run_shell takes bash/, /run_shell takes PowerShell 7/),
    );
  });

  it('passes after a mistake that is made good, and not with one that stands or without an answer', async (test) => {
    const { task } = await agentProject(test);
    const asking = plan('read_only_answer');
    const wrong = edit('no such text', '');
    assert.match(
      (await task([asking, wrong, DONE])).verdicts[0].summary,
      /not made good: That text is not in cart\.js/,
    );
    const looking = call('list_files', {});
    assert.match(
      (await task([asking, looking, looking], { AGENCY_MAX_TOOL_STEPS: '2' })).verdicts[0].summary,
      /ran out of steps/,
    );
    assert.equal((await task([asking, shell('nod cart.test.js'), DONE])).status, 1);
    const mended = await task([asking, wrong, FIX, shell('nod cart.test.js'), shell(TEST), DONE]);
    assert.match(mended.stdout, /^PASS.*only something rewritten has passed since: Run nod cart/m);
  });

  it('gets through bad JSON, an unknown tool, repeated ids, a 429, a cut stream and a refused temperature', async (test) => {
    const { task, model } = await agentProject(test);
    const run = await task([
      { status: 429, headers: { 'Retry-After': '1' } },
      plan('read_only_answer'),
      {
        calls: [
          ['read_file', '{"path": "cart', 'a'],
          ['no such tool', {}, 'a'],
          ['read_file', { path: 7 }, ''],
          ['read_file', { path: 'cart.js' }, 'b'],
        ],
      },
      { text: 'Half an ans', calls: [['run_shell', { command: 'touch cut' }]], isCut: true },
      { status: 400, message: "Unsupported value: 'temperature'" },
      { text: 'It subtracts.' },
    ]);
    assert.equal(run.status, 0);
    assert.deepEqual(
      run.results.map((text) => text.slice(0, 30)),
      [
        'Error: The arguments are not a',
        'Error: There is no such tool. ',
        'Error: "path" must be a string',
        'cart.js, lines: 1\n1: exports.c',
      ],
    );
    assert.match(run.stdout, /Half an ans\n\[The answer was cut off.*\nIt subtracts\./);
    assert.deepEqual(
      model.requests.slice(-3).map(({ stream, temperature }) => [stream, temperature]),
      [
        [true, 0.1],
        [false, 0.1],
        [false, undefined],
      ],
    );
  });

  it('says what is wrong with the model or the backend, and does nothing', async (test) => {
    const { task, model } = await agentProject(test);
    const ends = async (settings, pattern) => {
      const { status, stdout } = await task([{ status: 403 }], settings);
      assert.deepEqual([status, pattern.test(stdout)], [1, true], stdout);
    };
    await ends({ OPENAI_BASE_URL: '', OPENAI_API_KEY: '' }, /ERROR\. That needs a model/);
    await ends({ AGENCY_DEFAULT_BACKEND: 'e2b' }, /ERROR\. E2B is not available/);
    await ends({ AGENCY_CONTEXT_RESERVE_TOKENS: '12000' }, /leaves nothing of AGENCY_CONTEXT_TOKEN_BUDGET/);
    assert.equal(model.requests.length, 0);
    await ends({}, /ERROR\. 127\.0\.0\.1 answered 403.*Check the key/);
    const remote = { text: plan('read_only_answer').text.replace('{', '{"preferredBackend":"e2b",') };
    assert.match((await task([remote, DONE])).stdout, /asks for E2B, which is not available/);
  });
});
