// The real tray app on a Desk, with a home and a data folder of its own.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { Client } from './client.js';
import { Desk } from './desk.js';
import { Relay } from './relay.js';
import { APP, spawnProgram } from './system.js';
import { until } from './until.js';

/** A line of the log that is not ours: from Qt, or from QML. Qt's bridge to AT-SPI is known to chatter. */
const FOREIGN_WARNING = /^(?!\S+ \w+ (cr\.|qt\.accessibility\.atspi)).+/gm;
/** Qt says these of calls that Wine lacks. */
const WINE_WARNING = /^.*(Unable to open monitor interface|EnableNonClientDpiScaling\(\) failed).*/gm;

export class TrayApp extends Relay {
  #clients = [];

  constructor(desk, env) {
    super({ SERVER_PORT: '', ...env });
    // What would open a link or a folder only writes it down.
    const programs = join(this.folder, 'bin');
    this.openedFile = join(this.folder, 'opened');
    mkdirSync(programs);
    writeFileSync(this.openedFile, '');
    writeFileSync(join(programs, 'xdg-open'), `#!/bin/sh\necho "$1" >>"${this.openedFile}"\n`, {
      mode: 0o755,
    });
    this.env = {
      ...this.env,
      ...desk.env,
      HOME: this.folder,
      MALLOC_PERTURB_: '165', // Makes the use of freed memory crash.
      PATH: `${programs}:${process.env.PATH}`,
      ...env,
    };
  }

  get settingsFile() {
    return join(this.dataDir, 'settings.env');
  }

  /** Writes the settings file, and takes the same names out of the environment. */
  store(settings) {
    const entries = Object.entries(settings);
    mkdirSync(this.dataDir, { recursive: true });
    writeFileSync(this.settingsFile, entries.map(([name, value]) => `${name}=${value}\n`).join(''));
    for (const [name] of entries) delete this.env[name];
  }

  async start(args = [], extraEnv = {}) {
    this.spawn(APP, args, extraEnv);
    const status = await until(
      async () => this.hasEnded || (await this.status()).url,
      () => this.output,
    );
    if (this.hasEnded) throw new Error(`The app did not start: ${this.output}`);
    this.url = status;
    return this;
  }

  /** Starts it a second time, and resolves with that process's exit code. */
  async launchAgain(args = []) {
    return (await once(spawnProgram(APP, args, { env: this.env, stdio: 'ignore' }), 'exit'))[0];
  }

  async status() {
    return JSON.parse((await this.cli('status', '--json')).stdout);
  }

  /** `doctor`'s checks, by name. */
  async doctor() {
    const checks = JSON.parse((await this.cli('doctor', '--json')).stdout);
    return Object.fromEntries(checks.map((check) => [check.name, check]));
  }

  /** Pairs a device, unless `auth` has a token, and connects it. */
  async connect(auth) {
    const client = new Client(this.url, { token: auth?.token ?? (await this.pair()).token, ...auth });
    this.#clients.push(client);
    await client.waitFor(() => true);
    return client;
  }

  /** What it has handed to the browser or the file manager. */
  opened() {
    return readFileSync(this.openedFile, 'utf8').split('\n').filter(Boolean);
  }

  async stop(signal) {
    const ending = await super.stop(signal);
    assert.deepEqual(
      this.output.replace(WINE_WARNING, '').match(FOREIGN_WARNING) ?? [],
      [],
      'Qt or QML has warned',
    );
    return ending;
  }

  async dispose() {
    for (const client of this.#clients) client.close();
    await super.dispose();
  }
}

/** Call inside a `describe`. Its tests share one Desk; each gets its own app, not yet started. */
export function useDesk(options) {
  const desk = new Desk();
  before(() => desk.start(options));
  after(() => desk.close());

  function newApp(test, env) {
    assert.ok(env.CDP_URL, 'The default CDP_URL could be a real Cursor');
    const app = new TrayApp(desk, env);
    test.after(() => app.dispose());
    return app;
  }
  return { desk, newApp };
}
