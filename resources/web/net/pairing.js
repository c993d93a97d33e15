import { fetchJson, UNREACHABLE } from './api.js';

/** @import {Store} from '../state/store.js' */

const FORGOTTEN = 'This device is no longer paired. Pair it again with a new code.';
const MOVED = 'The pairing has moved to another address or app. Go on there.';

/** Owns this device's token, and trades a pairing code for one. */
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

  get deviceId() {
    return this.#store.get('deviceId', '');
  }

  /**
   * A device that is paired already leaves the code alone, so scanning again neither costs it its
   * pairing nor lists it twice.
   * @param {string} code
   * @returns {Promise<boolean>} Whether the code has paired it.
   */
  async pair(code) {
    if (this.busy) return false;
    const before = this.token;
    this.busy = true;
    this.error = '';
    this.#onChange();
    try {
      if (!(await this.#isPaired())) await this.#redeem(code);
    } catch {
      this.error = UNREACHABLE;
    }
    this.busy = false;
    this.#onChange();
    return this.token !== '' && this.token !== before;
  }

  /** @param {string} token One that the relay refused. A newer one may have been stored meanwhile. */
  forget(token, hasMoved = false) {
    if (token !== this.token) return;
    this.#store.set('token', '');
    if (!this.busy) this.error ||= hasMoved ? MOVED : FORGOTTEN;
    this.#onChange();
  }

  async #isPaired() {
    const headers = { Authorization: `Bearer ${this.token}` };
    return this.token !== '' && (await fetchJson('/api/devices', { headers })).ok;
  }

  /** @param {string} code */
  async #redeem(code) {
    const { deviceName } = await import('./device-name.js');
    const { ok, body } = await fetchJson('/api/pair', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ code, name: deviceName(navigator) }),
    });
    if (!ok) {
      this.error = body.error || 'That code did not work. Get a new one and try again.';
      return;
    }
    this.#store.set('deviceId', body.deviceId);
    this.#store.set('token', body.token);
  }
}

/** Returns what a `#pair=CODE` link holds, and keeps that out of the address bar and the history. */
export function takeLinkFromUrl() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.has('pair')) history.replaceState(null, '', location.pathname + location.search);
  return { code: link.get('pair'), movedDrafts: link.get('drafts') };
}
