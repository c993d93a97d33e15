// Our hooks in the user's own hooks.json, here and inside WSL.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { powerShellWords } from '../../fakes/cursor/hooked/hook-shell.js';
import { runCli } from '../support/relay.js';
import { CLI, inShell, isWindows, NEEDS_LINKS, qtPath } from '../support/system.js';
import { makeWsl } from '../support/wsl.js';

const HOOKS = '.cursor/hooks.json';
const THEIRS =
  '\uFEFF{\r\n\t"version": 1,\r\n\t"x-own": [ ],\r\n\t"hooks": {"stop": [{"command": "./caf\u00e9.sh"}], "sessionStart": []}\r\n}';
const ENTRIES = {
  beforeSubmitPrompt: { timeout: 15 },
  beforeShellExecution: { timeout: 3600 },
  preToolUse: { matcher: '^(Write|Delete|Task|MCP:.*)$', timeout: 15 },
  postToolUse: { matcher: '^(Shell|Delete|Task|MCP:.*)$', timeout: 15 },
  postToolUseFailure: { matcher: '^(Shell|Write|Delete|Task|MCP:.*)$', timeout: 15 },
  afterFileEdit: { timeout: 15 },
  afterAgentResponse: { timeout: 15 },
  stop: { timeout: 43200, loop_limit: null },
};
const hooksFor = (command) =>
  Object.fromEntries(Object.entries(ENTRIES).map(([event, keys]) => [event, [{ command, ...keys }]]));
const posixWords = (command) =>
  execFileSync('sh', ['-c', `printf '%s\\n' ${command}`])
    .toString()
    .trimEnd()
    .split('\n');
const nativeWords = inShell(posixWords, powerShellWords);

function newUser(test, isInWsl = false) {
  const top = mkdtempSync(join(tmpdir(), 'integrate-user-'));
  test.after(() => rmSync(top, { recursive: true }));
  const [ownHome, dataDir, wsl] = [join(top, 'Ann Lee'), join(top, "Ann's $data"), makeWsl(top)];
  mkdirSync(ownHome);
  const home = isInWsl ? wsl.home : ownHome;
  const path = (name) => join(home, name);
  const run = (args, env) =>
    runCli(['integrate', ...args], {
      env: { HOME: ownHome, DATA_DIR: dataDir, ...wsl.env, ...env },
      cwd: top,
    });
  const describeEntry = (name) => [
    name,
    isWindows || lstatSync(path(name)).mode,
    lstatSync(path(name)).isFile() && readFileSync(path(name), 'latin1'),
  ];
  return {
    home,
    dataDir,
    wsl,
    path,
    run,
    integrate: (...args) => run(['--user', ...(isInWsl ? ['--wsl', 'Ubuntu'] : []), ...args]),
    write(name, text) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), text, { mode: 0o640 });
    },
    tree: () => readdirSync(home, { recursive: true }).sort().map(describeEntry),
    hooks: () => JSON.parse(readFileSync(path(HOOKS), 'utf8')).hooks,
  };
}

