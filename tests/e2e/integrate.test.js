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
import { describe, it } from 'node:test';
import { shellPayload } from './support/hook.js';
import { runCli } from './support/relay.js';

const HOOKS = '.cursor/hooks.json';
const RULES = '.cursor/rules/cursor-remote.mdc';
const THEIRS =
  '\uFEFF{\r\n\t"version": 1,\r\n\t"x-team": {"b": 1, "a": [ ]},\r\n\t"hooks": {"stop": [{"command": "./notify.sh", "loop_limit": null}], "afterFileEdit": []}\r\n}';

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
      lstatSync(path(name)).mode,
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
    const reply = execFileSync('sh', ['-c', command], {
      input: JSON.stringify(shellPayload('deploy')),
      env: { LANG: 'C.UTF-8' },
    });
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

  it('refuses a file that it cannot parse, a link and a wrong command line, and changes nothing', async (test) => {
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
    const [linking, elsewhere] = [newProject(), newProject()];
    symlinkSync(elsewhere.folder, linking.path('.cursor'));
    assert.match((await linking.integrate()).stderr, /is a link/);
    assert.deepEqual(elsewhere.tree(), []);
    const sharing = newProject({ [HOOKS]: THEIRS });
    symlinkSync(elsewhere.folder, sharing.path('.cursor/rules'));
    assert.match((await sharing.integrate()).stdout, /Changed .*hooks.json\n.*behind a link/);
    assert.deepEqual(elsewhere.tree(), []);
    assert.match((await integrate('missing')).stderr, /missing is not a folder/);
    for (const args of [[], ['a', 'b'], ['--all'], ['--remove', '--all', '--dry-run']])
      assert.equal((await integrate(...args)).status, 2);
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
          .map((line) => line.startsWith(broken.folder)),
      ],
      [1, [true]],
    );
    assert.deepEqual([plain.tree(), shared.tree()], before);
  });
});
