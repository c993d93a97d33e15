// A folder laid out like a Windows machine, with a copy of the scripts and a stand-in for each tool.
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { put, putTool } from './files.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const COPIED = [
  'installer/run.ps1',
  'installer/msvc',
  'installer/windows/npm-packages.txt',
  'vcpkg.json',
  'CMakePresets.json',
  'LICENSE',
];
const REAL_CMAKE = execFileSync('sh', ['-c', 'command -v cmake'], { encoding: 'utf8' }).trim();

const DEVELOPER_SHELL = `
[CmdletBinding()] param($Arch = 'x86', $HostArch = 'x86', [switch] $SkipAutomaticLocation)
$null = $neverSet
$studio = [IO.Path]::GetFullPath("$PSScriptRoot/../..")
$env:PATH += ":$studio/bin"
$env:VCToolsRedistDir = "$studio/VC/Redist/MSVC/14.44.35112/"
$env:VCPKG_ROOT = "$studio/VC/vcpkg"
$env:VSCMD_ARG_TGT_ARCH = $Arch.Replace('amd64', 'x64')
'Visual Studio Developer PowerShell'
`;

export class Machine {
  /** Which tool fails, and how the others differ; see stand-in.js. */
  faults = {};

  constructor(test) {
    this.drive = realpathSync(mkdtempSync(join(tmpdir(), 'windows-')));
    test.after(() => rmSync(this.drive, { recursive: true }));
    this.project = this.path("Users/Zoë O'Neil/my [new] project");
    this.programs = this.path('Program Files (x86)');
    this.visualStudio = join(this.programs, 'Microsoft Visual Studio/2022/BuildTools');

    for (const path of COPIED) cpSync(join(ROOT, path), join(this.project, path), { recursive: true });
    for (const folder of ['node_modules', 'qml']) symlinkSync(join(ROOT, folder), join(this.project, folder));
    mkdirSync(this.path('Windows/System32'), { recursive: true });
    for (const tool of ['git.exe', 'node.exe', 'npm.cmd']) putTool(this.path('on path', tool));
    putTool(join(this.programs, 'NSIS/makensis.exe'));
    this.#addVisualStudio();
    this.qt = this.addQt('6.8.3');
  }

  #addVisualStudio() {
    putTool(join(this.programs, 'Microsoft Visual Studio/Installer/vswhere.exe'));
    put(join(this.visualStudio, 'Common7/Tools/Launch-VsDevShell.ps1'), DEVELOPER_SHELL);
    for (const tool of ['cl', 'rc', 'cmake', 'ctest', 'ninja'])
      putTool(join(this.visualStudio, `bin/${tool}.exe`));
    for (const library of ['CRT/msvcp140', 'CRT/vcruntime140', 'MFC/mfc140'])
      put(join(this.visualStudio, `VC/Redist/MSVC/14.44.35112/x64/Microsoft.VC143.${library}.dll`));
  }

  addQt(version, folder = this.path('Qt', version, 'msvc2022_64')) {
    put(join(folder, 'mkspecs/qconfig.pri'), `QT_ARCH = x86_64\r\nQT_VERSION = ${version}\r\n`);
    for (const module of ['Core', 'HttpServer', 'WebSockets', 'Quick', 'Svg', 'TextToSpeech', 'Multimedia'])
      put(join(folder, `lib/Qt6${module}.lib`));
    for (const ending of ['spdx', 'source.spdx', 'spdx.json'])
      put(join(folder, `sbom/qtbase-${version}.${ending}`));
    put(join(folder, 'plugins/tls/qopensslbackend.dll'));
    putTool(join(folder, 'bin/windeployqt.exe'));
    return folder;
  }

  path(...parts) {
    return join(this.drive, ...parts);
  }

  remove(...parts) {
    rmSync(join(...parts), { recursive: true });
  }

  run(...args) {
    return this.powerShell('-File', join(this.project, 'installer/run.ps1'), ...args);
  }

  /** Resolves once it, and any program that it has started, has ended. */
  powerShell(...args) {
    const calls = this.path('calls');
    put(calls, '');
    const { project, visualStudio } = this;
    const env = {
      PATH: `${this.path('on path')}:/usr/bin`,
      HOME: this.drive,
      LANG: 'C.UTF-8',
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      SystemDrive: this.drive,
      SystemRoot: this.path('Windows'),
      'ProgramFiles(x86)': this.programs,
      STAND_IN_MACHINE: JSON.stringify({
        project,
        visualStudio,
        calls,
        realCmake: REAL_CMAKE,
        ...this.faults,
      }),
    };
    return new Promise((resolve) => {
      const options = { env, cwd: this.drive, timeout: 120_000 };
      execFile(process.env.PWSH ?? 'pwsh', ['-NoProfile', ...args], options, (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr, calls: readFileSync(calls, 'utf8') }),
      );
    });
  }
}
