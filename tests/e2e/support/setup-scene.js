// The tray app beside a stand-in for Cursor's program.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { FakeCursor } from './fake-cursor.js';
import { freePort } from './ports.js';
import { useDesk } from './tray-app.js';

/** In the home folder. */
export const SHORTCUT = '.local/share/applications/cursor-with-remote-control.desktop';

export const flagsFor = (port) => [
  `--remote-debugging-port=${port}`,
  '--disable-background-timer-throttling',
  '--disable-renderer-backgrounding',
  '--disable-backgrounding-occluded-windows',
];

/** Call inside a `describe`. A debugging port that Cursor opens leads to `simulatorPort()`. */
export function useSetup(simulatorPort = () => 0) {
  const { desk, newApp } = useDesk();

  /** An app whose Cursor is a program that is not installed yet, in a folder with an awkward name. */
  async function prepare(test, env) {
    const port = await freePort();
    test.after(() => program.killAll());
    const app = newApp(test, { CDP_URL: `http://127.0.0.1:${port}`, ...env });
    const folder = join(desk.folder, `My $apps "${port}" \\ 100`);
    mkdirSync(folder);
    const program = new FakeCursor(folder, simulatorPort());
    app.env.CURSOR_PATH = program.path;
    return { app, program, port };
  }

  const ticked = (step, isChecked = true) => desk.find(step, { role: 'check box', isChecked });
  return { desk, prepare, ticked };
}
