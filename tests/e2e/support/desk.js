// A desktop of its own: an X server, a window manager, a tray, and both message buses.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { isWindows, runProgram, tool } from './system.js';
import { until } from './until.js';

const START_WINE = fileURLToPath(new URL('../../../installer/windows/cross/start-wine', import.meta.url));
const TRAY_HEIGHT = 32;
const APP_SUFFIX = / [—-] CursorRemote$/;

/** The underlined letters of the tray's menu. */
export const MENU = { open: 'o', pair: 'p', pause: 'r', drive: 'd', settings: 's', quit: 'q' };

export class Desk {
  #started = [];
  #tray = null;
  #trayId = '';
  #hovers = 0;

  async start({ tray = true, scale = 1 } = {}) {
    this.folder = mkdtempSync(join(tmpdir(), 'desk-'));
    this.scale = scale;
    const runtime = join(this.folder, 'run');
    mkdirSync(runtime, { mode: 0o700 });
    this.env = {
      PATH: process.env.PATH,
      HOME: this.folder,
      XDG_RUNTIME_DIR: runtime,
      LANG: 'C.UTF-8',
    };

    const screen = `${1280 * scale}x${860 * scale}x24`;
    const server = ['-displayfd', '1', '-screen', '0', screen, '-nolisten', 'tcp', '-noreset'];
    this.env.DISPLAY = `:${await firstLine(this.launch('Xvfb', server))}`;
    await (isWindows ? this.#setUpWine() : this.#setUpLinux());

    await firstLine(this.launch('openbox', ['--startup', 'echo ready']));
    if (tray) await this.startTray();
    await this.read(); // Starts the accessibility bus.
    return this;
  }

  async #setUpLinux() {
    this.env.QT_LINUX_ACCESSIBILITY_ALWAYS_ON = '1';
    this.env.QT_SCALE_FACTOR = String(this.scale);
    const bus = () =>
      firstLine(
        this.launch('dbus-daemon', ['--config-file', this.#busConfig(), '--nofork', '--print-address']),
      );
    this.env.DBUS_SYSTEM_BUS_ADDRESS = await bus();
    this.env.DBUS_SESSION_BUS_ADDRESS = await bus();
  }

  async #setUpWine() {
    // Wine makes Windows' QT_ variables from these.
    this.env.WINEQT_PLUGIN_PATH = join(dirname(tool('screen_reader')), 'plugins');
    this.env.WINEQT_QPA_GENERIC_PLUGINS = 'screen-reader';
    const dots = ['/v', 'LogPixels', '/t', 'REG_DWORD', '/d', 96 * this.scale, '/f'];
    await runProgram('reg.exe', ['add', 'HKCU\\Control Panel\\Desktop', ...dots]);
    await promisify(execFile)(START_WINE, { env: { ...process.env, DISPLAY: this.env.DISPLAY } });
  }

  async startTray() {
    // At 150%, Wine loses a click on an icon at the bottom.
    const edge = isWindows ? 'top' : 'bottom';
    const options = ['--edge', edge, '--align', 'left', '--widthtype', 'pixel', '--width', '200'];
    this.#tray = this.launch('trayer', [...options, '--height', String(TRAY_HEIGHT), '--padding', '0']);
    this.#trayId = await until(() => this.#trayWindow());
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
    const { stdout } = await runProgram(tool('screen_reader'), [], { env: this.env, timeout: 60_000 });
    const scaled = (node) => ({ ...node, box: node.box.map((length) => length * this.scale) });
    return JSON.parse(stdout).map((node) => (node.isInRealPixels ? node : scaled(node)));
  }

  /** Resolves with the first thing of that name, or whose name matches. `also` holds other fields. */
  async find(name, also = {}) {
    let seen = [];
    return until(
      async () => (seen = await this.read()).find((node) => fits(node, { name, ...also })),
      () => `No ${name} ${JSON.stringify(also)} in:\n${outline(seen)}`,
    );
  }

  /** The same, once it has been seen twice in one place. */
  async findStill(name, also) {
    let place;
    return until(async () => {
      const node = await this.find(name, also);
      return place === (place = node.box.join()) && node;
    });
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
    return titles.map((title) => title.replace(APP_SUFFIX, '')).sort();
  }

  async activeWindow() {
    return (await this.run('xdotool', 'getactivewindow', 'getwindowname').catch(() => '')).trim();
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
    const ready = { role: /^(?!label|text$|heading)/, description: /^(?!Not (ready|available))/ };
    const { window, box } = await this.findStill(name, { ...ready, ...also });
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
      const tree = await this.run('xwininfo', '-id', this.#trayId, '-tree').catch(() => '');
      const place = /"(?:CursorRemote|explorer\.exe)".* (\d+)x(\d+)\S+ +\+(\d+)\+(\d+)/
        .exec(tree)
        ?.slice(1)
        .map(Number);
      return place?.[0] > 1 && [place[2], place[3], place[0], place[1]];
    });
  }

