// A WSL distribution called Ubuntu, behind the simulator's wsl.exe.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isWindows, launching, tool } from './system.js';

const REGISTERED = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Lxss';
export const WSL_FOLDER = isWindows
  ? join(dirname(tool('linux_program')), 'linux-programs')
  : fileURLToPath(new URL('../../fakes/cursor/wsl', import.meta.url));

/** Makes it in `folder`. A program that has `env` can reach it. */
export function makeWsl(folder) {
  const [home, programs, stopped] = ['wsl-home', 'wsl-bin', 'wsl-stopped'].map((name) => join(folder, name));
  const drive = join(folder, 'mnt c');
  for (const made of [home, programs]) mkdirSync(made);
  // Windows' files have other paths there.
  symlinkSync('/', drive);
  writeFileSync(
    join(programs, 'wslpath'),
    `#!/bin/sh\n[ "$1" = -u ] && echo "${drive}$(printf %s "\${2#Z:}" | tr '\\134' /)"\n`,
    {
      mode: 0o755,
    },
  );
  if (isWindows) execFileSync(...launching('reg.exe', ['add', `${REGISTERED}\\{ubuntu}`, '/f'], {}));
  return {
    home,
    drive,
    hooksFile: join(home, '.cursor/hooks.json'),
    env: {
      PATH: `${WSL_FOLDER}:${process.env.PATH}`,
      FAKE_WSL_HOME: home,
      FAKE_WSL_PATH: `${programs}:/usr/bin:/bin`,
      FAKE_WSL_STOPPED: stopped,
    },
    start: () => rmSync(stopped),
    stop: () => writeFileSync(stopped, ''),
    isRunning: () => !existsSync(stopped),
  };
}
