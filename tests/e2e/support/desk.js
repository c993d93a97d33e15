// A desktop of its own: an X server, a window manager, a tray, and both message buses.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { until } from './until.js';

const SCREEN_READER =
  process.env.SCREEN_READER ?? fileURLToPath(new URL('../../../build/tests/screen_reader', import.meta.url));
const TRAY_HEIGHT = 32;

/** The underlined letters of the tray's menu. */
export const MENU = { open: 'o', pair: 'p', pause: 'r', settings: 's', quit: 'q' };

export class Desk {
  #started = [];
  #tray = null;

  async start({ tray = true, scale = 1 } = {}) {
    this.folder = mkdtempSync(join(tmpdir(), 'desk-'));
    const runtime = join(this.folder, 'run');
    mkdirSync(runtime, { mode: 0o700 });
    this.env = { PATH: process.env.PATH, HOME: this.folder, XDG_RUNTIME_DIR: runtime, LANG: 'C.UTF-8' };

    const screen = `${1280 * scale}x${860 * scale}x24`;
    const server = ['-displayfd', '1', '-screen', '0', screen, '-nolisten', 'tcp', '-noreset'];
    this.env.DISPLAY = `:${await firstLine(this.launch('Xvfb', server))}`;
    const bus = () => firstLine(this.launch('dbus-daemon', ['--session', '--nofork', '--print-address']));
    this.env.DBUS_SYSTEM_BUS_ADDRESS = await bus();
    this.env.DBUS_SESSION_BUS_ADDRESS = await bus();

    await firstLine(this.launch('openbox', ['--startup', 'echo ready']));
    if (tray) await this.startTray();
    await this.read(); // Starts the accessibility bus.
    return this;
  }

