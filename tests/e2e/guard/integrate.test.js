import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { spawnHook } from '../../fakes/cursor/hooked/hook-shell.js';
import { uriPath } from '../../fakes/cursor/paths.js';
import { callHook, hookPayload, shellPayload } from '../support/hook.js';
import { runCli } from '../support/relay.js';
import { isWindows, nativePath, NEEDS_LINKS } from '../support/system.js';
import { mcpEntryIn } from '../support/team.js';

const HOOKS = '.cursor/hooks.json';
const MCP = '.cursor/mcp.json';
const RULES = '.cursor/rules/cursor-remote.mdc';
const THEIRS =
  '\uFEFF{\r\n\t"version": 1,\r\n\t"x-team": {"b": 1, "a": [ ]},\r\n\t"hooks": {"stop": [{"command": "./notify.sh", "loop_limit": null}], "afterFileEdit": []}\r\n}';

/** Windows has no such modes. */
const assertPrivate = (path) => isWindows || assert.equal(lstatSync(path).mode & 0o777, 0o600);

function newProjects(test) {
  const top = mkdtempSync(join(tmpdir(), 'integrate-'));
  test.after(() => rmSync(top, { recursive: true }));
  const dataDir = join(top, "Ann's $data");
  const integrate = (...args) => runCli(['integrate', ...args], { env: { DATA_DIR: dataDir }, cwd: top });

  function newProject(files = {}) {
    const folder = mkdtempSync(join(top, 'my shop '));
    const path = (name) => join(folder, name);
    const write = (name, text) => {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), text, { mode: 0o640 });
    };
    for (const [name, text] of Object.entries(files)) write(name, text);
    const describeEntry = (name) => [
      name,
      isWindows || lstatSync(path(name)).mode,
      lstatSync(path(name)).isFile() && readFileSync(path(name), 'utf8'),
    ];
    return {
      folder,
      path,
      write,
      tree: () => readdirSync(folder, { recursive: true }).sort().map(describeEntry),
      hooks: () => JSON.parse(readFileSync(path(HOOKS), 'utf8')),
      integrate: (...args) => integrate(folder, ...args),
    };
  }
  return { top, dataDir, integrate, newProject };
}

