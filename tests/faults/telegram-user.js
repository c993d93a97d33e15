// Someone in a private chat with the bot, who taps buttons old and new, and prompts by replying.
import { fromBot } from '../e2e/support/bot-scene.js';
import { until } from '../e2e/support/until.js';

const REMEMBERED = 4;

export class TelegramUser {
  #buttons = new Map();
  #taps = [];
  #prompts = [];

  /** `chatIds` maps a project to its chat. */
  static async join(telegram, chatIds, ledger, dice) {
    const user = telegram.addUser({ id: 1001, firstName: 'Dev' });
    user.say(user.chat, '/start');
    await until(() => fromBot(user.chat).length);
    return new TelegramUser({ telegram, user, chatIds, ledger, dice });
  }

  constructor(parts) {
    Object.assign(this, parts);
  }

  get isSettled() {
    return this.#prompts.every(({ entry }) => this.#hasArrived(entry) || this.#isHandedBack(entry));
  }

  tap() {
    for (const message of this.#newest()) {
      const command = /^\$ (.*)$/m.exec(message.text)?.[1];
      if (command && message.buttons.length) this.#buttons.set(message, { command, row: message.buttons[0] });
    }
    const [message, shown] = this.dice.pick([...this.#buttons].slice(-REMEMBERED)) ?? [];
    if (!message) return false;
    const { label, data } = this.dice.pick(shown.row);
    const entry = { control: label.toLowerCase(), command: shown.command, chatId: this.#chatOf(message) };
    this.ledger.taps.push(entry);
    this.#taps.push({ entry, message, label });
    this.user.tapDataWithoutWaiting(message, data);
    return true;
  }

  prompt(text, chatId) {
    // Each gets a receipt, of which Telegram takes one a second.
    const replyTo = this.#newest().findLast((message) => this.#chatOf(message) === chatId);
    const unanswered = this.#prompts
      .slice(-REMEMBERED)
      .filter(({ message }) => !this.#repliesTo(message).length);
    if (!replyTo || unanswered.length === REMEMBERED) return false;
    const entry = { text, chatId };
    this.ledger.written.push(entry);
    this.#prompts.push({ entry, message: this.user.say(this.user.chat, text, { replyTo }) });
    return true;
  }

  repeat() {
    this.telegram.redeliver(3);
    return true;
  }

  /** Enters what the bot has said into the ledger. */
  askAgain() {
    for (const { entry, message, label } of this.#taps)
      entry.succeeded = message.text.endsWith(` ${label}, by Dev on Telegram`);
    for (const { entry, message } of this.#prompts) {
      entry.succeeded = this.#repliesTo(message).some(({ text }) => text.startsWith('Sent to'));
      entry.handedBack = this.#isHandedBack(entry);
    }
  }

  totals() {
    return { telegramTaps: this.#taps.length, telegramPrompts: this.#prompts.length };
  }

  #hasArrived({ text }) {
    return this.ledger.prompts.some((prompt) => prompt.text === text);
  }

  #isHandedBack(entry) {
    const { message } = this.#prompts.find((prompt) => prompt.entry === entry);
    return this.#repliesTo(message).some(({ text }) => text.includes('⚠️'));
  }

  #repliesTo(message) {
    return fromBot(this.user.chat).filter(({ replyTo }) => replyTo === message);
  }

  #newest() {
    return fromBot(this.user.chat).slice(-3 * REMEMBERED);
  }

  #chatOf({ text }) {
    return this.chatIds[/^(\w+) — /.exec(text)?.[1]];
  }
}
