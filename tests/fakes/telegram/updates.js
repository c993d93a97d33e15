// The queue of updates, and the one poll that may wait on it.
import { conflict } from './errors.js';

const OFF_BY_DEFAULT = ['chat_member', 'message_reaction', 'message_reaction_count'];
const PRESS_LIFETIME_MS = 150_000;
const LIFETIME_MS = 24 * 3600_000;
const CONFLICT_PAUSE_MS = 3000;
const RIVAL = 'terminated by other getUpdates request; make sure that only one bot instance is running';

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Updates {
  webhook = '';
  allowed = [];
  #queue = [];
  #confirmed = [];
  #nextId = 700_000_001;
  #waiting;
  #previousPoll = {};
  #nextConflictAt = -Infinity;

  constructor(clock) {
    this.clock = clock;
  }

  get pending() {
    this.#queue = this.#queue.filter(({ expiresAt }) => this.clock.now() < expiresAt);
    return this.#queue.map(({ update }) => update);
  }

  get polling() {
    return Boolean(this.#waiting);
  }

  push(type, content, happenedAt = this.clock.now()) {
    if (this.allowed.length ? !this.allowed.includes(type) : OFF_BY_DEFAULT.includes(type)) return;
    this.#queue.push({
      update: { update_id: this.#nextId++, [type]: structuredClone(content) },
      expiresAt: happenedAt + (type === 'callback_query' ? PRESS_LIFETIME_MS : LIFETIME_MS),
    });
    this.#wake();
  }

  async poll({ offset = 0, limit = 100, timeout = 0 }, signal) {
    if (this.webhook)
      throw conflict(
        "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
      );
    const now = this.clock.now();
    const sinceSamePoll = offset === this.#previousPoll.offset ? now - this.#previousPoll.at : Infinity;
    this.#previousPoll = { offset, at: now };
    const seconds = clamp(timeout, sinceSamePoll < 3000 ? 3 : 0, 50);
    this.#confirm(offset);
    if (this.pending.length === 0 && seconds > 0) await this.#wait(seconds, signal);
    const updates = this.pending.slice(0, sinceSamePoll < 500 ? 1 : clamp(limit, 1, 100));
    for (const entry of this.#queue.slice(0, updates.length)) entry.owed = false;
    return updates;
  }

  setWebhook(url) {
    this.webhook = url;
    if (url) this.#endInConflict('terminated by setWebhook request');
  }

  dropPending() {
    this.#queue = [];
  }

  refuseWaitingPoll(error) {
    this.#takeWaiting()?.reject(error);
  }

  /** They come once whatever the offset: the next poll's would otherwise confirm them unseen. */
  redeliver(count = Infinity) {
    const again = this.#confirmed.splice(Math.max(0, this.#confirmed.length - count));
    this.#queue.unshift(...again.map((entry) => ({ ...entry, owed: true })));
    this.#wake();
  }

  restartIds(firstId) {
    if (this.pending.length) throw new Error('Update ids restart only while no update is pending');
    this.#confirmed = [];
    this.#nextId = firstId;
  }

  #confirm(offset) {
    if (offset > this.#nextId + 10) return;
    const firstKept = offset < 0 ? this.#nextId + offset : offset;
    const isConfirmed = ({ update, owed }) => !owed && update.update_id < firstKept;
    this.#confirmed.push(...this.#queue.filter(isConfirmed));
    this.#queue = this.#queue.filter((entry) => !isConfirmed(entry));
  }

  #wait(seconds, signal) {
    this.#endInConflict(RIVAL);
    return new Promise((resolve, reject) => {
      const waiting = { resolve, reject };
      const giveUp = () => this.#waiting === waiting && this.#takeWaiting().resolve();
      waiting.cancelAlarm = this.clock.after(seconds * 1000, giveUp);
      signal.addEventListener('abort', giveUp);
      this.#waiting = waiting;
    });
  }

  #wake() {
    if (this.pending.length) this.#takeWaiting()?.resolve();
  }

  #takeWaiting() {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    waiting?.cancelAlarm();
    return waiting;
  }

  #endInConflict(reason) {
    const waiting = this.#takeWaiting();
    if (!waiting) return;
    const refuse = () => waiting.reject(conflict(reason));
    if (this.clock.now() < this.#nextConflictAt) {
      this.clock.after(CONFLICT_PAUSE_MS, refuse);
    } else {
      this.#nextConflictAt = this.clock.now() + CONFLICT_PAUSE_MS;
      refuse();
    }
  }
}
