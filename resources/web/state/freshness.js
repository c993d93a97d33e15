/** @import {Connection} from '../net/connection.js' */
/** @import {Link, State} from '../types.js' */

const QUIET_MS = 8000;
const PROBE_MS = 8000;

/** Remembers when each chat was last live, so that old data can be shown with its age. */
export class Freshness {
  /** @type {Map<string, number>} */
  #liveAt = new Map();
  /** @type {string[]} */
  #live = [];
  #now;

  /** @param {() => number} now */
  constructor(now) {
    this.#now = now;
  }

  /**
   * @param {Link} link
   * @param {State} state
   */
  note(link, { connected, chats }) {
    const isOnline = link === 'online';
    // They were live until this news. A lost link says nothing about when it was lost.
    if (isOnline) for (const id of this.#live) this.#liveAt.set(id, this.#now());
    const ofCursor = isOnline && connected ? chats.filter(({ kind }) => !kind) : [];
    const live = ofCursor.filter(({ health }) => health.state === 'ok');
    this.#live = live.map(({ id }) => id);
    for (const id of this.#live) this.#liveAt.set(id, this.#now());
  }

  /**
   * @param {string} chatId
   * @returns {number} 0 if this page never saw it live.
   */
  liveAt(chatId) {
    return this.#liveAt.get(chatId) ?? 0;
  }
}

/**
 * Replaces a connection that may have died unnoticed.
 * @param {Connection} connection
 * @param {() => boolean} isTransferring Something large may hold up a probe, and must not be cut off.
 * @returns {(timeoutMs: number) => Promise<boolean>} Probes now: whether the relay answered in that time.
 */
export function keepFresh(connection, isTransferring) {
  const renew = () => connection.reconnect();
  // A phone cuts a hidden page's sockets without telling it.
  document.addEventListener('visibilitychange', () => document.hidden || renew());
  addEventListener('pageshow', (event) => event.persisted && renew());
  addEventListener('online', renew);
  addEventListener('offline', renew);

  const isSuspect = (/** @type {number} */ quietMs) =>
    !document.hidden &&
    connection.link === 'online' &&
    Date.now() - connection.heardAt >= quietMs &&
    !isTransferring();

  /** @param {number} timeoutMs */
  async function probe(timeoutMs) {
    const isAnswering = await connection.isAnswering(timeoutMs);
    if (!isAnswering && isSuspect(timeoutMs)) renew();
    return isAnswering;
  }

  setInterval(() => isSuspect(QUIET_MS) && probe(PROBE_MS), QUIET_MS / 2);
  return probe;
}
