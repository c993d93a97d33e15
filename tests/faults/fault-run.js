// Three phones and a Telegram user act while everything around them fails. The method is in docs/faults.md.
import { setTimeout as sleep } from 'node:timers/promises';
import { Relay } from '../e2e/support/relay.js';
import { until } from '../e2e/support/until.js';
import { startTelegram } from '../fakes/telegram/index.js';
import { Dice } from './dice.js';
import { PhoneUser } from './phone-user.js';
import { TelegramUser } from './telegram-user.js';

const USERS_MOVES = ['tap', 'repeat', 'steer', 'stop'];
const ACTIONS_BETWEEN_MISHAPS = 90;
const MOST_PROMPTS_WAITING = 6;

const isUnderWay = ({ state }) => state === 'queued' || state === 'sending';

class FaultRun {
  mishaps = {};
  phones = [];

  constructor(Cursor, seed) {
    this.dice = new Dice(seed);
    this.cursor = new Cursor(this.dice);
    this.ledger = this.cursor.ledger;
  }

  async start() {
    const { ledger, dice } = this;
    this.telegram = await startTelegram();
    this.relay = new Relay({
      DEBOUNCE_MS: '50',
      TELEGRAM_ENABLED: 'true',
      TELEGRAM_API_URL: this.telegram.url,
      TELEGRAM_BOT_TOKEN: this.telegram.token,
      TELEGRAM_ALLOWED_USERS: '1001',
      TELEGRAM_CONTENT: 'alerts',
    });
    await this.cursor.start(this.relay);
    await this.relay.start();
    for (const deltas of [true, true, false])
      this.phones.push(await PhoneUser.join(this.relay, { deltas }, ledger, dice));
    this.users = [...this.phones, await TelegramUser.join(this.telegram, this.cursor.chatIds, ledger, dice)];
  }

  async play(actions) {
    const { moves, mishaps: order, maxPauseMs } = this.cursor;
    let nextMishapAt = ACTIONS_BETWEEN_MISHAPS;
    for (let done = 0, mishaps = 0; done < actions;) {
      if (await this.#move(this.dice.weighted(moves))) done++;
      if (done === nextMishapAt) {
        nextMishapAt += ACTIONS_BETWEEN_MISHAPS - this.dice.below(ACTIONS_BETWEEN_MISHAPS / 2);
        await this.#mishap(order[mishaps++ % order.length]);
      }
      await sleep(this.dice.below(maxPauseMs));
    }
  }

  /** Lets all that is under way end. */
  async settle() {
    for (const { network } of this.phones) network.resume();
    await this.cursor.calmDown?.();
    const isQuiet = async () => {
      await this.#unblockPrompts();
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
    await this.cursor.close();
    await this.relay?.dispose();
  }

  /** Resolves with whether a user has acted. */
  async #move(name) {
    const user = this.dice.pick(this.users);
    if (USERS_MOVES.includes(name)) return user[name]?.();
    if (name !== 'prompt') return void (await this.cursor[name]());
    await this.#unblockPrompts();
    const hasRoom = this.#outbox()?.filter(isUnderWay).length < MOST_PROMPTS_WAITING;
    const chatId = this.dice.pick(Object.values(this.cursor.chatIds));
    return hasRoom && user.prompt(`Prompt ${this.ledger.written.length}`, chatId);
  }

  async #mishap(name) {
    this.mishaps[name] = (this.mishaps[name] ?? 0) + 1;
    if (this.relay.hasEnded) throw new Error(`The relay has ended by itself:\n${this.relay.output}`);
    for (const { network } of this.phones) network.resume();
    if (name === 'stall') return this.dice.pick(this.phones.slice(1)).network.stall();
    if (name !== 'killRelay') return this.cursor[name]();
    await this.relay.stop('SIGKILL');
    await this.relay.start();
  }

  /** The first phone's connection is never stalled. */
  #outbox() {
    return this.phones[0].client.state?.outbox;
  }

  #unblockPrompts() {
    return this.cursor.unblock(this.#outbox() ?? []);
  }
}

/**
 * Resolves with `{faults, totals}`; `faults` has only the kinds that were found.
 * `Cursor` brings its `ledger`, the weights of all `moves` and the order of `mishaps`, and a method for each of its own.
 */
export async function runFaults(Cursor, { seed, actions }) {
  const run = new FaultRun(Cursor, seed);
  try {
    await run.start();
    await run.play(actions);
    await run.settle();
    return {
      faults: Object.fromEntries(Object.entries(run.ledger.faults()).filter(([, cases]) => cases.length)),
      totals: { ...run.ledger.totals(), ...run.users.at(-1).totals(), ...run.mishaps },
    };
  } finally {
    await run.close();
  }
}
