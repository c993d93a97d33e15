const PREFIX = 'cursor-remote.';

/** JSON values in Web Storage, or in memory when that is blocked or full. */
export class Store {
  #storage;
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();

  /** @param {() => Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>} storage Even naming blocked storage throws. */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} fallback
   * @returns {T}
   */
  get(key, fallback) {
    if (this.#unsaved.has(key)) return /** @type {T} */ (this.#unsaved.get(key) ?? fallback);
    try {
      return JSON.parse(this.#storage().getItem(PREFIX + key) ?? 'null') ?? fallback;
    } catch {
      return fallback;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value `null` removes it.
   */
  set(key, value) {
    try {
      if (value === null) this.#storage().removeItem(PREFIX + key);
      else this.#storage().setItem(PREFIX + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}
