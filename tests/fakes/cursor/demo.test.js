// The demo, around the real program.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Client } from '../../e2e/support/client.js';
import { Relay } from '../../e2e/support/relay.js';
import { CLI } from '../../e2e/support/system.js';

const DEMO = [process.execPath, fileURLToPath(new URL('demo.js', import.meta.url)), '--'];

const runToEnd = (program, env) =>
  once(
    spawn(DEMO[0], [...DEMO.slice(1), ...program], { stdio: 'ignore', env: { ...process.env, ...env } }),
    'exit',
  );

it("shows a held command, an edit, a prompt and steering, and leaves the user's home alone", async (test) => {
  const relay = new Relay({ CURSOR_REMOTE_CLI: CLI });
  relay.env.XDG_CONFIG_HOME = join(relay.folder, 'config');
  let client = null;
  test.after(() => {
    client?.close();
    return relay.dispose();
  });
  await relay.start({}, DEMO);
  client = await Client.connect(relay.url, { token: (await relay.pair()).token });
  const says = (pattern) => client.waitFor(({ messages }) => messages.some(({ text }) => pattern.test(text)));
  const open = async (wanted) => {
    const { id } = await client.waitFor(({ chats }) => chats.find(({ title }) => title === wanted));
    await client.command('switch_window', { chatId: id });
    return id;
  };

  // A second one must not take the first one's home.
  assert.deepEqual(await runToEnd([CLI, 'serve'], relay.env), [1, null]);

  await open('Fix the cart total');
  const { handles } = await client.request('git push --force origin fix-total');
  await client.done(client.emit('approve', { selectorPath: handles.approve }));
  await says(/^Pushed/);
  assert.ok(client.state.messages.some(({ action, additions }) => action === 'Edit' && additions === 2));

  await client.done(
    client.emit('send_message', { chatId: await open('List the endpoints'), text: 'Add one' }),
  );
  await says(/Your prompt arrived:\s+Add one/);

  client.emit('send_message', { chatId: await open('Check the links'), text: 'Enough' });
  const selectorPath = await client.waitFor(({ outbox }) => outbox[0]?.steerHandle);
  await client.command('click_action', { selectorPath });
  await says(/You steered me.*Enough/s);

  for (const name of ['.cursor', '.config', 'config']) assert.ok(!existsSync(join(relay.folder, name)), name);
  assert.equal(await relay.stop('SIGTERM'), 0);
});

it("passes on the program's exit code, and keeps an AWAY that is given", async (test) => {
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'demo-'));
  test.after(() => rmSync(DATA_DIR, { recursive: true }));
  const program = ['sh', '-c', 'test "$AWAY" = on && exit 7 || exit 8'];
  assert.deepEqual(await runToEnd(program, { DATA_DIR, AWAY: undefined }), [7, null]);
  assert.deepEqual(await runToEnd(program, { DATA_DIR, AWAY: 'off' }), [8, null]);
});
