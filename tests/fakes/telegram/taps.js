// Button presses, from the finger to the bot's answer.
import { badRequest } from './errors.js';

const DEADLINE_MS = 15_000;
const MAX_ANSWER_LENGTH = 200;

export class Taps {
  #all = [];
  #listeners = new Map();

  constructor(clock, updates) {
    Object.assign(this, { clock, updates });
  }

  get unanswered() {
    return this.#all.filter(({ answer }) => !answer);
  }

  press(user, message, data) {
    const id = `4382000000000${100_000 + this.#all.length}`;
    const tap = { id, data, message, at: this.clock.now(), answer: undefined };
    this.#all.push(tap);
    const stub = { message_id: message.id, chat: message.chat.describe(), date: 0 };
    this.updates.push('callback_query', {
      id,
      from: user.describe(),
      message: message.deleted ? stub : message.describe(),
      chat_instance: String(message.chat.id * 7),
      data,
    });
    return tap;
  }

  answerTo(tap) {
    const unanswered = new Error(`The tap on "${tap.data}" was not answered in ${DEADLINE_MS / 1000} s`);
    return new Promise((resolve, reject) => {
      this.#listeners.set(tap, resolve);
      this.clock.after(DEADLINE_MS, () => reject(unanswered));
    });
  }

  answer(id, answer) {
    const tap = this.unanswered.find((each) => each.id === id);
    if (!tap || this.clock.now() - tap.at >= DEADLINE_MS)
      throw badRequest('query is too old and response timeout expired or query ID is invalid');
    if ([...answer.text].length > MAX_ANSWER_LENGTH) throw badRequest('MESSAGE_TOO_LONG');
    tap.answer = answer;
    this.#listeners.get(tap)?.(answer);
  }
}
