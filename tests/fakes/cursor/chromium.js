import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { CdpPipe, withDeadline } from './cdp.js';

const USER_AGENT =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) ' +
  'Cursor/3.17.21 Chrome/142.0.0.0 Electron/39.0.0 Safari/537.36';

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-extensions',
  '--disable-dev-shm-usage',
  '--password-store=basic',
  // Hostile markup in a test must not reach the network.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  // A process for each window, so that one can freeze alone, and none to spare.
  '--disable-features=ProcessPerSiteUpToMainFrameThreshold,SpareRendererForSitePerProcess,' +
    'WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  // Chromium quits when the pipe closes, so it does not outlive even a killed test.
  '--remote-debugging-pipe',
  `--user-agent=${USER_AGENT}`,
];

export function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return found;
}

// Not Debian's script in /usr/bin, which stays as its parent: a test that kills Cursor would kill only that.
const HEADLESS_SHELL = '/usr/lib/chromium/chromium-headless-shell';

/** The headless shell is the same engine without the browser around it, so a window costs less. */
export function findHeadlessChromium() {
  return !process.env.CHROMIUM && existsSync(HEADLESS_SHELL) ? HEADLESS_SHELL : findChromium();
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const cleanups = new Set();

function cleanUpAll() {
  for (const cleanUp of cleanups) cleanUp();
}

function onSignal(signal) {
  // A program with its own handler decides when to end; the exit hook still covers it.
  if (process.listenerCount(signal) > 1) return;
  cleanUpAll();
  process.kill(process.pid, signal);
}

/** Runs `action` once: when the returned function is called, or else when this process ends. */
function atEnd(action) {
  const hook = (method) => {
    process[method]('exit', cleanUpAll);
    for (const signal of SIGNALS) process[method](signal, onSignal);
  };
  const cleanUp = () => {
    if (!cleanups.delete(cleanUp)) return;
    if (cleanups.size === 0) hook('off');
    action();
  };
  if (cleanups.size === 0) hook('on');
  cleanups.add(cleanUp);
  return cleanUp;
}

function debuggingPort(child, port) {
  return new Promise((resolve, reject) => {
    let log = '';
    const read = (data) => {
      log += data;
      const match = /DevTools listening on ws:\/\/(\S+):(\d+)\//.exec(log);
      if (!match && !log.includes('Cannot start http server')) return;
      child.stderr.off('data', read).resume();
      // Chromium falls back to IPv6 when the port is taken.
      if (match?.[1] === '127.0.0.1') resolve(Number(match[2]));
      else reject(new Error(`Debugging port ${port} is in use.`));
    };
    child.stderr.on('data', read);
    child.on('error', reject).on('exit', () => reject(new Error(`Chromium did not start:\n${log}`)));
  });
}

/** One window with no browser around it, which the window manager takes for Cursor's. */
function flagsForScreen({ scale = 1 }, url) {
  const size = ['--window-position=0,0', '--window-size=1240,760', `--force-device-scale-factor=${scale}`];
  return ['--class=Cursor', '--test-type', '--ozone-platform=x11', ...size, `--app=${url}`];
}

export async function startChromium({ port, url, screen }) {
  const program = screen ? findChromium() : findHeadlessChromium();
  const profile = mkdtempSync(join(tmpdir(), 'cursor-sim-'));
  const flags = [...FLAGS, `--remote-debugging-port=${port}`, `--user-data-dir=${profile}`];
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const child = spawn(program, [...flags, ...(screen ? flagsForScreen(screen, url) : ['--headless', url])], {
    // Its own process group: one signal ends every helper process, and Ctrl+C reaches none of them.
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    env: {
      ...process.env,
      ...(screen && { DISPLAY: screen.display }),
      TMPDIR: profile,
      XDG_CONFIG_HOME: profile,
    },
  });
  const exited = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  const removeProfile = () => rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  const kill = atEnd(() => {
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      child.kill('SIGKILL'); // Already gone, or a system without process groups.
    }
    try {
      removeProfile();
    } catch (error) {
      // A dying process is still writing there. close() tries again once it has gone.
      if (error.code !== 'ENOTEMPTY') throw error;
    }
  });
  const close = async () => {
    kill();
    await exited;
    await rm(profile, { recursive: true, force: true, maxRetries: 10 }); // Unlike rmSync, it lists the folder anew.
  };

  try {
    const cdp = new CdpPipe(child.stdio[4], child.stdio[3]);
    const actualPort = await withDeadline(debuggingPort(child, port), 'Chromium to start');
    return { cdp, port: actualPort, pid: child.pid, exited, close };
  } catch (error) {
    await close();
    throw error;
  }
}