  /** By its title or its text. Qt draws it itself, beside the icon. */
  async clickNotification(name) {
    const { box } = await this.findStill(name, { window: '' });
    await this.clickAt(box[0] + 20, box[1] + 5);
  }

  async clickTray(button = 1) {
    const [x, y, width, height] = await this.trayIcon();
    // While a notification is up, Qt takes any click on the icon for a click on that.
    await until(async () => {
      const shown = (await this.read()).find(({ window, role }) => window === '' && role === 'label');
      if (shown) await this.clickAt(shown.box[0] + 5, shown.box[1] + 5, 3);
      return !shown;
    });
    await this.clickAt(x + width / 2, y + height / 2, button);
  }

  async openTrayMenu() {
    if (isWindows) return this.#openWineMenu();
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
        // A tooltip that is up keeps its text, so the pointer leaves and comes back.
        // Qt ignores a return to the very point where it last saw the pointer.
        await this.run('xdotool', 'mousemove', x + 3 + (this.#hovers++ % (width - 6)), y + height / 2);
        tip = (await this.find(/./, { role: 'tool tip' })).name;
        await this.run('xdotool', 'mousemove', 600, 5);
        await this.findNo(/./, { role: 'tool tip' });
        return pattern.test(tip);
      },
      () => `The tooltip said: ${tip}`,
    );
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
    return this.run('xclip', '-selection', 'clipboard', '-out').catch(() => '');
  }

  /** A bus that can start the accessibility bus and nothing else: no keyring, portal or notifier. */
  #busConfig() {
    const services = join(this.folder, 'services');
    mkdirSync(services, { recursive: true });
    copyFileSync('/usr/share/dbus-1/services/org.a11y.Bus.service', join(services, 'org.a11y.Bus.service'));
    const allowAll = '<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>';
    const file = join(this.folder, 'bus.conf');
    writeFileSync(
      file,
      `<busconfig><type>session</type><listen>unix:dir=${this.folder}</listen>` +
        `<servicedir>${services}</servicedir><policy context="default">${allowAll}</policy></busconfig>`,
    );
    return file;
  }

  /** Wine closes the menu at once if it is still handling an earlier change of focus. */
  #openWineMenu() {
    const hasKeyboard = async () => {
      const place = await this.run('xdotool', 'sleep', 0.2, 'getwindowfocus', '-f', 'getwindowgeometry');
      // Nothing else is so near the top left corner.
      return /Position: [1-9]\d?,[1-9]\d? /.test(place);
    };
    return until(async () => {
      await this.clickTray(3);
      return until(hasKeyboard, undefined, 3000).catch(() => false);
    });
  }

  async #raise(title) {
    await this.run('xdotool', 'windowactivate', '--sync', await this.#windowId(title));
  }

  #windowId(title) {
    return until(async () => {
      const lines = (await this.run('wmctrl', '-l').catch(() => '')).split('\n');
      const line = lines.find((one) => one.replace(APP_SUFFIX, '').endsWith(` ${title}`));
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