  async startTray() {
    const options = ['--edge', 'bottom', '--align', 'left', '--widthtype', 'pixel', '--width', '200'];
    this.#tray = this.launch('trayer', [...options, '--height', String(TRAY_HEIGHT), '--padding', '0']);
    await until(() => this.#trayWindow());
  }

  stopTray() {
    return end(this.#tray);
  }

  async close() {
    for (const child of this.#started.reverse()) await end(child);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Starts a program that lasts until the desk closes. It leads a group, which ends with it. */
  launch(program, args, input) {
    const stdio = [input === undefined ? 'ignore' : 'pipe', 'pipe', 'ignore'];
    const child = spawn(program, args, { env: this.env, detached: true, stdio });
    child.stdin?.end(input);
    this.#started.push(child);
    return child;
  }

  /** Runs a program to its end, and resolves with its output. */
  async run(program, ...args) {
    const options = { env: this.env, maxBuffer: Infinity, timeout: 60_000 };
    return (await promisify(execFile)(program, args.map(String), options)).stdout;
  }

  /** All that a screen reader finds: `{window, isWindow, role, name, description, box, is...}`. */
  async read() {
    return JSON.parse(await this.run(SCREEN_READER));
  }

  /** Resolves with the first thing of that name, or whose name matches. `also` holds other fields. */
  async find(name, also = {}) {
    let seen = [];
    return until(
      async () => (seen = await this.read()).find((node) => fits(node, { name, ...also })),
      () => `No ${name} ${JSON.stringify(also)} in:\n${outline(seen)}`,
    );
  }

  async findNo(name, also = {}) {
    let seen = [];
    await until(
      async () => !(seen = await this.read()).some((node) => fits(node, { name, ...also })),
      () => `Still ${name} in:\n${outline(seen)}`,
    );
  }

  /** The titles of the open windows, as the window manager has them. */
  async windows() {
    const lines = (await this.run('wmctrl', '-l').catch(() => '')).split('\n');
    const titles = lines.map((line) => /^\S+ +\d+ +\S+ (.*)$/.exec(line)?.[1]).filter(Boolean);
    return titles.map((title) => title.replace(/ — CursorRemote$/, '')).sort();
  }

  async expectWindows(...titles) {
    const wanted = titles.sort().join();
    await until(
      async () => (await this.windows()).join() === wanted,
      async () => `Open: ${await this.windows()}`,
    );
  }

  /** Clicks it with the real pointer, once it says that it is ready. */
  async click(name, also = {}) {
    const ready = { role: /^(?!label|text$|heading)/, isEnabled: true, description: /^(?!Not ready yet)/ };
    const { window, box } = await this.find(name, { ...ready, ...also });
    if ((await this.windows()).includes(window)) await this.#raise(window);
    await this.clickAt(box[0] + box[2] / 2, box[1] + box[3] / 2);
  }

  clickAt(x, y, button = 1) {
    return this.run('xdotool', 'mousemove', Math.round(x), Math.round(y), 'click', button);
  }

  /** Replaces what a field holds. */
  async fill(name, text) {
    await this.click(name, { role: 'text' });
    await this.find(name, { role: 'text', isFocused: true });
    await this.press('ctrl+a', 'BackSpace');
    await this.type(text);
  }

  type(text) {
    return this.run('xdotool', 'type', '--', text);
  }

  press(...keys) {
    return this.run('xdotool', 'key', ...keys);
  }

  /** As the title bar's button does. */
  async closeWindow(title) {
    await this.run('wmctrl', '-i', '-c', await this.#windowId(title));
    await until(async () => !(await this.windows()).includes(title));
  }

  async minimise(title) {
    await this.run('xdotool', 'windowminimize', '--sync', await this.#windowId(title));
  }

  async resize(title, width, height) {
    await this.run('xdotool', 'windowsize', '--sync', await this.#windowId(title), width, height);
  }

  /** The box of the icon in the tray, once there is one. */
  trayIcon() {
    return until(async () => {
      const tree = await this.run('xwininfo', '-id', await this.#trayWindow(), '-tree');
      const place = /"CursorRemote".* (\d+)x(\d+)\S+ +\+(\d+)\+(\d+)/.exec(tree)?.slice(1).map(Number);
      return place?.[0] > 1 && [place[2], place[3], place[0], place[1]];
    });
  }

  async clickTray(button = 1) {
    const [x, y, width, height] = await this.trayIcon();
    await this.clickAt(x + width / 2, y + height / 2, button);
  }

  async openTrayMenu() {
    await this.clickTray(3);
    // A screen reader learns of a menu by its events; it is not in the tree.
    const search = ['search', '--sync', '--onlyvisible', '--maxdepth', 1, '--classname', '^cursor-remote$'];
    await this.run('xdotool', ...search);
  }

  /** By the keyboard: an entry's underlined letter, or the arrows and Return. */
  async chooseFromTray(...keys) {
    await this.openTrayMenu();
    await this.press(...keys);
  }

  /** Rests the pointer on the icon until its tooltip matches. */
  async expectTooltip(pattern) {
    const [x, y, width, height] = await this.trayIcon();
    let tip;
    await until(
      async () => {
        const shown = (await this.read()).find((node) => node.role === 'tool tip');
        if (shown && shown.name !== tip && pattern.test((tip = shown.name))) return true;
        // A tooltip that is up keeps its text, so leave and come back.
        if (shown) await this.run('xdotool', 'mousemove', 600, 5);
        if (shown) await this.findNo(/./, { role: 'tool tip' });
        await this.run('xdotool', 'mousemove', x + width / 2, y + height / 2);
        return false;
      },
      () => `The tooltip said: ${tip}`,
    );
    await this.run('xdotool', 'mousemove', 600, 5);
  }

  /** Of one window, or with no title of the whole screen. */
  async screenshot(path, title) {
    if (title) await this.#raise(title);
    await this.run('import', '-silent', '-window', title ? await this.#windowId(title) : 'root', path);
  }

  /** What a camera would read from the screen. */
  async scanQrCode() {
    const picture = join(this.folder, 'screen.png');
    return until(async () => {
      await this.screenshot(picture);
      const options = ['--quiet', '--raw', '--nodbus', '-Sdisable', '-Sqrcode.enable'];
      return (await this.run('zbarimg', ...options, picture).catch(() => '')).trim();
    });
  }

  clipboard() {
    return this.run('xclip', '-selection', 'clipboard', '-out');
  }

  async #raise(title) {
    await this.run('xdotool', 'windowactivate', '--sync', await this.#windowId(title));
  }

  #windowId(title) {
    return until(async () => {
      const lines = (await this.run('wmctrl', '-l').catch(() => '')).split('\n');
      const line = lines.find((one) => one.replace(/ — CursorRemote$/, '').endsWith(` ${title}`));
      return line?.split(' ')[0];
    });
  }

  async #trayWindow() {
    const search = ['search', '--onlyvisible', '--class', 'trayer'];
    return (await this.run('xdotool', ...search).catch(() => '')).split('\n')[0];
  }
}

function fits(node, wanted) {
  const same = (value, expected) => (expected instanceof RegExp ? expected.test(value) : value === expected);
  return Object.entries(wanted).every(([field, expected]) => same(node[field], expected));
}

function outline(nodes) {
  return nodes.map((node) => `[${node.window}] ${node.role}: ${node.name} (${node.description})`).join('\n');
}

async function firstLine(child) {
  const ended = once(child, 'exit').then(() => Promise.reject(new Error(`${child.spawnfile} has ended.`)));
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
  return line;
}

async function end(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  process.kill(-child.pid, 'SIGTERM');
  await once(child, 'exit');
}
