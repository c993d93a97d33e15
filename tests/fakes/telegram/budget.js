import { tooManyRequests } from './errors.js';

const BURSTS = [
  { calls: 3, ms: 1000 },
  { calls: 8, ms: 5000 },
];
export const GROUP_WRITES = [...BURSTS, { calls: 20, ms: 60_000 }];
export const PRIVATE_WRITES = [...BURSTS, { calls: 60, ms: 60_000 }];
export const TYPING = [
  { calls: 20, ms: 5000 },
  { calls: 40, ms: 30_000 },
];

/** One chat's rate limit, as sliding windows. */
export class Budget {
  #spentAt = [];
  #wait = { until: -Infinity };

  constructor({ clock, retryAfter }, windows) {
    Object.assign(this, { clock, retryAfter, windows });
  }

  flood(seconds = this.retryAfter, from = this.clock.now()) {
    this.#wait = { until: from + seconds * 1000, told: false };
  }

  spend(violate) {
    const now = this.clock.now();
    const isFull = ({ calls, ms }) => now - this.#spentAt.at(-calls) < ms;
    if (now >= this.#wait.until && this.windows.some(isFull)) this.flood(this.retryAfter, now);
    const msLeft = this.#wait.until - now;
    if (msLeft > 0) {
      if (this.#wait.told) violate('ignored-wait', `${msLeft} ms early`);
      this.#wait.told = true;
      throw tooManyRequests(Math.ceil(msLeft / 1000));
    }
    this.#spentAt.push(now);
  }
}
