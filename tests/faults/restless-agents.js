// Five chats of a Cursor 3.32 at work, someone at the desk who gets in their way, and hooks that are killed.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { processesIn } from '../bench/processes.js';
import { startHookedCursor } from '../e2e/support/hooked-scene.js';
import { freePort } from '../e2e/support/ports.js';
import { until } from '../e2e/support/until.js';
import { HookLedger, RISKY } from './hook-ledger.js';

const PROJECTS = ['shop', 'blog', 'docs', 'mail', 'maps'];
const STEPS = { risky: 8, parallel: 3, subagent: 2, harmless: 2, edit: 1 };
const MOST_STEPS = 4;
const RUN_MODES = { everything: 2, allowlist: 1, 'auto-review': 1 };
const HELD_EVENTS = ['beforeShellExecution', 'stop'];
/** What a hook prints for a Skip, a Stop or a prompt. It then lingers, so that it can be caught. */
const ANSWER = /"deny"|followup_message|additional_context/;

export class RestlessAgents {
  moves = {
    tap: 150,
    repeat: 30,
    prompt: 16,
    steer: 6,
    stop: 2,
    answerAtDesk: 24,
    promptAtRest: 10,
    promptAnyChat: 2,
    abortAtDesk: 1,
    changeRunMode: 2,
  };
  mishaps = [
    ...['stall', 'killRelay', 'killHeldHook', 'killAnsweredHook'],
    ...['killRelay', 'stall', 'killAnsweredHook', 'killCursor'],
  ];
  maxPauseMs = 20;
  ledger = new HookLedger();
  /** By project. */
  chatIds = Object.fromEntries(PROJECTS.map((project) => [project, `${project}-chat`]));
  #count = 0;
  #isCalm = false;
  #hunts = 0;
  #hunter;

  constructor(dice) {
    this.dice = dice;
  }

  async start(relay) {
    relay.env.CDP_URL = `http://127.0.0.1:${await freePort()}`;
    this.cursor = await startHookedCursor(relay, {
      seed: this.dice.below(2 ** 31),
      databaseDelayMs: 1000,
      onPrompt: (chat) => this.#work(chat),
    });
    this.ledger.record = this.cursor.record;
    for (const [at, project] of PROJECTS.entries()) {
      const folder = join(relay.folder, project);
      mkdirSync(folder);
      const window = at % 2 ? 'agents' : 'editor';
      const history = [{ prompt: 'Hello', steps: [{ say: 'Hello.' }] }];
      this.cursor.openChat({ id: this.chatIds[project], title: 'Work', folder, window, history });
    }
    this.#hunter = setInterval(() => this.#hunt(), 25);
  }

  async close() {
    clearInterval(this.#hunter);
    await this.cursor?.close();
  }

  answerAtDesk() {
    const chat = this.dice.pick(this.cursor.chats.filter(({ card }) => card));
    if (!chat) return;
    const answer = this.dice.pick(['run', 'skip']);
    if (answer === 'run') this.ledger.runAtDesk.add(chat.card.command);
    chat.answerCard(answer);
  }

  promptAtRest() {
    this.#prompt(this.dice.pick(this.cursor.chats.filter(({ isBusy }) => !isBusy)));
  }

  promptAnyChat() {
    this.#prompt(this.dice.pick(this.cursor.chats));
  }

  abortAtDesk() {
    this.dice.pick(this.cursor.chats).abort();
  }

  changeRunMode() {
    return this.cursor.setRunMode(this.dice.weighted(RUN_MODES));
  }

  killHeldHook() {
    const held = this.cursor.hooks().filter(({ event, stdout }) => HELD_EVENTS.includes(event) && !stdout);
    if (held.length > 0) this.#kill(this.dice.pick(held));
  }

  /** The next one that is seen. */
  killAnsweredHook() {
    this.#hunts++;
  }

  async killCursor() {
    this.#noteAllKilled();
    await this.cursor.restart();
  }

  /** A prompt for a chat with no hook waits for a turn that is started at the desk. */
  unblock(outbox) {
    const hooked = new Set(this.cursor.hooks().map(({ chatId }) => chatId));
    const isAwaited = ({ id }) => outbox.some(({ chatId, state }) => chatId === id && state === 'queued');
    for (const chat of this.cursor.chats)
      if (!chat.isBusy && !hooked.has(chat.id) && isAwaited(chat)) this.#prompt(chat);
  }

  /** From now on each turn ends at once, so that every waiting prompt gets its own. */
  async calmDown() {
    this.#isCalm = true;
    this.#hunts = 0;
    await Promise.all(this.cursor.chats.map((chat) => chat.abort()));
  }

  /** A hook enters the record when it ends. */
  async flush() {
    await until(() => this.cursor.chats.every(({ isBusy }) => !isBusy));
    this.#noteAllKilled();
    await this.cursor.kill();
  }

  #prompt(chat) {
    chat?.prompt(`At the desk ${++this.#count}`);
  }

  async #work(chat) {
    const risky = (options) => chat.shell(`${RISKY} step${++this.#count}`, options);
    const steps = {
      risky,
      parallel: () => Promise.all([risky(), risky(), risky()]),
      subagent: () => risky({ subagent: true }),
      harmless: () => chat.shell(`ls step${++this.#count}`),
      edit: () => chat.edit('notes.txt', { newText: `Step ${++this.#count}` }),
    };
    for (let left = 1 + this.dice.below(MOST_STEPS); left > 0 && !this.#isCalm; left--)
      await steps[this.dice.weighted(STEPS)]();
    await chat.finish('Done.');
  }

  #hunt() {
    const answered = this.#hunts > 0 && this.cursor.hooks().find(({ stdout }) => ANSWER.test(stdout));
    if (!answered) return;
    this.#hunts--;
    this.#kill(answered);
  }

  /** Our program alone. It could not know that Cursor's shell around it was killed just after its own end. */
  #kill(hook) {
    this.ledger.killed.add(hook.pid);
    for (const pid of processesIn([hook.pid])) {
      try {
        if (readFileSync(`/proc/${pid}/comm`, 'utf8').startsWith('cursor-remote'))
          process.kill(Number(pid), 'SIGKILL');
      } catch {
        // It has just ended.
      }
    }
  }

  #noteAllKilled() {
    for (const { pid } of this.cursor.hooks()) this.ledger.killed.add(pid);
  }
}
