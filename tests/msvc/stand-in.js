// Plays the Windows tool that it is named after. Each takes only the arguments that the real one documents, checks
// that what it is given exists, and leaves the files that the real one would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { parseArgs } from 'node:util';
import { put, putTool } from './files.js';

const [program, ...args] = process.argv.slice(2);
const name = basename(program);
const { env } = process;
const machine = JSON.parse(env.STAND_IN_MACHINE);
const BUILD = join(machine.project, 'build/msvc');

const readJson = (path) => JSON.parse(readFileSync(join(machine.project, path), 'utf8'));
const assertExists = (path) => assert(isAbsolute(path) && existsSync(path), `${name} cannot find ${path}`);
const flags = (...names) => Object.fromEntries(names.map((flag) => [flag, { type: 'boolean' }]));
const values = (...names) => Object.fromEntries(names.map((option) => [option, { type: 'string' }]));

function preset(kind, wanted) {
  assert.equal(process.cwd(), machine.project);
  const found = readJson('CMakePresets.json')[kind].find((one) => one.name === wanted);
  assert(found, `There is no preset ${wanted}`);
  return found;
}

function configure() {
  const { values: given } = parseArgs({ args, options: { ...values('preset'), ...flags('fresh') } });
  const { binaryDir, toolchainFile, cacheVariables } = preset('configurePresets', given.preset);
  const expand = (text) => text.replace('${sourceDir}', machine.project);
  assert.equal(expand(binaryDir), BUILD);
  assertExists(expand(toolchainFile));
  assertExists(join(env.VCPKG_ROOT, 'vcpkg.exe'));
  assertExists(join(env.QT_ROOT_DIR, 'lib/Qt6HttpServer.lib'));
  assert.equal(env.VSCMD_ARG_TGT_ARCH, 'x64');

  const { dependencies, 'vcpkg-configuration': overlays } = readJson('vcpkg.json');
  const triplet = cacheVariables.VCPKG_TARGET_TRIPLET;
  assertExists(join(machine.project, overlays['overlay-triplets'][0], `${triplet}.cmake`));
  for (const port of dependencies) put(join(BUILD, 'vcpkg_installed', triplet, 'share', port, 'copyright'));
  for (const library of dependencies.includes('openssl') ? ['libcrypto', 'libssl'] : [])
    put(join(BUILD, 'vcpkg_installed', triplet, 'bin', `${library}-3-x64.dll`));
  put(join(BUILD, 'CMakeCache.txt'), 'CMAKE_PROJECT_NAME:STATIC=x\r\nCMAKE_PROJECT_VERSION:STATIC=1.2.3\r\n');
}

function build() {
  preset('buildPresets', args[2]);
  assertExists(join(BUILD, 'CMakeCache.txt'));
  const targets =
    args[3] === '--target' ? args.slice(4) : ['cursor-remote', 'cursor-remote-cli', 'hub_tests'];
  for (const target of targets) putTool(join(BUILD, 'bin', `${target}.exe`));
}

function assertQtIsFirstOnPath() {
  assert.equal(env.PATH.split(delimiter)[0], join(env.QT_ROOT_DIR, 'bin'));
}

function assertRunsOnItsOwn() {
  // Not just "Qt", which the random name of the test's folder may hold.
  assert(!/Qt(\/[\d.]+\/\w+)?\/bin/.test(env.PATH) && !env.QT_ROOT_DIR, `${name} can see the build's Qt`);
  for (const library of ['Qt6Core.dll', 'vcruntime140.dll']) assertExists(join(dirname(program), library));
}

const printVersion = (text) => {
  assert.deepEqual(args, ['--version']);
  console.log(machine.versions?.[name] ?? text);
};

