// A chat's changed files, from a real repository.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { writeCursorDatabase } from '../../fakes/cursor/database.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';
import { WSL_FOLDER } from '../support/wsl.js';
import { isWindows } from '../support/system.js';
import { removeAfter } from '../support/temporary-folder.js';

// Windows allows no < in a file's name.
const PICTURE = isWindows ? '&lt;b.png' : '<b>.png';

/** A repository with `cart.js` committed, in a home folder of its own. */
function makeProject(test) {
  const home = mkdtempSync(join(tmpdir(), 'project-'));
  removeAfter(test, home);
  const path = join(home, 'shop');
  const run = (script) =>
    execFileSync('sh', ['-ec', `mkdir -p shop; cd shop; ${script}`], {
      cwd: home,
      env: { PATH: process.env.PATH, HOME: home },
    });
  run(`git init -qb main; seq 3 >cart.js; seq 10 30 >tax.js; echo .env >.gitignore; git add .
       git -c user.name=Dev -c user.email=dev@example.com commit -qm First`);
  return { home, path, run };
}

/** The first result with that code, or with none: a window's folder is read a moment after its chat. */
function list(client, payload, code) {
  let last;
  return until(
    async () => (last = await client.command('list_changes', payload)).code === code && last,
    () => JSON.stringify(last),
  );
}

describe('changes', () => {
  const openScene = useScenes();

  it('lists them against HEAD, and gives the hunks of those only', async (test) => {
    const { path, run } = makeProject(test);
    run(`sed -i s/2/two/ cart.js; mv tax.js vat.js; printf 'a\\0' >'${PICTURE}'; echo secret >.env`);
    const { client } = await openScene(test, { path });
    assert.deepEqual((await list(client, { base: 'head' })).data, {
      files: [
        { path: PICTURE, status: 'added', binary: true, note: 'binary' },
        { path: 'cart.js', status: 'modified', additions: 1, deletions: 1 },
        { path: 'vat.js', oldPath: 'tax.js', status: 'renamed', additions: 0, deletions: 0 },
      ],
    });
    const diff = (file) => client.command('get_diff', { base: 'head', path: file });
    const lines = [
      { kind: 'ctx', text: '1', oldLine: 1, newLine: 1 },
      { kind: 'rem', text: '2', oldLine: 2 },
      { kind: 'add', text: 'two', newLine: 2 },
      { kind: 'ctx', text: '3', oldLine: 3, newLine: 3 },
    ];
    assert.deepEqual((await diff('cart.js')).data, {
      path: 'cart.js',
      hunks: [{ header: '@@ -1,3 +1,3 @@', lines }],
    });
    assert.deepEqual((await diff(PICTURE)).data, { path: PICTURE, hunks: [], note: 'binary' });
    assert.equal((await diff('.env')).code, 'unknown_file');
    assert.equal((await diff(7)).code, 'bad_request');
    assert.equal((await client.command('list_changes', { base: 'HEAD~1' })).code, 'bad_request');
    assert.equal((await client.command('list_changes', { base: 'head', chatId: 'x' })).code, 'unknown_chat');
  });

  it('starts afresh with each prompt, but not after an approval', async (test) => {
    const { path, run } = makeProject(test);
    run('echo before >>cart.js; echo before >>tax.js');
    const { win, client, relay } = await openScene(test, { path });
    await list(client, { base: 'turn' }, 'no_turn');
    await win.addHuman('Go');
    await win.setBusy(true);
    const { files, since } = (await list(client, { base: 'turn' })).data;
    assert.deepEqual(files, []);
    assert.ok(Math.abs(Date.parse(since) - Date.now()) < 60_000);

    run('echo during >>cart.js');
    await win.askToRun('make');
    await win.setBusy(false);
    await client.command('approve', { selectorPath: (await client.request('make')).handles.approve });
    await win.setBusy(true);
    await client.waitFor((state) => state.agentActivityLive);
    assert.deepEqual((await list(client, { base: 'turn' })).data, {
      files: [{ path: 'cart.js', status: 'modified', additions: 1, deletions: 0 }],
      since,
    });
    const { hunks } = (await client.command('get_diff', { base: 'turn', path: 'cart.js' })).data;
    assert.deepEqual(hunks[0].lines.at(-1), { kind: 'add', text: 'during', newLine: 5 });

    await win.addHuman('Again');
    await client.waitFor(({ messages }) => messages.some(({ text }) => text === 'Again'));
    assert.deepEqual((await list(client, { base: 'turn' })).data.files, []);
    assert.equal(await relay.stop(), 0);
    assert.deepEqual(readdirSync(join(relay.dataDir, 'review')), []);
  });

  it('follows the first turn of a new chat', async (test) => {
    const { path, run } = makeProject(test);
    const { win, client } = await openScene(test, { path, chat: { id: null } });
    await list(client, { base: 'head' });
    await client.done(client.emit('send_message', { text: 'Go' }));
    await win.setBusy(true);
    await client.waitFor(({ activeChatId }) => activeChatId && !activeChatId.startsWith('new:'));
    await list(client, { base: 'turn' });
    run('touch new.js');
    assert.equal((await list(client, { base: 'turn' })).data.files[0].path, 'new.js');
  });

  it('reads a WSL folder through wsl.exe', async (test) => {
    const { home, path, run } = makeProject(test);
    run('rm cart.js');
    const env = { PATH: `${WSL_FOLDER}:${process.env.PATH}`, FAKE_WSL_HOME: home };
    const { client } = await openScene(test, { path, authority: 'wsl+Ubuntu', env });
    assert.equal((await list(client, { base: 'head' })).data.files[0].status, 'deleted');
    assert.ok(existsSync(join(home, '.cache/cursor-remote')));
  });

  it('says what a remote workspace and a folder without git are', async (test) => {
    const { path, run } = makeProject(test);
    const { client, openWindow } = await openScene(test, { path, authority: 'ssh-remote+7b' });
    assert.match((await list(client, { base: 'head' }, 'remote_workspace')).error, /another machine/);
    run('rm -rf .git');
    const { chatId } = await openWindow({ path });
    assert.match((await list(client, { base: 'head', chatId }, 'no_git')).error, /git init/);
  });

  it('takes the folder from the database when the window has none', async (test) => {
    const { home, path, run } = makeProject(test);
    run('touch new.js');
    const database = join(home, 'state.vscdb');
    const { win, client } = await openScene(test, { kind: 'agents', env: { CURSOR_DB_PATH: database } });
    const chats = [
      { id: 'other', title: 'Other', folder: home, messages: [] },
      { id: win.chatId, title: 'Chat', folder: path, messages: [] },
    ];
    for (const headerTable of [false, true]) {
      await list(client, { base: 'head' }, 'no_folder');
      await writeCursorDatabase(database, chats, { headerTable });
      assert.equal((await list(client, { base: 'head' })).data.files[0].path, 'new.js');
      await writeCursorDatabase(database, chats.slice(0, 1), { headerTable });
    }
  });
});
