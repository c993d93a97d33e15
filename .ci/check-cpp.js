// node check-cpp.js clang-tidy|windows: checks all C++, one unit for each CMake target.
// LINT_TARGETS, a regular expression, narrows it to the targets whose names match.
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fail, filesIn, root } from './project.js';
import { lintFolder, readPrecompiledHeader, readUnits, windowsOnlyUnits, writeUnit } from './units.js';

/** @typedef {(file: string, flags: string[]) => string[]} Command */
/** @typedef {{ precompile: Command, check: Command }} Checker the commands for the shared header and for a unit */

/** Libraries with no folder of their own. MinGW must not see the rest of /usr/include. */
const LOOSE_HEADERS = [
  'git2',
  'git2.h',
  'gumbo.h',
  'md4c.h',
  'md4c-html.h',
  'openssl',
  'qt6keychain',
  'tag_enum.h',
  'yaml-cpp',
  'zconf.h',
  'zlib.h',
];

/** @returns {Checker} */
function clangTidy() {
  const precompiled = join(lintFolder, 'clang-tidy.pch');
  // The unknown options are GCC's.
  const common = ['-Wno-unknown-warning-option'];
  return {
    precompile: (file, flags) => [
      'clang++-22',
      ...flags,
      ...common,
      '-Xclang',
      '-setup-static-analyzer', // Defines __clang_analyzer__, as clang-tidy does.
      '-fpch-instantiate-templates',
      '-xc++-header',
      file,
      `-o${precompiled}`,
    ],
    check: (file, flags) => [
      'clang-tidy-22',
      '--quiet',
      '--experimental-custom-checks',
      file,
      '--',
      ...flags,
      ...common,
      '-include-pch',
      precompiled,
    ],
  };
}

/**
 * Compiles for Windows against the host's Qt headers. Nothing is linked.
 * @returns {Checker}
 */
function windows() {
  const headers = join(lintFolder, 'windows-include');
  rmSync(headers, { recursive: true, force: true });
  mkdirSync(headers, { recursive: true });
  for (const name of LOOSE_HEADERS) symlinkSync(join('/usr/include', name), join(headers, name));
  // OpenSSL's generated headers are in the host's own folder.
  const generated = join(headers, 'generated');
  const host = execFileSync('g++', ['-print-multiarch'], { encoding: 'utf8' }).trim();
  mkdirSync(generated);
  symlinkSync(join('/usr/include', host, 'openssl'), join(generated, 'openssl'));

  /** @param {string[]} flags */
  const compiler = (flags) => [
    'x86_64-w64-mingw32-g++-posix',
    ...flags.map((flag) => flag.replace('mkspecs/linux-g++', 'mkspecs/win32-g++')),
    `-isystem${headers}`,
    `-isystem${generated}`,
    '-DUNICODE',
    '-D_UNICODE',
    '-Werror',
    '-Wno-subobject-linkage', // It takes an included .cpp file for a header.
  ];
  // GCC looks for the precompiled form beside the header.
  const header = join(headers, 'precompiled.h');
  return {
    precompile(file, flags) {
      writeFileSync(header, `#include "${file}"\n`);
      return [...compiler(flags), '-xc++-header', header];
    },
    check: (file, flags) => [...compiler(flags), '-fsyntax-only', '-Winvalid-pch', '-include', header, file],
  };
}

/**
 * Runs a command and prints its output in one piece.
 * @param {string} title
 * @param {string[]} command
 * @returns {Promise<void>}
 */
function run(title, [program, ...args]) {
  const started = Date.now();
  return new Promise((resolve) => {
    execFile(program, args, { maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (error?.code === 'ENOENT') fail(`${program} is not installed; .ci/run installs the linters.`);
      console.log(`${title}: ${error ? 'FAILED' : 'ok'}, ${Math.round((Date.now() - started) / 1000)} s`);
      if (error) {
        // Clang's count is of what it found in system headers, and hid.
        console.log(stdout + stderr.replace(/^\d+ warnings? generated\.\n/m, ''));
        process.exitCode = 1;
      }
      resolve();
    });
  });
}

const setUp = { 'clang-tidy': clangTidy, windows }[process.argv[2]];
if (!setUp) fail('Usage: node .ci/check-cpp.js clang-tidy|windows');

const built = readUnits();
const windowsOnly = windowsOnlyUnits(built);
const units = setUp === windows ? [...built, ...windowsOnly] : built;
const wanted = new RegExp(process.env.LINT_TARGETS ?? '');
const queue = units.filter(({ target }) => wanted.test(target));
if (queue.length === 0) fail(`No target matches ${wanted}; there are ${units.map((unit) => unit.target)}.`);

const compiled = new Set([...built, ...windowsOnly].flatMap(({ sources }) => sources));
for (const file of ['app', 'src', 'tests'].flatMap((folder) => filesIn(folder, /\.cpp$/))) {
  if (compiled.has(join(root, file))) continue;
  console.error(`${file} is in no target of the last build, so it cannot be checked.`);
  process.exitCode = 1;
}

// The largest go first, so that the cores finish together.
queue.sort((a, b) => b.sources.length - a.sources.length);
mkdirSync(lintFolder, { recursive: true });
const { precompile, check } = setUp();
const shared = readPrecompiledHeader();
await run('precompiled header', precompile(shared.file, shared.flags));
const pending = queue.values();
const workers = Array.from({ length: availableParallelism() }, async () => {
  for (const unit of pending) await run(unit.target, check(writeUnit(unit), unit.flags));
});
await Promise.all(workers);
