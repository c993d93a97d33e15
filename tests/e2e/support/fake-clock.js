// Moves a relay's wall clock with libfaketime. Its timers keep their real pace.
import { execFileSync } from 'node:child_process';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export class FakeClock {
  #file;
  #aheadSeconds = 0;
  #stoppedAt = null;

  constructor(folder) {
    this.#file = join(folder, 'clock');
    this.advance(0);
  }

  /** For `Relay.start`. */
  get env() {
    const library = execFileSync('faketime', ['-m', '-f', '+0', 'printenv', 'LD_PRELOAD']);
    return {
      LD_PRELOAD: String(library).trim(),
      FAKETIME_TIMESTAMP_FILE: this.#file,
      FAKETIME_NO_CACHE: '1',
      // Otherwise every file seems to change as the clock moves.
      NO_FAKE_STAT: '1',
      // Otherwise a child that is killed can keep a lock that its parent then waits for.
      FAKETIME_DISABLE_SHM: '1',
      DONT_FAKE_MONOTONIC: '1',
      TZ: 'UTC',
      ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ''}:verify_asan_link_order=0`,
    };
  }

  /** What the relay reads now, in ms. */
  now() {
    return this.#stoppedAt ?? Date.now() + this.#aheadSeconds * 1000;
  }

  /** Also lets a stopped clock run again. */
  advance(seconds) {
    this.#aheadSeconds = Math.max(this.#aheadSeconds, (this.now() - Date.now()) / 1000) + seconds;
    this.#runFromOffset();
  }

  setBack(seconds) {
    this.#aheadSeconds -= seconds;
    this.#runFromOffset();
  }

  /** Jumps that far ahead, and stands still there. */
  stopAfter(seconds) {
    this.#stoppedAt = Math.floor(this.now() + seconds * 1000);
    this.#set(new Date(this.#stoppedAt).toISOString().replace('T', ' ').replace('Z', ''));
  }

  #runFromOffset() {
    this.#stoppedAt = null;
    this.#set(`${this.#aheadSeconds < 0 ? '' : '+'}${this.#aheadSeconds.toFixed(3)}`);
  }

  #set(time) {
    // Renamed into place, as the relay may read it at any moment.
    writeFileSync(`${this.#file}.new`, `${time}\n`);
    renameSync(`${this.#file}.new`, this.#file);
  }
}
