import { deviceName } from './device-name.js';

/** @import {Api} from './api.js' */
/** @import {Reply} from './queries.js' */
/** @import {Store} from '../state/store.js' */

const FORGOTTEN = 'This device is no longer paired. Pair it again with a new code.';
const MOVED = 'The pairing has moved to another address or app. Go on there.';

/** Owns this device's token, and trades a pairing code for one. */
export class Pairing {
  busy = false;
  /** Why the device is not paired, when there is more to say than that. */
  error = '';
  /** A code that got no answer, and so may still work. A link's code is nowhere else by then. */
  unansweredCode = '';
  #store;
  #api;
  #onChange;

  /**
   * @param {Store} store
   * @param {Api} api
   * @param {() => void} onChange
   */
  constructor(store, api, onChange) {
    this.#store = store;
    this.#api = api;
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
    const { ok, error, code: refusal } = await this.#redeem(code);
    this.unansweredCode = ok || refusal ? '' : code;
    if (!ok) this.error = error || 'That code did not work. Get a new one and try again.';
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

  /**
   * @param {string} code
   * @returns {Promise<Reply>}
   */
  async #redeem(code) {
    const check = this.token ? await this.#api.call('GET /api/devices', {}) : undefined;
    // With no answer, the token may still be good.
    if (check && (check.ok || !check.code)) return check;
    const reply = await this.#api.call('POST /api/pair', { code, name: deviceName(navigator) });
    if (!reply.ok) return reply;
    this.#store.set('deviceId', reply.data.deviceId);
    this.#store.set('token', reply.data.token);
    return reply;
  }
}

/** Returns what a `#pair=CODE` link holds, and keeps that out of the address bar and the history. */
export function takeLinkFromUrl() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.has('pair')) history.replaceState(null, '', location.pathname + location.search);
  return { code: link.get('pair'), movedDrafts: link.get('drafts') };
}
