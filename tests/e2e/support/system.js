// Starts the programs under test. The Windows ones run under Wine, and get Windows' paths; the tests stay in Linux.
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { copyFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const built = (path) => fileURLToPath(new URL(`../../../build/${path}`, import.meta.url));

export const CLI = process.env.CURSOR_REMOTE_CLI ?? built('bin/cursor-remote-cli');
export const isWindows = CLI.endsWith('.exe');
const SUFFIX = isWindows ? '.exe' : '';
export const APP = join(dirname(CLI), `cursor-remote${SUFFIX}`);
const TOOLS = process.env.TEST_TOOLS ?? built('tests');
export const tool = (name) => join(TOOLS, name + SUFFIX);

/** The options of a test that Wine cannot run. */
export const notUnderWine = (reason) => ({ skip: isWindows && reason });
export const NEEDS_LINKS = notUnderWine("Wine does not show symbolic links to Windows' programs");
export const NEEDS_MODES = notUnderWine("It is about POSIX's file modes");
export const NEEDS_POP_UPS = notUnderWine(
  "The screen reader cannot read the tooltips and notifications of Wine's tray",
);
export const NEEDS_LINUX_CURSOR = notUnderWine("Its stand-in for Cursor's program runs only on Linux");
export const NEEDS_LINUX = notUnderWine('It is about a part of the Linux desktop');

// Debian's `wine` is a script, which would cost each start a shell.
const WINE = '/usr/lib/wine/wine64';
const DRIVE_C = join(process.env.WINEPREFIX ?? '', 'drive_c');
const PROFILES = join(DRIVE_C, 'users');
// So each temporary folder can be a user's profile.
if (isWindows) process.env.TMPDIR = PROFILES;
const WINE_VARIABLES = /^(WINE.*|POWERSHELL_.*|USER|USERPROFILE|APPDATA|LOCALAPPDATA)$/;
/** Linux's programs read these. */
const HOST_VARIABLES = /^(LD_.*|FAKETIME_.*|XDG_RUNTIME_DIR|HOME|PATH|FAKE_WSL_.*)$/;

/** A file's path as the programs have it, with the slashes of Qt. */
export function qtPath(path) {
  if (!isWindows) return path;
  if (path.startsWith(`${DRIVE_C}/`)) return `C:${path.slice(DRIVE_C.length)}`;
  return `Z:${path}`;
}

/** The same, as the list of projects has it: with Cursor's lower-case drive. */
export const projectPath = (path) => qtPath(path).replace(/^\w:/, (drive) => drive.toLowerCase());

/** The same, as a user would see it. */
export const nativePath = (path) => (isWindows ? qtPath(path).replaceAll('/', '\\') : path);

/** The way back, for the tests' own use. */
export function hostPath(path) {
  if (!isWindows) return path;
  return path.replaceAll('\\', '/').replace(/^z:/i, '').replace(/^c:/i, DRIVE_C);
}

/** The command for the shell in which the programs run commands. */
export const inShell = (bash, powerShell) => (isWindows ? powerShell : bash);

/** Where programs keep a user's settings. */
export const configFolderIn = (home) => join(home, isWindows ? 'AppData/Roaming' : '.config');

/** A path has a second slash, which an option such as /S lacks. */
const translated = (word) => (/^\/.+\//.test(word) ? nativePath(word) : String(word));

/** Wine finds a profile by the user's name, and Qt falls back on the variable if there is no such folder. */
const profileAt = (home) => ({
  USER: dirname(home) === PROFILES ? basename(home) : `absent-${randomUUID()}`,
  USERPROFILE: nativePath(home),
  APPDATA: nativePath(configFolderIn(home)),
  LOCALAPPDATA: nativePath(join(home, 'AppData/Local')),
});

/** What a test has put before the usual PATH stays there, and a PATH without the usual one stays so. */
function windowsPath(path = process.env.PATH) {
  const added = path.replace(process.env.PATH, '').split(delimiter).filter(Boolean).map(nativePath);
  return [...added, path.includes(process.env.PATH) ? process.env.INSTALLED_PATH : ''].join(';');
}

/** The file, arguments and options with which to start it. */
export function launching(program, args, { env = {}, ...options }) {
  if (!program.endsWith('.exe')) return [program, args, { env, ...options }];
  const given = Object.entries(env).filter(([, value]) => value !== undefined);
  const variables = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => WINE_VARIABLES.test(name))),
    ...(env.HOME && profileAt(env.HOME)),
    ...Object.fromEntries(
      given.map(([name, value]) => [name, HOST_VARIABLES.test(name) ? value : translated(value)]),
    ),
    ...(dirname(program) !== TOOLS && { WINEPATH: windowsPath(env.PATH) }),
    // For the Linux programs that Wine starts, such as xdg-open.
    PATH: env.PATH ?? process.env.PATH,
    LANG: 'C.UTF-8',
    // Wine's search for a Wayland display complains without it.
    XDG_RUNTIME_DIR: '/nonexistent',
  };
  return [WINE, [translated(program), ...args.map(translated)], { ...options, env: variables }];
}

/** Under Wine, what a program was starting as it ended can live on, and would hold back its `close` event. */
function closingOnExit(child) {
  const closeOutput = () =>
    setImmediate(() => [child.stdout, child.stderr].forEach((stream) => stream?.destroy()));
  if (isWindows) child.on('exit', () => setTimeout(closeOutput, 1000).unref());
  return child;
}

/** As `spawn`. SIGINT reaches a Windows program as Ctrl+C. A `wrapper` must end by running the words that follow it. */
export function spawnProgram(program, args, { wrapper = [], ...options } = {}) {
  const [file, words, all] = launching(program, args, options);
  const [first, ...rest] = [...wrapper, file, ...words];
  return closingOnExit(spawn(first, rest, all));
}

/** Windows ends the lines of text on a standard stream with CRLF. */
export const withPlainLines = (text) => (isWindows ? text.replaceAll('\r\n', '\n') : text);

/** Runs it to its end. Resolves with `{status, stdout, stderr}`. */
export function runProgram(program, args, { input, ...options } = {}) {
  return new Promise((resolve) => {
    const all = { timeout: isWindows ? 120_000 : 20_000, maxBuffer: Infinity, ...options };
    const child = execFile(...launching(program, args, all), (error, stdout, stderr) =>
      resolve({
        status: error ? (error.code ?? error.signal) : 0,
        stdout: withPlainLines(stdout),
        stderr: withPlainLines(stderr),
      }),
    );
    closingOnExit(child)
      .stdin.on('error', () => {})
      .end(input);
  });
}

/** The path that `writeProgram(path)` gives. */
export const programAt = (path) => path + SUFFIX;

/** Makes a script into a program that ours can start. */
export function writeProgram(path, script) {
  writeFileSync(path, script, { mode: 0o755 });
  if (isWindows) copyFileSync(tool('linux_program'), programAt(path));
  return programAt(path);
}