for (const isInWsl of [false, true]) {
  describe(isInWsl ? 'integrate --user --wsl' : 'integrate --user', () => {
    it('writes only hooks.json, with exactly our entries', async (test) => {
      const user = newUser(test, isInWsl);
      assert.match((await user.integrate()).stdout, /^Created .*hooks.json\n.*SSH are not covered/s);
      assert.deepEqual(readdirSync(user.home, { recursive: true }), ['.cursor', HOOKS]);
      const [{ command }] = user.hooks().stop;
      assert.deepEqual(user.hooks(), hooksFor(command));
      const start = isInWsl
        ? [user.wsl.drive + CLI, 'hook', '--user', '--wsl', 'Ubuntu']
        : [qtPath(CLI), 'hook', '--user'];
      assert.deepEqual((isInWsl ? posixWords : nativeWords)(command), [
        ...start,
        '--data-dir',
        qtPath(user.dataDir),
      ]);
    });

    for (const [what, text] of [
      ['no .cursor folder', null],
      ['an empty file', ''],
      ["another tool's hooks", THEIRS],
      ['a file in UTF-16', Buffer.from(THEIRS, 'utf16le')],
    ]) {
      it(`previews, installs once, and leaves a home with ${what} as it was`, async (test) => {
        const user = newUser(test, isInWsl);
        if (text !== null) user.write(HOOKS, text);
        const before = user.tree();
        assert.match((await user.integrate('--dry-run')).stdout, /^Would (create|change) .*hook --user/s);
        assert.deepEqual([user.tree(), existsSync(user.dataDir)], [before, false]);

        await user.integrate();
        if (text) assert.deepEqual(user.hooks().stop[0], { command: './caf\u00e9.sh' });
        const installed = user.tree();
        assert.equal((await user.integrate()).stdout, 'It is up to date.\n');
        assert.match((await user.integrate('--remove', '--dry-run')).stdout, /^Would (remove|change)/);
        assert.deepEqual(user.tree(), installed);
        assert.equal((await user.integrate('--remove')).status, 0);
        assert.deepEqual(user.tree(), before);
        assert.equal((await user.integrate('--remove')).stdout, 'There is nothing to remove.\n');

        await user.integrate();
        assert.equal((await user.run(['--remove', '--all'])).status, 0);
        assert.deepEqual(user.tree(), before);
      });
    }

    it('refuses a file that is not UTF-8, and leaves it as it was', async (test) => {
      const user = newUser(test, isInWsl);
      user.write(HOOKS, Buffer.from(THEIRS.slice(1), 'latin1'));
      const before = user.tree();
      const { status, stderr } = await user.integrate();
      assert.equal(status, 1);
      assert.match(stderr, /Line 4 of .*hooks\.json is not UTF-8 text/);
      assert.deepEqual(user.tree(), before);
    });

    it('brings old entries up to date in their place, and keeps those of others', async (test) => {
      const user = newUser(test, isInWsl);
      const old = {
        command: '"C:/Old Place/cursor-remote-cli.exe" hook --user',
        timeout: 9,
        failClosed: true,
      };
      const [first, last] = [{ command: 'audit && cursor-remote-cli hook --user' }, { command: './last.sh' }];
      user.write(HOOKS, JSON.stringify({ hooks: { stop: [first, old, last, old], beforeReadFile: [old] } }));
      await user.integrate();
      const wanted = hooksFor(user.hooks().afterFileEdit[0].command);
      assert.deepEqual(user.hooks(), { ...wanted, stop: [first, ...wanted.stop, last] });
      await user.integrate('--remove');
      assert.deepEqual(user.hooks(), { stop: [first, last] });
    });

    it("writes through the user's own links, and keeps them", isInWsl ? {} : NEEDS_LINKS, async (test) => {
      for (const [link, target] of [
        ['.cursor', 'dotfiles'],
        [HOOKS, 'dotfiles/hooks.json'],
      ]) {
        const user = newUser(test, isInWsl);
        user.write('dotfiles/hooks.json', THEIRS);
        mkdirSync(dirname(user.path(link)), { recursive: true });
        symlinkSync(user.path(target), user.path(link));
        const before = user.tree();
        await user.integrate();
        assert.match(readFileSync(user.path('dotfiles/hooks.json'), 'utf8'), /hook --user/);
        await user.integrate('--remove');
        assert.deepEqual(user.tree(), before);

        rmSync(user.path('dotfiles'), { recursive: true });
        assert.match((await user.integrate()).stderr, /is a link to something that is not there/);
      }
    });

    it('refuses a file that it cannot add to, and changes nothing', async (test) => {
      const user = newUser(test, isInWsl);
      for (const [text, words] of [
        ['{\n  // mine\n  "hooks": {}\n}', /hooks.json is not valid JSON.*line 2. Nothing was changed/],
        ['{"version": 2}', /not a version 1 hooks file/],
        [' '.repeat(100_001), /over 100 KB/],
      ]) {
        user.write(HOOKS, text);
        const before = user.tree();
        for (const args of [[], ['--remove']]) assert.match((await user.integrate(...args)).stderr, words);
        assert.deepEqual(user.tree(), before);
      }
    });
  });
}

describe("the user's hooks", () => {
  it('leave the usual data folder unsaid', async (test) => {
    const user = newUser(test);
    await user.run(['--user'], { DATA_DIR: '' });
    assert.deepEqual(nativeWords(user.hooks().stop[0].command), [qtPath(CLI), 'hook', '--user']);
  });

  it('outlast the home folder being integrated as a project', async (test) => {
    const user = newUser(test);
    user.write(HOOKS, THEIRS);
    const before = user.tree();
    await user.integrate();
    const [installed, hooks] = [user.tree(), user.hooks()];
    await user.run([user.home, '--guard-edits']);
    for (const event of Object.keys(ENTRIES))
      assert.deepEqual(user.hooks()[event].slice(0, hooks[event].length), hooks[event]);
    await user.run([user.home, '--remove']);
    assert.deepEqual(user.tree(), installed);
    await user.run([user.home]);
    await user.run(['--remove', '--all']);
    assert.deepEqual(user.tree(), before);
  });

  it('say why WSL cannot have them', async (test) => {
    const user = newUser(test, true);
    const complaint = async (name, env) => (await user.run(['--user', '--wsl', name], env)).stderr;
    assert.match(await complaint('Debian'), /WSL's Debian failed \(There is no distribution/);
    assert.match(await complaint('My "own"'), /not the name of a WSL distribution/);
    assert.match(await complaint('Ubuntu', { PATH: user.home }), /wsl.exe is not on the PATH/);
    await user.integrate();
    unlinkSync(user.wsl.drive);
    assert.match(await complaint('Ubuntu'), /cannot run .*cursor-remote-cli.*automount/);
    await user.integrate('--remove');
    assert.deepEqual(user.tree(), []);
  });

  it('take no other words', async (test) => {
    const user = newUser(test);
    for (const args of [
      ['--user', '.'],
      ['--user', '--guard-edits'],
      ['--user', '--wsl'],
      ['--wsl', 'Ubuntu'],
      ['--user', '--remove', '--all'],
    ])
      assert.equal((await user.run(args)).status, 2);
    assert.deepEqual(user.tree(), []);
  });
});
