// Runs installer/run.ps1 under a real PowerShell, against stand-ins for the Windows tools.
// ".ci/lint powershell" runs this, and CTest does not, since Debian has no PowerShell.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { put } from './files.js';
import { Machine } from './machine.js';

const STAGE = 'build/msvc/stage/CursorRemote';

function assertSucceeded({ status, stderr }) {
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
}

function assertRefused({ status, stderr, calls }, ...problems) {
  assert.equal(status, 1);
  const named = stderr.split('\n').filter((line) => line.startsWith('  - '));
  assert.equal(named.length, problems.length, stderr);
  problems.forEach((problem, index) => assert.match(named[index], problem));
  assert.doesNotMatch(calls, /fetch|--preset/);
}

describe('run.ps1', { concurrency: 2 }, () => {
  test('builds, packages and starts the app, from a path with spaces, brackets and accents', async (t) => {
    const machine = new Machine(t);
    const result = await machine.run();
    assertSucceeded(result);
    assert.match(result.calls, /\ncursor-remote\.exe\n$/);
    assert.doesNotMatch(result.calls, /ctest/);

    const cwd = join(machine.project, 'build/dist');
    const output = (program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8' });
    assert.equal(
      output('sha256sum', '--strict', '--check', 'CursorRemote-1.2.3-sha256.txt'),
      'CursorRemote-1.2.3-setup.exe: OK\nCursorRemote-1.2.3-portable.zip: OK\n',
    );
    const zipped = output('cmake', '-E', 'tar', 'tf', 'CursorRemote-1.2.3-portable.zip').split('\n');
    const holds = (file) => zipped.includes(`CursorRemote/${file}`);
    const wanted = ['cursor-remote.exe', 'cursor-remote-cli.exe', 'msvcp140.dll', 'sqldrivers/qsqlite.dll']
      .concat('tls/qopensslbackend.dll', 'libssl-3-x64.dll', 'libcrypto-3-x64.dll')
      .concat('LICENSE.txt', 'licenses/qtbase-6.8.3.spdx')
      .concat(
        ['qcoro', 'gumbo', 'libgit2', 'zlib', 'preact', 'prismjs', 'component-emitter'].map(
          (name) => `licenses/${name}.txt`,
        ),
      );
    assert.deepEqual(wanted.filter(holds), wanted);
    assert.deepEqual(
      ['mfc140.dll', 'sqldrivers/qsqlpsql.dll', 'licenses/qtbase-6.8.3.source.spdx'].filter(holds),
      [],
    );
    assert.match(
      readFileSync(join(machine.project, STAGE, 'licenses/qt-and-msvc.txt'), 'utf8'),
      /^Qt 6\.8\.3 /,
    );
  });

  test('a later run keeps vcpkg, drops stale files, and configures afresh only for another Qt', async (t) => {
    const machine = new Machine(t);
    assertSucceeded(await machine.run('-NoStart'));
    put(join(machine.project, STAGE, 'stale.dll'));
    const again = await machine.run('-NoStart', '-Test');
    assertSucceeded(again);
    assert.match(again.calls, /ctest\.exe.*makensis\.exe/s);
    assert.doesNotMatch(again.calls, /fetch|--fresh|^cursor-remote\.exe/m);
    assert(!existsSync(join(machine.project, STAGE, 'stale.dll')));

    const newer = machine.addQt('6.10.1');
    machine.remove(machine.addQt('6.12.0'), 'lib/Qt6HttpServer.lib');
    const moved = await machine.run('-NoStart');
    assertSucceeded(moved);
    assert(moved.stdout.includes(`Qt: ${newer}\n`), moved.stdout);
    assert.match(moved.calls, /--fresh/);
  });

  test("takes a relative -Qt, and leaves the caller's shell as it was", async (t) => {
    const machine = new Machine(t);
    const qt = machine.addQt('6.9.0', machine.path('other Qt'));
    const script = join(machine.project, 'installer/run.ps1').replaceAll("'", "''");
    const show = `Get-ChildItem Env: | Sort-Object Name | ForEach-Object { "$($_.Name)=$($_.Value)" }; "$PWD"`;
    const command = `${show}; '###'; & '${script}' -Qt './other Qt/' -NoStart; '###'; ${show}`;
    const result = await machine.powerShell('-Command', command);
    assertSucceeded(result);
    const [before, during, after] = result.stdout.split('###\n');
    assert(during.includes(`Qt: ${qt}\n`), during);
    assert.equal(after, before);
  });

  test('names all that a new machine lacks, each with its fix', async (t) => {
    const machine = new Machine(t);
    for (const folder of ['Program Files (x86)', 'Qt', 'on path']) machine.remove(machine.path(folder));
    assertRefused(
      await machine.run(),
      /Visual Studio 2022.*winget install Microsoft\.VisualStudio/,
      /Qt 6\.8 or later.*Qt HTTP Server/,
      /Git.*winget install Git\.Git/,
      /Node 18\.18.*winget/,
      /npm.*winget/,
      /NSIS.*winget install NSIS\.NSIS/,
    );
  });

  test('names tools that are too old or incomplete', async (t) => {
    const machine = new Machine(t);
    machine.faults = { versions: { 'cmake.exe': 'cmake version 3.9.6', 'node.exe': 'v18.9.0' } };
    for (const part of ['bin/rc.exe', 'bin/ninja.exe', 'VC/Redist'])
      machine.remove(machine.visualStudio, part);
    machine.remove(machine.qt, 'lib/Qt6HttpServer.lib');
    assertRefused(
      await machine.run(),
      /Windows SDK/,
      /C\+\+ runtime/,
      /CMake 3\.25 or later: .* is 3\.9\.6/,
      /Ninja/,
      /modules HttpServer in .*Maintenance Tool/,
      /Node 18\.18 or later: .* is 18\.9\.0/,
    );
  });

  test('refuses a Qt that will not do', async (t) => {
    const machine = new Machine(t);
    machine.remove(machine.qt, 'lib/Qt6Core.lib');
    assertRefused(await machine.run('-Qt', machine.qt), /is for another compiler/);
    assertRefused(await machine.run('-Qt', machine.addQt('6.7.3')), /6\.8 or later: .* is 6\.7\.3/);
    assertRefused(await machine.run('-Qt', machine.path('Qt')), /is not a folder such as/);
  });

  test('stops at a step that fails, and takes it up again next time', async (t) => {
    const machine = new Machine(t);
    for (const [faults, message] of [
      [{ failing: ' fetch ' }, /^git\.exe failed with exit code 7\. Check that github\.com.*\n$/],
      [{ failing: '^ctest' }, /^ctest\.exe failed with exit code 7\. The tests.*\n$/],
      [{ notDeployed: 'tls/qschannelbackend.dll' }, /lacks tls\/qschannelbackend\.dll\. Repair Qt.*\n$/],
    ]) {
      machine.faults = faults;
      const { status, stderr, calls } = await machine.run('-Test');
      assert.equal(status, 1);
      assert.match(stderr, message);
      assert.doesNotMatch(calls, /makensis|^cursor-remote\.exe/m);
    }
  });

  test('leaves no earlier package behind when NSIS fails', async (t) => {
    const machine = new Machine(t);
    const dist = join(machine.project, 'build/dist');
    for (const file of ['CursorRemote-1.2.3-setup.exe', 'CursorRemote-1.2.3-sha256.txt', 'other.deb'])
      put(join(dist, file));
    machine.faults = { failing: '^makensis' };
    assert.match((await machine.run()).stderr, /^makensis\.exe failed/);
    assert.deepEqual(readdirSync(dist), ['other.deb']);
  });

  test('asks for the last build to be quit first', async (t) => {
    const machine = new Machine(t);
    const program = join(machine.project, STAGE, 'cursor-remote');
    put(program, '', 0o755);
    copyFileSync('/bin/cat', program);
    const running = spawn(program);
    t.after(() => running.kill());
    await once(running, 'spawn');
    const { status, stderr, calls } = await machine.run();
    assert.deepEqual({ status, calls }, { status: 1, calls: '' });
    assert.match(stderr, /is running from .* Quit it from its tray menu/);
  });
});
