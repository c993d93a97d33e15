// The demo's own home folder, which keeps it away from the user's Cursor and the user's desktop.
import { mkdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isRunningIn } from './hooked/index.js';

/** Makes it anew, and returns the variables that lead a program there. */
export function makeDemoHome(dataDir) {
  const home = join(dataDir, 'simulated-home');
  if (isRunningIn(home)) throw new Error(`another demo is using ${dataDir}`);
  rmSync(home, { recursive: true, force: true });
  mkdirSync(home, { recursive: true, mode: 0o700 });
  return {
    HOME: home,
    // Cursor's database is looked for here, and an entry for log-in or the menu goes where no desktop reads it.
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_DATA_HOME: join(home, '.local', 'share'),
    // The display's key would be looked for in the new home.
    XAUTHORITY: process.env.XAUTHORITY ?? join(homedir(), '.Xauthority'),
  };
}