describe('integrate', () => {
  for (const [what, files] of [
    ['no .cursor folder', { 'a.js': '' }],
    ["another tool's hooks and rules", { [HOOKS]: THEIRS, '.cursor/rules/style.mdc': 'Be brief.' }],
    ['an empty hooks file', { [HOOKS]: '' }],
    [
      'other servers and a skill of its own',
      { [MCP]: '{"mcpServers": { "db": {"command": "x"} }}', '.cursor/skills/review/SKILL.md': 'Ours.' },
    ],
  ]) {
    it(`previews, installs once, and leaves a project with ${what} as it was`, async (test) => {
      const project = newProjects(test).newProject(files);
      const before = project.tree();
      assert.match(
        (await project.integrate('--dry-run')).stdout,
        /^Would (create|change) .*hooks.json\n.*"beforeShellExecution".*alwaysApply/s,
      );
      assert.deepEqual(project.tree(), before);

      assert.match((await project.integrate()).stdout, /about a second/);
      const { hooks, version } = project.hooks();
      const ours = Object.keys(hooks).filter((event) =>
        hooks[event].some(({ command }) => command.includes('cursor-remote-cli')),
      );
      assert.deepEqual([version, ours], [1, ['beforeShellExecution', 'stop']]);
      const installed = project.tree();
      assert.equal((await project.integrate()).stdout, 'It is up to date.\n');
      assert.match(
        (await project.integrate('--remove', '--dry-run')).stdout,
        /Would remove .*cursor-remote.mdc/,
      );
      assert.deepEqual(project.tree(), installed);

      await project.integrate('--guard-edits');
      assert.match('Write', new RegExp(project.hooks().hooks.preToolUse[0].matcher));
      assert.equal((await project.integrate('--remove')).status, 0);
      assert.deepEqual(project.tree(), before);
    });
  }

  it('writes a command that a shell can run, and that finds our data folder', async (test) => {
    const { dataDir, newProject } = newProjects(test);
    const project = newProject();
    await project.integrate();
    writeFileSync(join(dataDir, 'policy.txt'), 'block ^deploy');
    const [{ command }] = project.hooks().hooks.beforeShellExecution;
    const hook = spawnHook(
      command,
      `\uFEFF${JSON.stringify(shellPayload('deploy'))}`,
      { env: { LANG: 'C.UTF-8' } },
      true,
    );
    const reply = await readAll(hook.stdout);
    assert.equal(JSON.parse(reply).permission, 'deny');
  });

  it('keeps what others have written, before and since', async (test) => {
    const project = newProjects(test).newProject({ [HOOKS]: THEIRS });
    await project.integrate();
    assert.match(readFileSync(project.path(HOOKS), 'utf8'), /^{\r\n\t"/);
    const json = project.hooks();
    const wrapped = ['audit && cursor-remote-cli hook', 'cursor-remote-cli hook --data-dir /d && audit'].map(
      (command) => ({ command }),
    );
    json.hooks.beforeShellExecution.push(...wrapped);
    project.write(HOOKS, JSON.stringify(json));
    appendFileSync(project.path(RULES), 'And use tabs.');
    for (const args of [[], ['--remove']])
      assert.match((await project.integrate(...args)).stdout, /has been edited, so it is left/);
    const theirs = JSON.parse(THEIRS.slice(1));
    theirs.hooks.beforeShellExecution = wrapped;
    assert.deepEqual(project.hooks(), theirs);
    assert.match(readFileSync(project.path(RULES), 'utf8'), /And use tabs.$/);
  });

  it("updates an install from another place, and keeps the user's own keys in it", async (test) => {
    const { newProject } = newProjects(test);
    const fresh = newProject();
    await fresh.integrate();
    const old = { command: '"C:/Old Place/cursor-remote-cli.exe" hook', timeout: 99 };
    const rules = readFileSync(fresh.path(RULES), 'utf8');
    const project = newProject({
      [HOOKS]: JSON.stringify({ version: 1, hooks: { stop: [old] } }),
      [RULES]: rules.replaceAll('\n', '\r\n'),
    });
    await project.integrate();
    const { beforeShellExecution, stop } = fresh.hooks().hooks;
    assert.deepEqual(project.hooks().hooks, { beforeShellExecution, stop: [{ ...stop[0], timeout: 99 }] });
    assert.equal(readFileSync(project.path(RULES), 'utf8'), rules);
  });

  it('refuses a file that it cannot parse and a wrong command line, and changes nothing', async (test) => {
    const { integrate, newProject } = newProjects(test);
    for (const [text, words] of [
      [
        '{\n  "version": 1,\n  // ours\n  "hooks": {}\n}',
        /hooks.json is not valid JSON.*line 3. Nothing was changed/,
      ],
      ['{"version": 2, "hooks": {}}', /not a version 1 hooks file/],
      ['{"hooks": {"stop": {"command": "x"}}}', /a list for each event/],
      ['[]', /not a version 1 hooks file/],
    ]) {
      const project = newProject({ [HOOKS]: text });
      const before = project.tree();
      for (const args of [[], ['--remove']]) assert.match((await project.integrate(...args)).stderr, words);
      assert.deepEqual(project.tree(), before);
    }
    assert.match((await integrate('missing')).stderr, /missing is not a folder/);
    for (const args of [[], ['a', 'b'], ['--all'], ['--remove', '--all', '--dry-run']])
      assert.equal((await integrate(...args)).status, 2);
  });

  it('follows no link', NEEDS_LINKS, async (test) => {
    const { newProject } = newProjects(test);
    const [linking, elsewhere] = [newProject(), newProject()];
    symlinkSync(elsewhere.folder, linking.path('.cursor'));
    assert.match((await linking.integrate()).stderr, /is a link/);
    assert.deepEqual(elsewhere.tree(), []);
    const sharing = newProject({ [HOOKS]: THEIRS });
    symlinkSync(elsewhere.folder, sharing.path('.cursor/rules'));
    assert.match(
      (await sharing.integrate()).stdout,
      /Changed .*hooks.json\n(Created .*\n)+.*mdc is behind a link/,
    );
    assert.deepEqual(elsewhere.tree(), []);
  });

  it('keeps the token out of git, out of a preview and out of its own records', async (test) => {
    const { dataDir, integrate, newProject } = newProjects(test);
    const repository = newProject({ 'apps/[web]/a.js': '' });
    const git = (...args) =>
      execFileSync('git', ['-C', repository.folder, ...args], { env: { PATH: process.env.PATH } }).toString();
    git('init', '--quiet');
    git('config', 'core.fsmonitor', `touch '${repository.path('was-run')}'`);
    const [folder, before] = [repository.path('apps/[web]'), repository.tree()];
    await integrate(folder);
    const { url, headers } = mcpEntryIn(folder);
    const [, token] = /^Bearer ([\w-]{43})$/.exec(headers.Authorization);
    assert.equal(url, 'http://127.0.0.1:7891/mcp');
    assertPrivate(join(folder, MCP));
    assert.deepEqual(readdirSync(join(folder, '.cursor/skills')), [
      'drive-persona',
      'merge',
      'switch',
      'tangent',
    ]);
    const seenByGit = git('-c', 'core.fsmonitor=', 'ls-files', '--others', '--exclude-standard');
    assert.deepEqual([/hooks.json/.test(seenByGit), /mcp.json/.test(seenByGit)], [true, false]);
    const moved = await runCli(['integrate', folder, '--dry-run'], {
      env: { DATA_DIR: dataDir, MCP_PORT: '7000' },
    });
    assert.match(moved.stdout, /Would change .*mcp.json\n.*:7000/);
    assert.ok(![moved.stdout, readFileSync(join(dataDir, 'integrated.json'), 'utf8')].join().includes(token));
    await integrate(folder, '--remove');
    assert.deepEqual(repository.tree(), before);

    git('config', '--unset', 'core.fsmonitor');
    repository.write('.gitignore', '!mcp.json');
    repository.write(MCP, '{}');
    assert.match((await repository.integrate()).stdout, /let into git by a "!" rule/);
    git('add', MCP);
    assert.match((await repository.integrate()).stdout, /tracked by git.*git rm --cached .cursor\/mcp.json/);
    assert.equal(readFileSync(repository.path(MCP), 'utf8'), '{}');
  });

  it('keeps the token out of git in one worktree when it is removed from another', async (test) => {
    const { top, integrate, newProject } = newProjects(test);
    const { folder } = newProject();
    const git = (...args) =>
      execFileSync('git', args, { cwd: folder, env: { PATH: process.env.PATH } }).toString();
    git('init', '--quiet');
    git(
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.test',
      'commit',
      '--allow-empty',
      '-m',
      'Start',
    );
    git('worktree', 'add', '--quiet', join(top, 'other'));
    for (const args of [[join(top, 'other')], [folder], [join(top, 'other'), '--remove']])
      await integrate(...args);
    assert.equal(git('check-ignore', MCP).trim(), MCP);
  });

  it('makes an existing mcp.json private, and installs the hooks beside one that it cannot parse', async (test) => {
    const { newProject } = newProjects(test);
    const [shared, broken] = [newProject({ [MCP]: '{}' }), newProject({ [MCP]: '{,}' })];
    await shared.integrate();
    assertPrivate(shared.path(MCP));
    assert.match((await broken.integrate()).stdout, /mcp.json is not valid JSON.*left as it is/);
    assert.deepEqual([readFileSync(broken.path(MCP), 'utf8'), broken.hooks().version], ['{,}', 1]);
  });

  it('adds a hook for mode hints and plan reminders only when asked', async (test) => {
    const { dataDir, newProject } = newProjects(test);
    const todos = ['completed', 'pending'].map(
      (status) => `  - id: ${status}\n    content: Step ${status}\n    status: ${status}\n`,
    );
    const project = newProject();
    await project.integrate('--prompt-hints');
    assert.equal(project.hooks().hooks.beforeSubmitPrompt.length, 1);
    const submit = (prompt, mode) =>
      callHook(
        dataDir,
        hookPayload('beforeSubmitPrompt', {
          prompt,
          composer_mode: mode,
          workspace_roots: [uriPath(project.folder)],
        }),
      );
    assert.deepEqual(await submit('Why does it hang?', 'debug'), { continue: true });
    project.write('.cursor/plans/cart.plan.md', `---\nname: Cart\ntodos:\n${todos.join('')}---\n`);
    const reply = await submit('Why does it hang?', 'agent');
    assert.equal(reply.continue, true);
    assert.match(
      reply.additional_context,
      /suit debug mode.*\nThe plan "Cart" has open to-dos: 1.*\n- Step pending$/,
    );
  });

  it('undoes every project at once, past one that is gone and one that is broken', async (test) => {
    const { integrate, newProject } = newProjects(test);
    const [plain, shared, gone, broken] = [
      newProject(),
      newProject({ [HOOKS]: THEIRS }),
      newProject(),
      newProject(),
    ];
    const before = [plain.tree(), shared.tree()];
    for (const project of [plain, shared, gone, broken]) await project.integrate();
    rmSync(gone.folder, { recursive: true });
    broken.write(HOOKS, '{');
    const { status, stderr } = await integrate('--remove', '--all');
    assert.deepEqual(
      [
        status,
        stderr
          .trim()
          .split('\n')
          .map((line) => line.startsWith(nativePath(broken.folder))),
      ],
      [1, [true]],
    );
    assert.deepEqual([plain.tree(), shared.tree()], before);
  });
});
