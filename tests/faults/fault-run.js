// Three phones and a Telegram user act while everything around them fails. The method is in docs/faults.md.
import { setTimeout as sleep } from 'node:timers/promises';
import { Relay } from '../e2e/support/relay.js';
import { until } from '../e2e/support/until.js';
import { startTelegram } from '../telegram/index.js';
import { Dice } from './dice.js';
import { Ledger } from './ledger.js';
import { PhoneUser } from './phone-user.js';
import { RestlessCursor } from './restless-cursor.js';
import { TelegramUser } from './telegram-user.js';

const MOVES = {
  tap: 30,
  repeat: 10,
  prompt: 3,
  raiseCard: 22,
  changeCard: 6,
  redrawCard: 4,
  answerAtDesk: 2,
};
const MISHAPS = ['stall', 'killRelay', 'reload', 'stall', 'killRelay', 'killCursor'];
const ACTIONS_BETWEEN_MISHAPS = 90;
const MOST_PAUSE_MS = 16;
const MOST_PROMPTS_WAITING = 6;

const isUnderWay = ({ state }) => state === 'queued' || state === 'sending';

class FaultRun {
  ledger = new Ledger();
  mishaps = {};
  phones = [];

  constructor(seed) {
    this.dice = new Dice(seed);
  }

  async start() {
    const { ledger, dice } = this;
    this.cursor = await new RestlessCursor(ledger, dice).start();
    this.telegram = await startTelegram();
    this.relay = new Relay({
      CDP_URL: this.cursor.cursor.cdpUrl,
      DEBOUNCE_MS: '50',
      TELEGRAM_ENABLED: 'true',
      TELEGRAM_API_URL: this.telegram.url,
      TELEGRAM_BOT_TOKEN: this.telegram.token,
      TELEGRAM_ALLOWED_USERS: '1001',
      TELEGRAM_CONTENT: 'alerts',
    });
    await this.relay.start();
    for (const deltas of [true, true, false])
      this.phones.push(await PhoneUser.join(this.relay, { deltas }, ledger, dice));
    this.users = [...this.phones, await TelegramUser.join(this.telegram, this.cursor.chatIds, ledger, dice)];
  }

  async play(actions) {
    let nextMishapAt = ACTIONS_BETWEEN_MISHAPS;
    for (let done = 0, mishaps = 0; done < actions;) {
      if (await this.#move(this.dice.weighted(MOVES))) done++;
      if (done === nextMishapAt) {
        nextMishapAt += ACTIONS_BETWEEN_MISHAPS - this.dice.below(ACTIONS_BETWEEN_MISHAPS / 2);
        await this.#mishap(MISHAPS[mishaps++ % MISHAPS.length]);
      }
      await sleep(this.dice.below(MOST_PAUSE_MS));
    }
  }

  /** Lets all that is under way end. */
  async settle() {
    for (const { network } of this.phones) network.resume();
    const isQuiet = async () => {
      await this.#clearLeftDrafts();
      return (
        this.users.every(({ isSettled }) => isSettled) && this.#outbox()?.every((entry) => !isUnderWay(entry))
      );
    };
    const describe = () =>
      JSON.stringify([this.users.map(({ isSettled }) => isSettled), this.#outbox()?.filter(isUnderWay)]);
    await until(isQuiet, describe);
    for (const user of this.users) user.askAgain();
    await until(isQuiet, describe);
    await this.cursor.flush();
  }

  async close() {
    for (const phone of this.phones) phone.close();
    await this.telegram?.close();
    await this.cursor?.cursor.close();
    await this.relay?.dispose();
  }

  /** Resolves with whether a user has acted. */
  async #move(name) {
    const user = this.dice.pick(this.users);
    if (name === 'tap' || name === 'repeat') return user[name]();
    if (name !== 'prompt') return void (await this.cursor[name]());
    await this.#clearLeftDrafts();
    const hasRoom = this.#outbox()?.filter(isUnderWay).length < MOST_PROMPTS_WAITING;
    const chatId = this.dice.pick(Object.values(this.cursor.chatIds));
    return hasRoom && user.prompt(`Prompt ${this.ledger.written.length}`, chatId);
  }

  async #mishap(name) {
    this.mishaps[name] = (this.mishaps[name] ?? 0) + 1;
    if (this.relay.hasEnded) throw new Error(`The relay has ended by itself:\n${this.relay.output}`);
    for (const { network } of this.phones) network.resume();
    if (name === 'stall') this.dice.pick(this.phones.slice(1)).network.stall();
    if (name === 'reload') await this.cursor.reload();
    if (name === 'killCursor') await this.cursor.kill();
    if (name === 'killRelay') {
      await this.relay.stop('SIGKILL');
      await this.relay.start();
    }
  }

  /** The first phone's connection is never stalled. */
  #outbox() {
    return this.phones[0].client.state?.outbox;
  }

  #clearLeftDrafts() {
    return this.cursor.clearDrafts(
      (draft) => draft && this.#outbox()?.some((entry) => entry.draft === draft),
    );
  }
}

/** Resolves with `{faults, totals}`. */
export async function runFaults({ seed, actions }) {
  const run = new FaultRun(seed);
  try {
    await run.start();
    await run.play(actions);
    await run.settle();
    return {
      faults: run.ledger.faults(),
      totals: { ...run.ledger.totals(), ...run.users.at(-1).totals(), ...run.mishaps },
    };
  } finally {
    await run.close();
  }
}
