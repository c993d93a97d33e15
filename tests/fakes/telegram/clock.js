const LOOK_EVERY_MS = 5;

export class Clock {
  #alarms = new Set();
  #ticker;

  constructor(now) {
    this.now = now;
    this.#ticker = setInterval(() => this.ringDue(), LOOK_EVERY_MS).unref();
  }

  /** Rings by real time at the latest, so that a clock standing still hangs nothing. Returns a canceller. */
  after(ms, ring) {
    const alarm = { due: this.now() + ms, reallyDue: performance.now() + ms, ring };
    this.#alarms.add(alarm);
    return () => this.#alarms.delete(alarm);
  }

  ringDue() {
    for (const alarm of this.#alarms) {
      if (this.now() < alarm.due && performance.now() < alarm.reallyDue) continue;
      this.#alarms.delete(alarm);
      alarm.ring();
    }
  }

  close() {
    clearInterval(this.#ticker);
  }
}

export const unixTime = (ms) => Math.floor(ms / 1000);
