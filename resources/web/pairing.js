import { deviceName } from './device-name.js';

/** @import {Store} from './store.js' */

const TIMEOUT_MS = 10_000;

/** Owns this device's token, and trades pairing codes for one. */
export class Pairing {
  busy = false;
  /** Why the device is not paired, when there is more to say than that. */
  error = '';
  #store;
  #onChange;

  /**
   * @param {Store} store
   * @param {() => void} onChange
   */
  constructor(store, onChange) {
    this.#store = store;
    this.#onChange = onChange;
  }

  get token() {
    return this.#store.get('token', '');
  }

  /**
   * A device that is paired already leaves the code alone, so scanning again neither costs it its
   * pairing nor lists it twice.
   * @param {string} code
   */
  async pair(code) {
    if (this.busy) return;
    this.busy = true;
    this.error = '';
    this.#onChange();
    try {
      if (!(await this.#isPaired())) await this.#redeem(code);
    } catch {
      this.error = 'Cannot reach your computer. Check that CursorRemote is running, then try again.';
    }
    this.busy = false;
    this.#onChange();
  }

  /** @param {string} token One that the relay refused. A newer one may have been stored meanwhile. */
  forget(token) {
    if (token !== this.token) return;
    this.#store.set('token', '');
    if (!this.busy) this.error ||= 'This device is no longer paired. Pair it again with a new code.';
    this.#onChange();
  }

  async #isPaired() {
    if (!this.token) return false;
    return (await request('/api/devices', { headers: { Authorization: `Bearer ${this.token}` } })).ok;
  }

  /** @param {string} code */
  async #redeem(code) {
    const { ok, body } = await request('/api/pair', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ code, name: deviceName(navigator) }),
    });
    if (ok) this.#store.set('token', body.token);
    else this.error = body.error || 'That code did not work. Get a new one and try again.';
  }
}

/** Returns the code of a `#pair=CODE` link, and keeps it out of the address bar and the history. */
export function takeCodeFromUrl() {
  const code = new URLSearchParams(location.hash.slice(1)).get('pair');
  if (code !== null) history.replaceState(null, '', location.pathname + location.search);
  return code;
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(), TIMEOUT_MS);
  const response = await fetch(path, { ...options, signal: deadline.signal });
  return { ok: response.ok, body: await response.json() };
}
