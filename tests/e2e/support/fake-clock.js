// Moves a relay's wall clock with libfaketime. Its timers keep their real pace.
import { execFileSync } from 'node:child_process';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export class FakeClock {
  #file;
  #aheadSeconds = 0;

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
      DONT_FAKE_MONOTONIC: '1',
      ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ''}:verify_asan_link_order=0`,
    };
  }

  advance(seconds) {
    this.#aheadSeconds += seconds;
    // Renamed into place, as the relay may read it at any moment.
    writeFileSync(`${this.#file}.new`, `+${this.#aheadSeconds}\n`);
    renameSync(`${this.#file}.new`, this.#file);
  }
}
