const KEY = 'known-devices';

/** Announces each other device once, also one that paired while this page was closed or asleep. */
export class NewDeviceNotices {
  #store;
  #api;
  #pairing;
  #notices;

  /**
   * @param {import('./store.js').Store} store
   * @param {import('../net/api.js').Api} api
   * @param {import('../net/pairing.js').Pairing} pairing
   * @param {import('./notices.js').Notices} notices
   */
  constructor(store, api, pairing, notices) {
    this.#api = api;
    this.#store = store;
    this.#pairing = pairing;
    this.#notices = notices;
  }

  /** @param {{id: string, name: string}} device */
  announce({ id, name }) {
    if (id !== this.#pairing.deviceId) this.#notices.devicePaired(id, name);
    this.#store.set(KEY, [...this.#known, id]);
  }

  /** The list is in the order of pairing, and those that came before this device are no news. */
  async catchUp() {
    const { ok, data } = await this.#api.call('GET /api/devices', {});
    if (!ok) return;
    const devices = /** @type {{id: string, name: string}[]} */ (data);
    const ownPlace = devices.findIndex(({ id }) => id === this.#pairing.deviceId);
    for (const device of devices.slice(ownPlace + 1)) {
      if (!this.#known.includes(device.id)) this.announce(device);
    }
  }

  /** @returns {string[]} */
  get #known() {
    return this.#store.get(KEY, []);
  }
}
