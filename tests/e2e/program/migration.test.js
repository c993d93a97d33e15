// The current program, on what a released version left on disk.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launchCursor } from '../../fakes/cursor/index.js';
import { callHook, shellPayload } from '../support/hook.js';
import { connectClient, newLoneRelay } from '../support/lone-relay.js';
import { projectPath, qtPath } from '../support/system.js';
import { until } from '../support/until.js';

const FIXTURE = fileURLToPath(new URL('../released/e8b0f76', import.meta.url));
const MADE_IN = '/tmp/released-fixture';
const read = (name) => readFileSync(join(FIXTURE, name), 'utf8');
const token = read('device-token.txt');

// Any start changes these: a chat that is opened again becomes the newest, and an old prompt is held.
const LIVE_COLUMNS = ['agent_chats.sequence', 'prompts.state', 'prompts.reason'];

const query = (database, sql) =>
  JSON.parse(execFileSync('sqlite3', ['-json', database, sql], { encoding: 'utf8' }) || '[]');

/** A relay that is not started yet, whose folder holds a copy of the fixture. */
async function relayOnCopy(test, env) {
  const relay = await newLoneRelay(test, env);
  const top = realpathSync(relay.folder);
  const [shop, database] = [join(top, 'shop'), join(relay.dataDir, 'state.sqlite')];
  // The project's files stay as they are: `integrated.json` knows them by their digests.
  const moved = (name, written) => read(name).replaceAll(MADE_IN, written(top));
  cpSync(join(FIXTURE, 'data'), relay.dataDir, { recursive: true });
  cpSync(join(FIXTURE, 'shop'), shop, { recursive: true });
  writeFileSync(join(relay.dataDir, 'integrated.json'), moved('data/integrated.json', qtPath));
  execFileSync('sqlite3', ['-bail', database], { input: moved('state.sql', projectPath) });
  return { relay, shop, database };
}

/** Each table's name, with the names of its columns. */
const tablesOf = (database) =>
  query(database, "SELECT name FROM sqlite_master WHERE type = 'table'").map(({ name }) => ({
    name,
    columns: query(database, `PRAGMA table_info(${name})`)
      .map((column) => column.name)
      .filter((column) => !LIVE_COLUMNS.includes(`${name}.${column}`)),
  }));

/** As SQL literals, which keep blobs and types. */
const rowsOf = (database, { name, columns }) =>
  query(
    database,
    `SELECT ${columns.map((column) => `quote("${column}")`).join(" || ', ' || ")} AS row FROM ${name}`,
  ).map(({ row }) => row);

const treeOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => [name, statSync(join(folder, name)).isFile() && readFileSync(join(folder, name), 'utf8')]);

describe('data from e8b0f76', () => {
  it('keeps every row of every table, and the files beside the database', async (test) => {
    const { relay, database } = await relayOnCopy(test);
    const tables = tablesOf(database).map((table) => ({ ...table, rows: rowsOf(database, table) }));
    const names = readdirSync(join(FIXTURE, 'data'));
    const files = () => names.map((name) => readFileSync(join(relay.dataDir, name), 'utf8'));
    const filesBefore = files();
    await relay.start();
    assert.equal(await relay.stop(), 0);

    for (const table of tables) {
      assert.notDeepEqual(table.rows, [], `The fixture has no row in ${table.name}`);
      const now = rowsOf(database, table);
      // Each start notes its own address.
      const lost = table.rows.filter((row) => !now.includes(row) && !row.startsWith("'address', "));
      assert.deepEqual(lost, [], table.name);
    }
    assert.deepEqual(files(), filesBefore);
  });

  it('shows the old device what it had, and delivers its waiting prompt once', async (test) => {
    const cursor = await launchCursor();
    test.after(() => cursor.close());
    const { relay, shop } = await relayOnCopy(test, { CDP_URL: cursor.cdpUrl });
    await relay.start();
    const client = await connectClient(test, relay, { token });
    const get = (path) => relay.api(token, 'GET', path);

    assert.deepEqual(
      client.state.outbox.map(({ commandId, text }) => [commandId, text]),
      [['waiting-prompt', 'Round the total, please']],
    );
    const { events } = (await client.command('list_activity')).data;
    const approval = events.find(({ kind }) => kind === 'approve');
    assert.deepEqual([approval.actor, approval.detail], ['Old phone', 'Allow from now on: npm test']);
    const { settings } = await get('/api/alerts');
    assert.deepEqual([settings.quietHours, Number(settings.remindAfterMin)], ['03:00-04:00', 15]);
    const { runs } = await get(`/api/agent/runs?folder=${encodeURIComponent(projectPath(shop))}`);
    assert.deepEqual(
      runs.map(({ title, status }) => [title, status]),
      [['What does an apple cost?', 'PASS']],
    );
    assert.match((await relay.cli('telegram-users')).stdout, /1001/);

    const win = await cursor.openWindow({ path: shop, chat: { id: 'cart', title: 'Fix cart' } });
    await win.addChat({ id: 'dev', title: '02-DEV' });
    await until(async () => (await get('/api/guard?chatId=dev')).preset === 'readonly');
    // A window's folder is learnt after its chats.
    await until(async () => (await get('/api/guard?chatId=cart')).canAutoApprove);
    const guard = await get('/api/guard?chatId=cart');
    assert.deepEqual([guard.preset, guard.autoApprove, guard.rules], ['standard', true, ['npm test']]);
    assert.equal((await get('/api/memory?chatId=cart')).text, 'Prices are in cents.');
    const { command, verdict } = await get('/api/verify?chatId=cart');
    assert.deepEqual([command, verdict.status, verdict.isOutdated], ['grep apple prices.txt', 'PASS', true]);
    assert.equal((await callHook(relay.dataDir, shellPayload('helm uninstall shop'))).permission, 'deny');

    // However old the fixture has become, the prompt goes when the user says so.
    await until(async () => {
      const asked = client.state.inbox.find(({ commandId }) => commandId === 'waiting-prompt');
      const send = asked?.actions.find(({ type }) => type === 'approve');
      if (send) await client.command('approve', send);
      return client.state.outbox.length === 0;
    });
    assert.deepEqual(
      (await win.prompts()).map(({ chatId, text }) => [chatId, text]),
      [['cart', 'Round the total, please']],
    );
  });

  it('takes out of a project all that the old version put in', async (test) => {
    const { relay, shop } = await relayOnCopy(test);
    const { status, stderr } = await relay.cli('integrate', shop, '--remove');
    assert.equal(status, 0, stderr);
    assert.deepEqual(treeOf(join(shop, '.cursor')), treeOf(join(FIXTURE, 'shop-before/.cursor')));
  });
});
