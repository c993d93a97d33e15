// The built-in agent's tools for files and commands.
import assert from 'node:assert/strict';
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { agentProject, call, DONE, isRunning, plan, shell, SHOP } from '../support/agent.js';
import { needs } from '../support/programs.js';
import { until } from '../support/until.js';

const overwrite = (path) => [
  'write_patch',
  { path, mode: 'overwrite', content: 'new\n', create_if_missing: true },
];
const replace = (path, old, now, more) => [
  'replace_exact_text',
  { path, old_text: old, new_text: now, ...more },
];

describe("the built-in agent's tools", () => {
  it('has the listed names and parameters', async (test) => {
    const { use, model } = await agentProject(test);
    await use([['list_files', {}]]);
    const signatureOf = ({ name, parameters: { properties, required } }) =>
      [
        name,
        ...Object.keys(properties)
          .sort()
          .map((key) => (required.includes(key) ? key : `${key}?`)),
      ].join(' ');
    assert.deepEqual(model.requests[1].tools.map((tool) => signatureOf(tool.function)).sort(), [
      'apply_unified_patch dry_run? patch? patches? path?',
      'assert_table_checks checks cwd? database_path? table',
      'inspect_table cwd? database_path? sample_rows? table',
      'list_files path?',
      'read_diff path?',
      'read_file max_lines? path start_line?',
      'read_multiple_files max_lines? paths start_line?',
      'replace_exact_text dry_run? expected_occurrences? new_text old_text path',
      'run_duckdb_sql cwd? database_path? sample_rows? sql',
      'run_python_script args? cwd? input_paths? output_paths? script? script_path?',
      'run_shell command',
      'search_code query',
      'search_index limit? query',
      'write_patch content? create_if_missing? mode? path replace? search?',
    ]);
  });

  it('reads, lists and searches without approval, and gives no text to a shell', async (test) => {
    const files = {
      'a/b/c/d.txt': 'deep\n',
      'a/x.txt': 'one\ntwo\nthree\n',
      'skip.log': 'two\n',
      '.gitignore': '*.log\n',
      '.env': 'two\n',
    };
    const { use, path } = await agentProject(test, files);
    const results = await use(
      [
        ['read_file', { path: 'a/x.txt', start_line: 2, max_lines: 1 }],
        ['read_multiple_files', { paths: ['a/b/c/d.txt', 'gone.txt'] }],
        ['list_files', {}],
        ['list_files', { path: 'a/b' }],
        ['search_code', { query: '^t(wo|hree)$' }],
        ['search_code', { query: '"; touch hacked; "' }],
        ['search_code', { query: '(' }],
        ['search_index', { query: 'deep' }],
        replace('a/x.txt', 'two', '2', { dry_run: true }),
        ['read_diff', {}],
      ],
      { AGENCY_AUTO_APPROVE: '' },
    );
    assert.deepEqual(results, [
      'a/x.txt, lines: 3\n2: two\n[There is more: go on with start_line 3.]\n',
      'a/b/c/d.txt, lines: 1\n1: deep\n\ngone.txt does not exist.\n',
      '.gitignore\na/b/c/\na/x.txt',
      'a/b/c/d.txt',
      'a/x.txt:2: two\na/x.txt:3: three',
      'Nothing matches.',
      'Error: That is no regular expression: missing closing parenthesis.',
      'a/b/c/d.txt:1-1 (text, score 0.0164)\n1: deep',
      'Nothing was written.\n--- a/a/x.txt\n+++ b/a/x.txt\n@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n',
      'Nothing has changed.',
    ]);
    assert.ok(!existsSync(join(path, 'hacked')));
  });

  it('keeps every path in the project, through links too, and away from secrets and git', async (test) => {
    const { use, path } = await agentProject(test, { ...SHOP, '.env.local': 'TOKEN=hunter2\n' });
    const outside = join(path, '../outside.txt');
    writeFileSync(outside, 'hunter2\n');
    for (const [name, target] of Object.entries({
      link: outside,
      up: '..',
      dangling: '../made.txt',
      harmless: '.env.local',
      same: 'cart.js',
    }))
      symlinkSync(target, join(path, name));
    const refused = [
      '../outside.txt',
      outside,
      'link',
      'up/outside.txt',
      'up/made.txt',
      'dangling',
      '../shop-two/x',
      '.env.local',
      'harmless',
      '.cursor/mcp.json',
      '.git/config',
      '.GIT/hooks/pre-commit',
    ];
    const results = await use([
      ...refused.flatMap((name) => [['read_file', { path: name }], overwrite(name)]),
      overwrite('.agency/sessions/x'),
      ['list_files', { path: 'up' }],
      ['search_code', { query: 'hunter2' }],
      ['read_file', { path: 'up/shop/same' }],
    ]);
    assert.match(results.pop(), /^cart\.js, lines: 1/);
    assert.equal(results.pop(), 'Nothing matches.');
    for (const text of results)
      assert.match(text, /^Error: \S+ (is outside the project|may hold secrets|is not for the tools)/);
    assert.deepEqual(
      [readFileSync(outside, 'utf8'), readdirSync(join(path, '..')).sort()],
      ['hunter2\n', ['data', 'outside.txt', 'shop']],
    );
  });

  it('keeps line endings, encodings and modes', async (test) => {
    const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
    const { use, read, path } = await agentProject(test, {
      'dos.txt': 'one\r\ntwo\r\n',
      'mixed.txt': 'one\r\nkeep\ntwo\r\nend',
      'bom.txt': '\ufeffone\ntwo\n',
      'wide.txt': utf16('one\r\ntwo ü\r\n'),
      'latin.txt': Buffer.from('caf\xe9 two\n', 'latin1'),
      'logo.png': Buffer.from([137, 0, 1]),
    });
    chmodSync(join(path, 'bom.txt'), 0o755);
    const results = await use([
      ['apply_unified_patch', { path: 'dos.txt', patch: '@@ -1,2 +1,3 @@\n one\n-two\n+2\n+3\n' }],
      replace('mixed.txt', 'two', '2\n3'),
      ['write_patch', { path: 'bom.txt', search: 'one\ntwo', replace: '🛒' }],
      ['write_patch', { path: 'wide.txt', mode: 'overwrite', content: 'eins\nzwei ü\n' }],
      replace('latin.txt', 'two', '2'),
      replace('latin.txt', '2', '🛒'),
      replace('dos.txt', '\n', ' ', { expected_occurrences: 2 }),
      overwrite('logo.png'),
    ]);
    assert.deepEqual(
      ['dos.txt', 'mixed.txt', 'bom.txt'].map((name) => read(name)),
      ['one\r\n2\r\n3\r\n', 'one\r\nkeep\n2\r\n3\r\nend', '\ufeff🛒\n'],
    );
    assert.deepEqual(
      [read('wide.txt', null), read('latin.txt', 'latin1')],
      [utf16('eins\r\nzwei ü\r\n'), 'caf\xe9 2\n'],
    );
    assert.equal(statSync(join(path, 'bom.txt')).mode & 0o777, 0o755);
    assert.match(
      results.slice(5).join('\n'),
      /encoding cannot hold.*\n.*occurs 3 times, not 2.*\n.*is binary/,
    );
  });

  it('applies a patch wholly or not at all', async (test) => {
    const { use, read } = await agentProject(test, { 'a.txt': 'a\n', 'b.txt': 'b\n' });
    const patches = (old) => [
      { path: 'a.txt', patch: '--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-a\n+A\n' },
      { path: 'b.txt', patch: `@@ -1 +1 @@\n-${old}\n+B\n` },
    ];
    assert.match(
      (await use([['apply_unified_patch', { patches: patches('x') }]]))[0],
      /b\.txt: Hunk 1 fits no one place/,
    );
    assert.equal(read('a.txt'), 'a\n');
    await use([['apply_unified_patch', { patches: patches('b') }]]);
    assert.equal(read('a.txt') + read('b.txt'), 'A\nB\n');
  });

  it("shows a command's edits in the diff but not its secrets, and edits alone where there is no git", async (test) => {
    const { use, path, write } = await agentProject(test);
    write({ 'cart.js': 'the user was here\n' });
    const calls = [
      ['run_shell', { command: 'echo more >> cart.js; echo TOKEN=hunter2 > .env' }],
      overwrite('src/new.js'),
      ['read_diff', {}],
      ['read_diff', { path: 'src' }],
    ];
    const [all, some] = (await use(calls)).slice(2);
    assert.match(
      all,
      /b\/\.env\n@@ Its lines are not shown.*\n the user was here\n\+more\n.*b\/src\/new\.js/s,
    );
    assert.equal(some, '--- /dev/null\n+++ b/src/new.js\n@@ -0,0 +1 @@\n+new\n');
    for (const name of ['.git', 'src']) rmSync(join(path, name), { recursive: true });
    assert.equal((await use(calls))[2], some);
  });

  it('gives a command none of our keys, a time limit and an output cap, and ends its children', async (test) => {
    const { task, read } = await agentProject(test);
    const keys = {
      ARK_API_KEY: 'k1',
      VERIFIER_API_KEY: 'k2',
      E2B_API_KEY: 'k3',
      TELEGRAM_BOT_TOKEN: 'k4',
      OWN: 'kept',
    };
    const { results, runId } = await task(
      [
        plan('read_only_answer'),
        shell(
          'echo "$OPENAI_API_KEY$ARK_API_KEY$VERIFIER_API_KEY$E2B_API_KEY$TELEGRAM_BOT_TOKEN$OWN"; cat; printf "\\033[31mred" >&2',
        ),
        shell('sleep 600 & echo $! > left.pid'),
        shell('seq 1 500000'),
        shell('seq 1 5000'),
        shell("trap '' TERM; sleep 600 & echo $! > slow.pid; echo begun; wait"),
        DONE,
      ],
      { ...keys, AGENCY_COMMAND_TIMEOUT_S: '4' },
    );
    assert.equal(results[0], 'Exit code 0.\nkept\nred');
    assert.match(
      results[2],
      /^Exit code 0\.\n1\n.*characters left out.*\n500000\n\[All of it is in \S+001-run_shell\.txt\.\]$/s,
    );
    assert.ok(results[2].length < 1400);
    const artifact = (name) => read(`.agency/sessions/${runId}/artifacts/${name}-run_shell.txt`);
    assert.ok(
      artifact('001').length < 201_000 &&
        /bytes left out/.test(artifact('001')) &&
        artifact('002').endsWith('\n5000'),
    );
    assert.match(results[4], /^It did not finish\.\nbegun\n+\[It was ended after 4 s/);
    await until(() => !['left.pid', 'slow.pid'].some((name) => isRunning(Number(read(name)))));
  });

  it('runs Python, and keeps what it makes', needs('python3'), async (test) => {
    const { task, read } = await agentProject(test, {
      'data/in.txt': '2',
      'data/show.py': 'print("from a file")',
    });
    const script = 'import sys\nopen("out.txt", "w").write(open("in.txt").read() + sys.argv[1])\nprint("ü")';
    const python = (args) => call('run_python_script', { cwd: 'data', ...args });
    const run = await task([
      plan('python_exit_zero', { type: 'artifact_exists', artifactPath: 'data/out.txt' }),
      python({ script: 'print(1)', output_paths: ['out.txt'] }),
      python({ script, input_paths: ['../../x'] }),
      python({ script, args: ["'; $(x)"], input_paths: ['in.txt'], output_paths: ['out.txt'] }),
      python({ script_path: 'show.py' }),
      DONE,
    ]);
    assert.match(
      run.results.join('\n'),
      /out\.txt does not exist\.\nError: .*outside the project.*\nExit code 0\.\nü\nExit code 0\.\nfrom a file/,
    );
    assert.deepEqual(
      [run.status, read(`.agency/sessions/${run.runId}/artifacts/001-out.txt`)],
      [0, "2'; $(x)"],
    );
  });

  it('names an optional program that is missing', async (test) => {
    const { use } = await agentProject(test);
    const results = await use(
      [
        ['run_python_script', { script: 'pass' }],
        ['inspect_table', { table: 'a.csv' }],
      ],
      { AGENCY_PYTHON: '/no/python', AGENCY_DUCKDB: '/no/duckdb' },
    );
    assert.match(results.join('\n'), /Python was not found.*\n.*DuckDB was not found/);
  });
});
