// Stands in for Cursor's program: it takes Cursor's command line, and starts and ends as Electron does.
// In place of a browser of its own, its debugging port leads to the simulator's.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { until } from './until.js';

const SCRIPT = fileURLToPath(import.meta.url);

export class FakeCursor {
  constructor(folder, simulatorPort) {
    this.folder = folder;
    this.path = join(folder, 'cursor');
    this.simulatorPort = simulatorPort;
    writeFileSync(join(folder, 'record'), '');
  }

  /** With `hidesVersion` it has no package.json, like an AppImage. */
  install({ version = '3.31.15', hidesVersion = false } = {}) {
    const command = `exec -a "$0" '${process.execPath}' '${SCRIPT}' '${this.folder}' ${this.simulatorPort} "$@"`;
    writeFileSync(this.path, `#!/bin/bash\n${command}\n`, { mode: 0o755 });
    if (!hidesVersion) mkdirSync(join(this.folder, 'resources/app'), { recursive: true });
    this.update(version);
  }

  /** Replaces its files. A process that is running stays as it is. */
  update(version) {
    writeVersion(this.folder, version);
  }

  updateOnQuit(version) {
    writeFileSync(join(this.folder, 'pending-update'), version);
  }

  /** What has happened to it: `{event: 'refused' | 'started' | 'asked' | 'closed', pid, flags}`. */
  record() {
    return readRecord(this.folder);
  }

  events() {
    return this.record().map(({ event }) => event);
  }

  /** Resolves once exactly these have happened. */
  expectEvents(...events) {
    return until(
      () => this.events().join() === events.join(),
      () => this.events().join(),
    );
  }

  /** While a hold is on, it does not open its port (`'port'`) or does not close (`'close'`). */
  hold(what, isOn) {
    writeFileSync(join(this.folder, `hold-${what}`), isOn ? 'on' : '');
  }

  killAll() {
    for (const pid of runningIn(this.folder)) process.kill(pid, 'SIGKILL');
  }
}

function writeVersion(folder, version) {
  writeFileSync(join(folder, 'version'), version);
  const app = join(folder, 'resources/app');
  if (existsSync(app)) writeFileSync(join(app, 'package.json'), JSON.stringify({ version }));
}

/** The switch that this version does not start with, if there is one. */
function refusedSwitch(folder, flags) {
  const [major, minor] = readFileSync(join(folder, 'version'), 'utf8').split('.').map(Number);
  const isNew = major > 3 || (major === 3 && minor >= 32);
  return isNew && flags.find((flag) => /^--(remote-debugging-(port|pipe)|inspect)(=|$)/.test(flag));
}

function readRecord(folder) {
  const lines = readFileSync(join(folder, 'record'), 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

function runningIn(folder) {
  const started = readRecord(folder).filter(({ event }) => event === 'started');
  const isThisProgram = (pid) =>
    existsSync(`/proc/${pid}`) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(folder);
  return started.map(({ pid }) => pid).filter(isThisProgram);
}

async function main([folder, simulatorPort, ...flags]) {
  const note = (event) =>
    appendFileSync(join(folder, 'record'), `${JSON.stringify({ event, pid: process.pid, flags })}\n`);
  const released = async (what) => {
    const file = join(folder, `hold-${what}`);
    while (existsSync(file) && readFileSync(file, 'utf8')) await sleep(20);
  };
  if (process.env.ELECTRON_RUN_AS_NODE) throw new Error(`bad option: ${flags[0]}`);
  const refused = refusedSwitch(folder, flags);
  if (refused) {
    note('refused');
    console.error(`${refused} is not supported in this build`);
    await sleep(200);
    process.exit(1);
  }
  // A second launch joins the first, and its flags are lost.
  if (runningIn(folder).length > 0) return;

  // The first signal is Quit, which an unsaved file can hold up. A second one kills.
  process.once('SIGTERM', async () => {
    note('asked');
    await released('close');
    const pending = join(folder, 'pending-update');
    if (existsSync(pending)) writeVersion(folder, readFileSync(pending, 'utf8'));
    note('closed');
    process.exit(0);
  });
  setInterval(() => existsSync(folder) || process.exit(1), 500);
  note('started');

  const port = flags.map((flag) => /^--remote-debugging-port=(\d+)$/.exec(flag)?.[1]).find(Boolean);
  if (!port) return;
  await released('port');
  createServer((client) => {
    const browser = connect(Number(simulatorPort), '127.0.0.1');
    client.on('error', () => browser.destroy()).pipe(browser);
    browser.on('error', () => client.destroy()).pipe(client);
  }).listen(Number(port), '127.0.0.1');
}

if (process.argv[1] === SCRIPT) await main(process.argv.slice(2));