const TOOLS = {
  'vswhere.exe'() {
    const options = { ...flags('latest'), ...values('products', 'version', 'requires', 'property') };
    const { values: given } = parseArgs({ args: args.map((word) => word.replace(/^-/, '--')), options });
    assert.equal(given.property, 'installationPath');
    // The machine has only the Build Tools, which the default list of products leaves out.
    if (given.products === '*' && existsSync(machine.visualStudio)) console.log(machine.visualStudio);
  },
  'node.exe': () => printVersion('v22.1.0'),
  'ninja.exe': () => printVersion('1.12.1'),
  'git.exe'() {
    if (args[0] === '--version') return printVersion('git version 2.47.1.windows.2');
    if (args[0] === 'init') return put(join(args.at(-1), '.git/HEAD'));
    const folder = args[1];
    const fetched = join(folder, '.git/FETCH_HEAD');
    assertExists(join(folder, '.git'));
    if (args.includes('fetch')) return put(fetched, args.at(-1));
    assert(args.includes('checkout'));
    assert.equal(args.at(-1), readFileSync(fetched, 'utf8'));
    put(join(folder, 'scripts/buildsystems/vcpkg.cmake'));
    putTool(join(folder, 'bootstrap-vcpkg.bat'));
  },
  'bootstrap-vcpkg.bat'() {
    assert.deepEqual(args, ['-disableMetrics']);
    put(join(dirname(program), 'vcpkg.exe'));
  },
  'cmake.exe'() {
    if (args[0] === '--version')
      printVersion('cmake version 3.31.6-msvc6\n\nCMake suite maintained by Kitware');
    else if (args[0] === '-E') execFileSync(machine.realCmake, args);
    else if (args[0] === '--build') build();
    else configure();
  },
  'ctest.exe'() {
    const { environment } = preset(
      'testPresets',
      parseArgs({ args, options: values('preset') }).values.preset,
    );
    // The tests cannot start without OpenSSL's DLLs.
    const [added, rest] = environment.PATH.replace('${sourceDir}', machine.project).split(';');
    assertExists(join(added, 'libcrypto-3-x64.dll'));
    assert.equal(rest, '$penv{PATH}');
    assertExists(join(BUILD, 'bin/hub_tests.exe'));
    assertQtIsFirstOnPath();
  },
  'windeployqt.exe'() {
    const leftOut = [
      'translations',
      'compiler-runtime',
      'ffmpeg',
      'opengl-sw',
      'system-d3d-compiler',
      'system-dxc-compiler',
    ];
    const options = {
      ...flags('release', ...leftOut.map((what) => `no-${what}`)),
      ...values('qmldir', 'skip-plugin-types'),
    };
    const { values: given, positionals } = parseArgs({ args, options, allowPositionals: true });
    assertQtIsFirstOnPath();
    [given.qmldir, ...positionals].forEach(assertExists);
    const files = ['Qt6Core.dll', 'platforms/qwindows.dll', 'tls/qschannelbackend.dll']
      .concat('texttospeech/qtexttospeech_sapi.dll')
      .concat(['qsqlite', 'qsqlpsql'].map((driver) => `sqldrivers/${driver}.dll`))
      .concat(['.', 'Layouts', 'Templates'].map((module) => `qml/QtQuick/${module}/qmldir`));
    for (const file of files) if (file !== machine.notDeployed) put(join(dirname(positionals[0]), file));
  },
  'makensis.exe'() {
    const defined = Object.fromEntries(args.slice(0, -1).map((word) => /^-D(\w+)=(.+)$/.exec(word).slice(1)));
    assert.deepEqual(Object.keys(defined), ['VERSION', 'STAGE', 'OUTPUT']);
    assert.equal(args.at(-1), join(machine.project, 'installer/windows/installer.nsi'));
    [defined.STAGE, dirname(defined.OUTPUT)].forEach(assertExists);
    writeFileSync(defined.OUTPUT, `${defined.VERSION}: ${readdirSync(defined.STAGE)}`);
  },
  'cursor-remote-cli.exe'() {
    assertRunsOnItsOwn();
    printVersion('cursor-remote-cli 1.2.3');
  },
  'cursor-remote.exe': assertRunsOnItsOwn,
};

const call = [name, ...args].join(' ');
if (machine.failing && call.match(machine.failing)) process.exit(7);
TOOLS[name]();
appendFileSync(machine.calls, `${call}\n`);
