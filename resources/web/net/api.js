const TIMEOUT_MS = 10_000;
/** For what takes Cursor or a model a while: each of several steps may wait a minute for someone who is typing. */
export const LONG_TIMEOUT_MS = 180_000;

const UNREACHABLE = 'Cannot reach your computer. Check that CursorRemote is running, then try again.';

/** The relay's HTTP routes, called with this device's token if it has one. */
export class Api {
  #token;

  /** @param {() => string} token */
  constructor(token) {
    this.#token = token;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [json]
   * @returns {Promise<import('./queries.js').Reply>} Never rejects. With no answer, the failure has no `code`.
   */
  async call(method, path, json, timeoutMs = TIMEOUT_MS) {
    const token = this.#token();
    const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
    const deadline = new AbortController();
    setTimeout(() => deadline.abort(), timeoutMs);
    try {
      const response = await fetch(path, {
        method,
        headers,
        body: JSON.stringify(json),
        signal: deadline.signal,
      });
      const body = await response.json();
      return response.ok ? { ok: true, data: body } : { ok: false, code: body.code, error: body.error };
    } catch {
      return { ok: false, error: UNREACHABLE };
    }
  }
}
