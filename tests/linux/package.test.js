// The Debian package and cmake --install, from the build at hand. Nothing is installed on this machine.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { CLI } from '../e2e/support/system.js';

const SOURCE = fileURLToPath(new URL('../..', import.meta.url));
const BUILD = dirname(dirname(CLI));

const text = (...path) => readFileSync(join(...path), 'utf8');
const captures = (content, pattern) => [...content.matchAll(pattern)].map((match) => match[1]);
const needs = (program) => ({ skip: spawnSync(program, ['--version']).error && `There is no ${program}` });

function assertAllIn(whole, parts) {
  assert.notDeepEqual(parts, [], 'Found nothing to look for');
  const missing = parts.filter((part) => !whole.includes(part));
  assert.deepEqual(missing, []);
}

describe('the Debian package', needs('dpkg-shlibdeps'), () => {
  let folder, deb, usr;
  const options = () => ({
    encoding: 'utf8',
    env: {
      PATH: process.env.PATH,
      LANG: 'C.UTF-8',
      HOME: folder,
      XDG_RUNTIME_DIR: folder,
      QT_QPA_PLATFORM: 'offscreen',
      DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    },
  });
  const run = (program, ...args) => execFileSync(program, args, options());
  const filesIn = (top) => run('find', top, '-type', 'f', '-printf', '%P\n').trim().split('\n').sort();
  const field = (name) => run('dpkg-deb', '--field', deb, name).trim();
  const packagesIn = (name) => captures(field(name), /(?:^|, )([^\s,]+)/g);

  /** For checkers, which may warn and still succeed. */
  function assertSilent(program, ...args) {
    const { status, stdout, stderr } = spawnSync(program, args, options());
    assert.deepEqual({ status, output: stdout + stderr }, { status: 0, output: '' });
  }

  /** The terms that a manual page explains, without their markup. */
  function entriesOf(program) {
    const page = gunzipSync(readFileSync(join(usr, `share/man/man1/${program}.1.gz`))).toString();
    return captures(page, /^\.T[PQ]\n\.\w+ (.*)/gm).map((line) => line.replace(/["\\]/g, ''));
  }

  before(() => {
    folder = mkdtempSync(join(tmpdir(), 'package-'));
    // Not the target "package", which would build, under the feet of other tests.
    const dist = join(folder, 'dist');
    const config = join(BUILD, 'CPackConfig.cmake');
    const umask = process.umask(0o077); // The builder's must not reach the package.
    run('cpack', '--config', config, '-B', folder, '-D', `CPACK_OUTPUT_FILE_PREFIX=${dist}`);
    process.umask(umask);
    deb = join(dist, readdirSync(dist)[0]);
    run('dpkg-deb', '--extract', deb, join(folder, 'root'));
    usr = join(folder, 'root/usr');
  });
  after(() => rmSync(folder, { recursive: true, force: true }));

  it('holds these files and no others', () => {
    assert.deepEqual(filesIn(dirname(usr)), [
      'usr/bin/cursor-remote',
      'usr/bin/cursor-remote-cli',
      'usr/lib/systemd/user/cursor-remote.service',
      'usr/share/applications/cursor-remote.desktop',
      'usr/share/doc/cursor-remote/changelog.gz',
      'usr/share/doc/cursor-remote/copyright',
      'usr/share/icons/hicolor/256x256/apps/cursor-remote.png',
      'usr/share/icons/hicolor/48x48/apps/cursor-remote.png',
      'usr/share/icons/hicolor/scalable/apps/cursor-remote.svg',
      'usr/share/man/man1/cursor-remote-cli.1.gz',
      'usr/share/man/man1/cursor-remote.1.gz',
    ]);
  });

  it('has the version of its programs', () => {
    for (const program of ['cursor-remote', 'cursor-remote-cli'])
      assert.equal(
        run(join(usr, 'bin', program), '--version')
          .trim()
          .split(' ')[1],
        field('Version'),
      );
  });

  it('depends on its libraries, its plug-ins and every QML module that the views import', () => {
    const imports = run('grep', '-rhE', '^import Qt', join(SOURCE, 'qml'));
    const modules = captures(imports, /^import ([\w.]+)/gm);
    assertAllIn(packagesIn('Depends'), [
      ...modules.map((name) => `qml6-module-${name.toLowerCase().replaceAll('.', '-')}`),
      ...['libc6', 'libqt6sql6-sqlite', 'qt6-qpa-plugins', 'ca-certificates'],
      ...['libqt6texttospeech6', 'qt6-speech-speechd-plugin', 'zlib1g'],
    ]);
    assertAllIn(packagesIn('Recommends'), ['git']);
  });

  it('loads speech into the tray app alone', () => {
    const loadsSpeech = (program) => run('ldd', join(usr, 'bin', program)).includes('TextToSpeech');
    assert.deepEqual(['cursor-remote', 'cursor-remote-cli'].map(loadsSpeech), [true, false]);
  });

  it('carries the licence of every npm package that is embedded', () => {
    const { dependencies } = JSON.parse(text(SOURCE, 'package.json'));
    const embedded = Object.keys(dependencies).filter((name) => name !== 'esbuild');
    const licences = embedded.map((name) => text(SOURCE, 'node_modules', name, 'LICENSE').trim());
    assertAllIn(text(usr, 'share/doc/cursor-remote/copyright'), licences);
  });

  it('explains every command and setting in the manual page', () => {
    const help = run(join(usr, 'bin/cursor-remote-cli'), '--help');
    const withoutSpaces = (term) => term.replaceAll(' ', '');
    const entries = entriesOf('cursor-remote-cli').map(withoutSpaces);
    assertAllIn(entries, captures(help, /^ {2}([a-z]\S*(?: \S+)*)/gm).map(withoutSpaces));
    const documented = captures(text(SOURCE, 'docs/settings.md'), /^\| (`[A-Z].*?)\|/gm).join();
    for (const source of [help, documented]) assertAllIn(entries, captures(source, /\b([A-Z]+_[A-Z_]+)/g));
  });

  it("explains every option of the tray app's in its manual page, and prints them with no display", () => {
    const withoutDisplay = ['DISPLAY', 'WAYLAND_DISPLAY', 'QT_QPA_PLATFORM'].flatMap((name) => ['-u', name]);
    const help = run('env', ...withoutDisplay, join(usr, 'bin/cursor-remote'), '--help');
    assertAllIn(entriesOf('cursor-remote').join(' ').split(' '), captures(help, /(--[a-z-]+)/g));
  });

  it('draws no error or warning from lintian', needs('lintian'), () => {
    assertSilent('lintian', '--allow-root', '--no-cfg', '--fail-on', 'error,warning', deb);
  });

  it(
    'has a valid desktop entry, for a program and an icon that it holds',
    needs('desktop-file-validate'),
    () => {
      const entry = join(usr, 'share/applications/cursor-remote.desktop');
      assertSilent('desktop-file-validate', entry);
      assertAllIn(readdirSync(join(usr, 'bin')), captures(text(entry), /^Exec=(.*)/gm));
      const icons = captures(text(entry), /^Icon=(.*)/gm).map((name) => `${name}.svg`);
      assertAllIn(readdirSync(join(usr, 'share/icons/hicolor/scalable/apps')), icons);
    },
  );

  it('has a unit that starts the installed program, and keeps its pairing code out of the journal', () => {
    const lines = text(usr, 'lib/systemd/user/cursor-remote.service').split('\n');
    assertAllIn(lines, ['ExecStart="/usr/bin/cursor-remote-cli" serve', 'StandardOutput=null']);
  });

  describe('and cmake --install, under any prefix,', () => {
    const prefix = () => join(folder, 'my 100% prefix');
    before(() => run('cmake', '--install', BUILD, '--prefix', prefix()));

    it('hold the same files', () => {
      const packed = filesIn(usr).map((path) => path.replace(/^lib\/systemd/, 'share/systemd'));
      assert.deepEqual(filesIn(prefix()), packed.sort());
    });

    it('give systemd a valid unit', needs('systemd-analyze'), () => {
      const unit = join(prefix(), 'share/systemd/user/cursor-remote.service');
      // This also checks that the program is where the unit says.
      assertSilent('systemd-analyze', '--user', '--man=no', 'verify', unit);
    });
  });
});
