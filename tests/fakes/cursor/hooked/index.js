// Cursor 3.32, which has no debugging port: all that shows of it is its hooks, its files and its process.
import { createHash } from 'node:crypto';
import { join, resolve } from 'node:path';
import { Chat } from './chat.js';
import { Hooks } from './hooks.js';
import { Log } from './log.js';
import { launchesIn, Program, runningIn } from './program.js';
import { Store } from './store.js';

export { DECOY_SECRET } from '../database.js';
export { install, VERSION } from './program.js';

const CHOICES = {
  runMode: ['everything', 'allowlist', 'auto-review'],
  layout: ['chunked', 'old'],
  transcripts: ['full', 'none', 'no-tools'],
  cardLog: ['renderer', 'agent-host'],
};
const DEFAULTS = {
  ...Object.fromEntries(Object.entries(CHOICES).map(([name, [first]]) => [name, first])),
  home: null,
  env: {},
  allowlist: [],
  reviewCardChance: 0.5,
  databaseDelayMs: 300,
  losesQuickOutput: false,
  startsPowerShell: false,
  seed: 1,
  onPrompt: null,
};

function checkOption(name, value) {
  const isChance = name !== 'losesQuickOutput' || (value >= 0 && value <= 1);
  if (!(name in DEFAULTS) || CHOICES[name]?.includes(value) === false || !isChance)
    throw new Error(`Bad option: ${name} = ${value}`);
}

/** A function that is true with the given probability, in the same sequence for the same seed. */
function seededChance(seed) {
  let draws = 0;
  return (probability) => {
    if (probability <= 0 || probability >= 1) return probability >= 1;
    return createHash('sha1').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32 < probability;
  };
}

const programFolderOf = (home) => join(home, 'cursor-program');

export const isRunningIn = (home) => runningIn(programFolderOf(home)).length > 0;

export class HookedCursor {
  /** What really happened, in order. */
  record = [];
  chats = [];
  #world;
  #program;
  #stopped = Promise.resolve();
  #killHooks = () => this.#world.hooks.kill();

  static async start(given) {
    const entries = Object.entries(given).filter(([, value]) => value !== undefined);
    for (const [name, value] of entries) checkOption(name, value);
    const cursor = new HookedCursor({
      ...DEFAULTS,
      ...Object.fromEntries(entries),
      home: resolve(given.home),
    });
    try {
      await cursor.restart();
    } catch (error) {
      await cursor.close();
      throw error;
    }
    return cursor;
  }

  constructor(options) {
    // What its parts share.
    this.#world = {
      options,
      isRunning: false,
      chance: seededChance(options.seed),
      note: (entry) => void this.record.push({ ...entry, at: performance.now() }),
      store: new Store(options.home, options.databaseDelayMs),
      log: null,
    };
    this.#world.hooks = new Hooks(this.#world);
    this.#world.store.setRunMode(options.runMode, options.allowlist);
    this.#program = new Program(programFolderOf(options.home));
    // Hooks are in process groups of their own, and would outlive a test that fails.
    process.on('exit', this.#killHooks);
  }

  get programPath() {
    return this.#program.path;
  }

  get databasePath() {
    return this.#world.store.path;
  }

  get logFolder() {
    return this.#world.log.folder;
  }

  get isRunning() {
    return this.#world.isRunning;
  }

  openChat(options = {}) {
    const chat = new Chat(this.#world, options);
    this.chats.push(chat);
    return chat;
  }

  hooks() {
    return this.#world.hooks.running();
  }

  launches() {
    return launchesIn(this.#program.folder);
  }

  async setRunMode(mode) {
    checkOption('runMode', mode);
    const { options, store } = this.#world;
    options.runMode = mode;
    store.setRunMode(mode, options.allowlist);
    await store.flush();
  }

  async flushDatabase() {
    await this.#world.store.flush();
  }

  /** As a crash: nothing is written and no hook is told. */
  async kill() {
    const { hooks, store } = this.#world;
    this.#world.isRunning = false;
    for (const chat of this.chats) chat.unload();
    this.#stopped = Promise.all([this.#stopped, hooks.kill(), store.close(), this.#program.stop()]);
    await this.#stopped;
  }

  async restart() {
    await (this.isRunning ? this.kill() : this.#stopped);
    this.#world.log = new Log(this.#world.options.home);
    const onQuit = () => {
      this.#world.note({ type: 'quit' });
      this.kill();
    };
    await Promise.all([this.#world.store.open(), this.#program.start(onQuit)]);
    this.#world.isRunning = true;
  }

  async close() {
    await this.kill();
    this.#world.hooks.close();
    process.off('exit', this.#killHooks);
  }
}
