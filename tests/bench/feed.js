import { EventEmitter } from 'node:events';
import { until } from '../e2e/support/until.js';

/** What one client holds. Emits `update` with `{state, bytes, at}` once it has applied a message. */
export class Feed extends EventEmitter {
  state = null;

  update(state, bytes) {
    this.state = state;
    this.emit('update', { state, bytes, at: performance.now() });
  }

  /** For pacing only: it looks now and then, so times come from `update`. */
  until(probe) {
    return until(
      () => this.state && probe(this.state),
      () => String(probe),
    );
  }
}
