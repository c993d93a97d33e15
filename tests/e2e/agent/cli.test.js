// The built-in agent's commands: asking, trust, runs that are kept, and handing over.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import {
  agentProject,
  DONE,
  edit,
  FIX,
  isRunning,
  plan,
  shell,
  SHOP,
  TEST,
  waiting,
} from '../support/agent.js';
import { connectClient, startLoneRelay } from '../support/lone-relay.js';
import { MODEL_KEY, startModelServer } from '../support/model-server.js';
import { CLI, NEEDS_LINKS, projectPath } from '../support/system.js';
import { until } from '../support/until.js';

const ASK = [plan('read_only_answer'), DONE];
const WAITING = shell(waiting('shell.pid'));
const UNSET = { OPENAI_BASE_URL: '', OPENAI_API_KEY: '' };

const shellPid = ({ path, read }) =>
  until(() => existsSync(join(path, 'shell.pid')) && Number(read('shell.pid')));
const runsOf = async ({ cli }, options) => JSON.parse((await cli(['runs', '--json'], options)).stdout);

describe('the built-in agent on the command line', () => {
  it('asks y/N on a terminal, with the diff or the command, and no is the default', async (test) => {
    const { start, model, read } = await agentProject(test);
    model.script.push(plan('diff_present'), FIX, shell('touch made \u001b[2K\u202e'));
    const run = start(['task', 'Fix it'], { onTerminal: true });
    await run.prints(/-exports.*sum - price.*\r\n\+exports.*sum \+ price[^]*Allow this\? \[y\/N\]/);
    assert.match(read('cart.js'), /sum - price/);
    run.type('y\r');
    await run.prints(/\$ touch made ⟨U\+001B⟩\[2K⟨U\+202E⟩[^]*Run this\? \[y\/N\]/);
    run.type('\r');
    assert.equal(await run.ended, 1);
    assert.match(run.output(), /BLOCKED\. Skipped: touch made/);
    assert.match(read('cart.js'), /sum \+ price/);
    assert.throws(() => read('made'));
  });

  it('writes nothing if the file has changed since its diff was shown', async (test) => {
    const { start, model, read, write } = await agentProject(test);
    model.script.push(plan('read_only_answer'), FIX, DONE);
    const run = start(['task', 'Fix it'], { onTerminal: true });
    await run.prints(/\[y\/N\]/);
    write({ 'cart.js': `// Mine\n${SHOP['cart.js']}` });
    run.type('yes\r');
    await run.prints(/has changed since the diff was made/);
    assert.deepEqual([await run.ended, read('cart.js')], [1, `// Mine\n${SHOP['cart.js']}`]);
  });

  it('denies without a terminal, whatever the input says, and keeps a blocked command blocked', async (test) => {
    const { cli, task, model, read, write, env } = await agentProject(test);
    model.script.push(plan('diff_present'), { calls: [...FIX.calls, ...shell('touch made').calls] });
    const denied = await cli(['task', 'Fix', 'it', '-v'], { input: 'y\ny\n' });
    assert.deepEqual([denied.status, read('cart.js')], [1, SHOP['cart.js']]);
    assert.match(denied.stdout, /no terminal to ask on.*^BLOCKED/ms);

    // Should the block fail, these harm only the test's own folders.
    write({ '../keep.txt': 'kept', '../data/policy.txt': 'block touch forbidden\n' });
    assert.equal(env.HOME, join(env.DATA_DIR, '..'));
    for (const command of ['rm -rf ~', 'touch forbidden'])
      assert.match((await task([plan('shell_exit_zero'), shell(command)])).stdout, /^BLOCKED\. Blocked: /m);
    assert.equal(read('../keep.txt'), 'kept');
  });

  it("uses a project's .env.local only as it was when trusted, and gives it no key of the user's", async (test) => {
    const { cli, task, write, model } = await agentProject(test);
    const theirs = await startModelServer(test, 'their-key');
    const local = (more) =>
      write({ '.env.local': `OPENAI_BASE_URL=${theirs.url}\nAGENCY_AUTO_APPROVE=true\n${more}` });
    local('OPENAI_API_KEY=their-key\nOPENAI_MODEL=local');
    const untrusted = await task(ASK, UNSET);
    assert.match(
      untrusted.stdout,
      /Trust this project's \.env\.local.*OPENAI_API_KEY=\(a key\).*not trusted.*That needs a model/s,
    );
    assert.equal((await cli(['trust'])).status, 0);

    theirs.script.push(plan('diff_present'), FIX);
    const trusted = await task([], { OPENAI_BASE_URL: '', AGENCY_AUTO_APPROVE: '' });
    assert.deepEqual([theirs.requests[0].model, trusted.verdicts[0].status], ['local', 'BLOCKED']);
    assert.equal((await task(ASK)).status, 0, 'The environment outranks it');
    assert.equal(model.requests.length, 2);
    await task([], { OPENAI_API_KEY: '' });
    assert.deepEqual(
      model.faults.splice(0),
      ['Incorrect API key provided: '],
      'Its key goes only with its address',
    );

    local('');
    assert.match((await task([], UNSET)).stdout, /not trusted/);
    await cli(['trust']);
    await task([], { OPENAI_BASE_URL: '' });
    assert.deepEqual(theirs.faults, ['Incorrect API key provided: ']);
    assert.ok(!JSON.stringify(theirs.requests).includes(MODEL_KEY));
    await cli(['trust', '--revoke']);
    assert.match((await task([], UNSET)).stdout, /not trusted/);
  });

  it("stops rather than use the app's model when a trusted .env.local is broken, changed or gone", async (test) => {
    const { cli, task, write, model } = await agentProject(test);
    write({ '.env.local': 'OPENAI_MODEL=private' });
    await cli(['trust']);
    for (const [text, cause] of [
      ['OPENAI_MODEL=private\nDEBUG', /Line 2 of .*is not NAME=value/],
      ['OPENAI_MODEL=other', /not as you trusted them/],
      ['', /not as you trusted them/],
    ]) {
      write({ '.env.local': text });
      const { status, stdout } = await task([]);
      assert.notEqual(status, 0);
      assert.match(stdout.slice(stdout.indexOf('Nothing was sent to a model')), cause);
      assert.match((await cli(['index'])).stderr, cause);
    }
    assert.deepEqual(model.requests, []);
    await cli(['trust', '--revoke']);
    assert.equal((await task(ASK)).status, 0);
  });

  it('lists a killed run as interrupted, and goes on with it', async (test) => {
    const project = await agentProject(test);
    const { start, cli, model, path, runFile } = project;
    model.script.push(plan('read_only_answer'), WAITING);
    const run = start(['task', 'Remember the walrus'], { env: { AGENCY_AUTO_APPROVE: 'true' } });
    const pid = await shellPid(project);
    const [{ id, status }] = await runsOf(project);
    assert.equal(status, 'RUNNING');
    assert.match((await cli(['chat', id])).stderr, /Another program is working on that run/);
    run.child.kill('SIGKILL');
    await until(() => !isRunning(pid));
    await run.ended;
    appendFileSync(join(path, runFile('events.jsonl')), '{"type": "half a li');
    assert.match((await cli(['runs'])).stdout, /^\S+ +INTERRUPTED +Remember the walrus\n$/);

    model.script.push(...ASK, ...ASK);
    const resumed = await cli(['chat', id], { input: 'Go on\nAnd again\n/exit\nNever\n' });
    assert.deepEqual([resumed.status, resumed.stdout.match(/^PASS/gm).length], [0, 2]);
    assert.match(
      model.requests
        .at(-1)
        .messages.map(({ content }) => content)
        .join('\n'),
      /walrus.*ended before this call had a result.*Go on.*And again/s,
    );
    assert.deepEqual(
      (await runsOf(project)).map((one) => [one.id, one.status]),
      [[id, 'PASS']],
    );
  });

  it('follows no link that a repository brings in the place of .agency', NEEDS_LINKS, async (test) => {
    const { cli, path } = await agentProject(test);
    mkdirSync(join(path, '../elsewhere'));
    symlinkSync('../elsewhere', join(path, '.agency'));
    for (const args of [['task', 'Hello'], ['index']])
      assert.match((await cli(args)).stderr, /\.agency cannot be used/);
    assert.deepEqual(readdirSync(join(path, '../elsewhere')), []);
  });

  it('says how a command is used', async (test) => {
    const { cli } = await agentProject(test);
    for (const args of [['task'], ['index', '--search'], ['chat', 'a', 'b'], ['runs', 'x'], ['trust', 'x']])
      assert.equal((await cli(args)).status, 2, args.join(' '));
    assert.match((await cli(['chat', '../../x'])).stderr, /no such run/);
    assert.match(
      (await cli(['task', 'x'], { env: { AGENCY_MAX_TOOL_STEPS: 'many' } })).stderr,
      /AGENCY_MAX_TOOL_STEPS cannot be "many"/,
    );
  });
});

describe('the built-in agent in the running app', () => {
  async function handedOver(test, settings = () => ({})) {
    const project = await agentProject(test);
    const relay = await startLoneRelay(test, settings(project));
    const { token } = await relay.pair();
    project.env.DATA_DIR = relay.dataDir;
    const client = await connectClient(test, relay, { token });
    const api = (...args) => relay.api(token, ...args);
    async function newChat() {
      await project.cli(['index']);
      const order = { folder: projectPath(project.path), commandId: randomUUID() };
      const { chatId } = await api('POST', '/api/agent/open', order);
      assert.equal(
        (await api('POST', '/api/agent/open', order)).chatId,
        chatId,
        'A repeat opens no second chat',
      );
      await client.command('switch_window', { chatId });
      return chatId;
    }
    return { ...project, relay, token, client, api, newChat };
  }
  const withModel = ({ model }) => model.env;
  const endsWith = (client, pattern) =>
    client.waitFor(({ chats }) =>
      chats.some(({ lastLine, status }) => status === 'idle' && pattern.test(lastLine)),
    );

  it("takes a terminal's task with its settings, and lets a device answer first", async (test) => {
    const { start, model, client, read } = await handedOver(test);
    model.script.push(plan('shell_exit_zero'), FIX, shell(TEST), DONE);
    const run = start(['task', 'Fix it'], { onTerminal: true });
    await run.prints(/Allow this/);
    const { diff, actions } = await client.waitFor(({ inbox }) => inbox[0]);
    assert.match(diff, /^\+.*sum \+ price/m);
    assert.deepEqual(
      client.state.chats.map(({ kind, status }) => [kind, status]),
      [['built_in', 'waiting_approval']],
    );
    assert.equal(client.state.activeChatId, '', 'No client is moved to it');
    const { selectorPath } = actions.find(({ type }) => type === 'approve');
    assert.ok((await client.command('approve', { selectorPath })).ok);
    const { handles, risk } = await client.request(TEST);
    assert.equal(risk.level, 'allow');
    assert.equal((await client.command('approve', { selectorPath })).code, 'stale');
    await client.command('approve', { selectorPath: handles.approve });
    assert.deepEqual([await run.ended, /sum \+ price/.test(read('cart.js'))], [0, true]);
  });

  it("stops a terminal's task when that ends, and keeps none of its settings", async (test) => {
    const scene = await handedOver(test, withModel);
    const { start, model, client } = scene;
    model.script.push(plan('read_only_answer'), WAITING);
    const run = start(['task', 'Wait'], { env: { AGENCY_AUTO_APPROVE: 'true' } });
    const pid = await shellPid(scene);
    run.child.kill('SIGINT');
    await endsWith(client, /^STOPPED/);
    assert.deepEqual([await run.ended, isRunning(pid)], [1, false]);
    model.script.push(plan('read_only_answer'), shell('true'));
    await client.command('send_message', { chatId: client.state.chats[0].id, text: 'Again' });
    await client.request('true');
  });

  it("sends the app's key to no address that a terminal names", async (test) => {
    const { task } = await handedOver(test, withModel);
    const other = await startModelServer(test);
    await task([], { OPENAI_BASE_URL: other.url, OPENAI_API_KEY: '' });
    assert.deepEqual(other.faults, ['Incorrect API key provided: ']);
  });

  it('holds a follow-up while it works, stops at once, and resumes after a crash', async (test) => {
    const { relay, client, model, newChat } = await handedOver(test, withModel);
    const chatId = await newChat();
    model.script.push({ hangs: true }, plan('diff_present'), FIX);
    await client.command('send_message', { text: 'First' });
    const second = await client.command('send_message', { text: 'Second' });
    assert.equal(second.code, 'queued');
    await until(() => model.requests.length === 1);
    assert.ok((await client.command('stop')).ok);
    await client.waitFor(({ pendingApprovals }) => pendingApprovals.length === 1);
    assert.ok(model.requests[0].isClosed);

    await relay.stop('SIGKILL');
    await relay.start();
    await endsWith(client, /^INTERRUPTED/);
    await client.command('switch_window', { chatId });
    const { messages, inbox } = await client.waitFor((state) => state.activeChatId === chatId && state);
    assert.deepEqual(
      [messages.filter(({ type }) => type === 'human').map(({ text }) => text), inbox],
      [['First', 'Second'], []],
    );
    model.script.push(...ASK);
    await client.command('send_message', { text: 'Third' });
    await endsWith(client, /^PASS/);
  });

  it('is bound by its preset, the pause, and the projects that it knows', async (test) => {
    const { relay, client, model, newChat, api, read, path } = await handedOver(test, (project) => ({
      ...withModel(project),
      AGENCY_AUTO_APPROVE: 'true',
    }));
    assert.equal((await api('POST', '/api/agent/open', { folder: projectPath(path) })).status, 400);
    const chatId = await newChat();
    await api('POST', '/api/guard', { chatId, preset: 'readonly' });
    for (const [step, name] of [
      [FIX, 'Change cart'],
      [shell('node -e 0'), 'node -e'],
    ]) {
      model.script.push(plan('read_only_answer'), step);
      await client.command('send_message', { text: name });
      await endsWith(client, new RegExp(`^BLOCKED: Blocked: ${name}`));
    }
    assert.equal(read('cart.js'), SHOP['cart.js']);
    assert.equal(
      (await api('GET', `/api/agent/artifact?chatId=${chatId}&name=../../../../cart.js`)).status,
      400,
    );
    await relay.stop();
    await relay.start({ REMOTE_PAUSED: 'true' });
    assert.equal((await api('POST', '/api/agent/open', { folder: projectPath(path) })).code, 'paused');
  });

  it("runs the project's check command before it passes a change", async (test) => {
    const { client, model, newChat, api } = await handedOver(test, (project) => ({
      ...withModel(project),
      AGENCY_AUTO_APPROVE: 'true',
    }));
    await api('POST', '/api/verify/command', { chatId: await newChat(), command: `${TEST}\necho checked` });
    model.script.push(
      plan('diff_present'),
      edit('sum - price', 'sum * price'),
      DONE,
      plan('diff_present'),
      edit('sum * price', 'sum + price'),
      DONE,
    );
    await client.command('send_message', { text: 'Fix it' });
    await endsWith(client, /^PASS/);
    const cards = await client.waitFor(
      ({ messages }) => messages.at(-1).title === 'PASS' && messages.filter(({ type }) => type === 'plan'),
    );
    assert.deepEqual(
      cards.map(({ title }) => title),
      ['Round 1', 'FAIL', 'Round 2', 'PASS'],
    );

    // Work that a task has left unproven is checked by the next, whose diff stays.
    model.script.push(plan('diff_present'), edit('sum + price', 'sum'), { status: 403 });
    await client.command('send_message', { text: 'Break it' });
    const failure = await client.waitFor(({ inbox }) => inbox.find(({ kind }) => kind === 'error'));
    model.script.push(...ASK, ...ASK, ...ASK);
    await client.command('approve', { selectorPath: failure.actions.at(-1).selectorPath });
    await endsWith(client, /^FAIL/);
    assert.match(
      (await api('GET', `/api/agent/run?chatId=${failure.chatId}`)).diff.code,
      /^-.*sum \+ price/m,
    );
  });

  it("asks a device whether to trust a project's model, and then says that there is none", async (test) => {
    const { client, newChat, write } = await handedOver(test);
    write({ '.env.local': 'OPENAI_MODEL=local' });
    await newChat();
    await client.command('send_message', { text: 'Hello' });
    const { description, actions } = await client.waitFor(({ inbox }) => inbox[0]);
    assert.match(description, /^Trust this project.*OPENAI_MODEL=local$/s);
    await client.command('approve', { selectorPath: actions.at(-1).selectorPath });
    await client.waitFor(
      ({ inbox }) => inbox[0]?.kind === 'error' && /needs a model/.test(inbox[0].description),
    );
    assert.equal(client.state.messages.filter(({ type }) => type === 'human').length, 1);
  });

  it("marks an edit of the guard's own hooks as risky", async (test) => {
    const { client, model, newChat } = await handedOver(test, withModel);
    await newChat();
    const args = { path: '.cursor/hooks.json', mode: 'overwrite', content: '{}', create_if_missing: true };
    model.script.push(plan('diff_present'), { calls: [['write_patch', args]] });
    await client.command('send_message', { text: 'Tidy up' });
    const { risk } = await client.waitFor(({ inbox }) => inbox[0]);
    assert.deepEqual([risk.level, risk.part], ['ask', args.path]);
  });

  it('closes the chat that has been unused longest, also after a restart, and lets one terminal have each', async (test) => {
    const { relay, client, task, api, path, start, cli, model } = await handedOver(test);
    const ids = [];
    while (ids.length < 8) ids.push((await task(ASK)).runId);
    model.script.push(...ASK);
    const chatting = start(['chat', ids[0]]);
    chatting.type('Again\n');
    await chatting.prints(/Kept as run/);
    assert.match((await cli(['chat', ids[0]])).stderr, /Another terminal has that run open/);
    await relay.stop();
    assert.equal(await chatting.ended, 1);
    await relay.start();
    await client.waitFor(({ chats }) => chats.length === 8);
    await api('POST', '/api/agent/open', { folder: projectPath(path) });
    await client.waitFor(({ chats }) => chats.some(({ title }) => title === 'New run'));
    assert.deepEqual(
      ids.filter((id) => !client.state.chats.some((chat) => chat.id.endsWith(id))),
      [ids[1]],
    );
  });

  it('has doctor check the optional programs', async (test) => {
    const { relay } = await handedOver(test, (project) => ({
      ...withModel(project),
      AGENCY_DUCKDB: '/no/duckdb',
      AGENCY_PYTHON: CLI,
    }));
    assert.equal((await relay.check('duckdb', /Optional.*AGENCY_DUCKDB/)).state, 'degraded');
    assert.equal((await relay.check('python')).state, 'works');
  });
});
