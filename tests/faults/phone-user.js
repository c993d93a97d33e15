// Someone on a phone with a bad connection, who taps what was shown a while ago and sends commands again.
import { randomUUID } from 'node:crypto';
import { Client } from '../e2e/support/client.js';
import { Network } from '../e2e/support/phone-network.js';

const CONTROLS = { approve: 'run', reject: 'skip' };
const REMEMBERED = 12;

export class PhoneUser {
  #seen = [];
  #sent = new Map();
  #unanswered = new Set();

  static async join(relay, auth, ledger, dice) {
    const network = await new Network(Number(relay.env.SERVER_PORT)).start();
    const { token } = await relay.pair();
    const client = await Client.connect(`http://127.0.0.1:${network.port}`, { token, ...auth });
    client.socket.io.reconnectionDelay(50).reconnectionDelayMax(200);
    return new PhoneUser({ network, client, ledger, dice });
  }

  constructor(parts) {
    Object.assign(this, parts);
    const { socket } = this.client;
    socket.on('connect', () => this.#unanswered.forEach((commandId) => this.#emit(commandId)));
    socket.on('command:result', ({ commandId, ok, code }) => {
      this.#unanswered.delete(commandId);
      const { entry } = this.#sent.get(commandId) ?? {};
      if (!entry) return;
      if (ok && !code) {
        entry.succeeded = true;
        entry.succeededAt ??= performance.now();
      }
      if (!ok) entry.handedBack = true;
      if (code === 'stale') entry.refused = true;
    });
  }

  get isSettled() {
    return this.#unanswered.size === 0;
  }

  /** Returns whether there was anything to tap. */
  tap() {
    const shown = (this.client.state?.inbox ?? []).filter(({ kind }) => kind === 'command');
    const item = this.dice.pick(this.dice.below(4) ? shown : this.#seen);
    const action = this.dice.pick(item?.actions.filter(({ type }) => type in CONTROLS) ?? []);
    this.#seen = [...this.#seen, ...shown].slice(-REMEMBERED);
    if (!action) return false;
    const entry = { control: CONTROLS[action.type], command: item.command, chatId: item.chatId };
    this.ledger.taps.push(entry);
    return this.#send(action.type, { selectorPath: action.selectorPath }, entry);
  }

  prompt(text, chatId) {
    const entry = { text, chatId };
    this.ledger.written.push(entry);
    return this.#send('send_message', { text, chatId }, entry);
  }

  steer() {
    const waiting = this.dice.pick(
      (this.client.state?.outbox ?? []).filter(({ steerHandle }) => steerHandle),
    );
    return Boolean(waiting) && this.#send('click_action', { selectorPath: waiting.steerHandle });
  }

  stop() {
    const chat = this.dice.pick(this.client.state?.chats ?? []);
    if (!chat) return false;
    const entry = { chatId: chat.id, sentAt: performance.now() };
    this.ledger.stops.push(entry);
    return this.#send('stop', { chatId: chat.id }, entry);
  }

  repeat() {
    const commandId = this.dice.pick([...this.#sent.keys()].slice(-REMEMBERED));
    if (commandId) this.#emit(commandId);
    return Boolean(commandId);
  }

  /** Asks again for the outcome of each prompt that it has not heard the end of, as our page does. */
  askAgain() {
    for (const [commandId, { name, entry }] of this.#sent) {
      if (name !== 'send_message' || entry.succeeded || entry.handedBack) continue;
      this.#unanswered.add(commandId);
      this.#emit(commandId);
    }
  }

  close() {
    this.client.close();
    this.network.close();
  }

  #send(name, payload, entry) {
    const commandId = randomUUID();
    this.#sent.set(commandId, { name, payload, entry });
    this.#unanswered.add(commandId);
    this.#emit(commandId);
    return true;
  }

  #emit(commandId) {
    const { name, payload } = this.#sent.get(commandId);
    this.client.events.length = 0;
    this.client.emit(name, { ...payload, commandId });
  }
}
