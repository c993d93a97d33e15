const TIMEOUT_MS = 10_000;
/** For what takes Cursor or a model a while: each of several steps may wait a minute for someone who is typing. */
export const LONG_TIMEOUT_MS = 180_000;

export const UNREACHABLE = 'Cannot reach your computer. Check that CursorRemote is running, then try again.';

/** The relay's HTTP routes, called as this paired device. */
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
    const headers = { Authorization: `Bearer ${this.#token()}` };
    try {
      const { ok, body } = await fetchJson(path, { method, headers, body: JSON.stringify(json) }, timeoutMs);
      return ok ? { ok, data: body } : { ok, code: body.code, error: body.error };
    } catch {
      return { ok: false, error: UNREACHABLE };
    }
  }
}

/**
 * `URLSearchParams` would write a space as `+`, which the relay does not decode.
 * @param {string} path
 * @param {Record<string, string>} query
 */
export function withQuery(path, query) {
  const pairs = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return `${path}?${pairs.join('&')}`;
}

/**
 * Only pairing, which has no valid token yet, uses this directly.
 * @param {string} path
 * @param {RequestInit} options
 */
export async function fetchJson(path, options, timeoutMs = TIMEOUT_MS) {
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(), timeoutMs);
  const response = await fetch(path, { ...options, signal: deadline.signal });
  return { ok: response.ok, body: await response.json() };
}
