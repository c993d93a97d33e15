// What the simulated Cursor 3.32 leaves on disk: transcripts, its database and its program.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { until } from '../../e2e/support/until.js';
import { setUp } from './hooked/test-support.js';

test('the transcript has no results, and loses its ending at a new turn', async (t) => {
  const history = [{ prompt: 'Old', steps: [{ shell: 'ls', output: 'a result' }] }];
  const { home, chat } = await setUp(t, {}, { folder: '/src/my shop', history });
  const text = () =>
    readFileSync(join(home, '.cursor/projects/src-my-shop/agent-transcripts/c1/c1.jsonl'), 'utf8');
  assert.match(text(), /"tool_use".*\n\{"type":"turn_ended","status":"success"\}\n$/);
  await chat.prompt('New');
  assert.doesNotMatch(text(), /turn_ended|a result/);
  assert.match(JSON.parse(text().split('\n')[2]).message.content[0].text, /<user_query>\nNew\n/);

  const noTools = await setUp(t, { transcripts: 'no-tools' }, { history });
  assert.doesNotMatch(readFileSync(noTools.chat.transcript.path, 'utf8'), /tool_use/);
  assert.ok(!existsSync((await setUp(t, { transcripts: 'none' }, { history })).chat.transcript.path));
});

test('the database is late, and has both layouts', async (t) => {
  const { cursor, chat, stored, query } = await setUp(
    t,
    { databaseDelayMs: 600_000 },
    { worktree: '/trees/a' },
  );
  await chat.prompt('Go');
  for (let step = 0; step < 300; step++) await chat.shell(`echo ${step}`, { output: `${step}` });
  assert.equal(stored('composerData:c1'), null);
  cursor.openChat({ id: 'c2', layout: 'old', history: [{ prompt: 'Old', steps: [{ say: 'Yes.' }] }] });
  await cursor.flushDatabase();

  const { headerLog, fullConversationHeadersOnly } = stored('composerData:c1');
  assert.deepEqual([headerLog.count, headerLog.chunkCount, fullConversationHeadersOnly], [301, 3, []]);
  const last = stored(`bubbleId:c1:${stored('composerConvHeaders:c1:000002').at(-1).bubbleId}`);
  assert.equal(JSON.parse(last.toolFormerData.result).output, '299');
  assert.equal(stored('composerData:c2').fullConversationHeadersOnly.length, 2);
  const header = JSON.parse(query("SELECT value FROM composerHeaders WHERE composerId = 'c1'"));
  assert.equal(header.agentLocation.worktreePath, '/trees/a');
  assert.equal(query('PRAGMA journal_mode'), 'wal');
});

test('the program refuses the debugging flags, and runs as long as Cursor does', async (t) => {
  const { cursor } = await setUp(t);
  const about = JSON.parse(readFileSync(join(dirname(cursor.programPath), 'resources/app/package.json')));
  assert.equal(about.version, '3.32.10');
  for (const flag of ['--remote-debugging-port=9222', '--remote-debugging-pipe', '--inspect']) {
    const { status, stderr } = spawnSync(cursor.programPath, [flag], { encoding: 'utf8' });
    assert.equal(status, 1);
    assert.match(stderr, /is not supported in this build/);
  }
  assert.equal(spawnSync(cursor.programPath).status, 0);
  const [{ pid }] = cursor.launches();
  assert.equal(readFileSync(`/proc/${pid}/comm`, 'utf8'), 'cursor\n');
  assert.ok(readFileSync(`/proc/${pid}/cmdline`, 'utf8').startsWith(`${cursor.programPath}\0`));
  await cursor.kill();
  await until(() => !existsSync(`/proc/${pid}`));

  await cursor.restart();
  process.kill(cursor.launches().at(-1).pid);
  await until(() => !cursor.isRunning);
});
