import { newCommandId } from './command-id.js';

/** @import {Operations} from './operations.js' */
/** @import {Reply} from './queries.js' */

/**
 * Pairing is no operation, since there is no device yet to call as.
 * @typedef {Operations & {'POST /api/pair': {code: string, name: string}}} Routes
 * @typedef {Extract<keyof Routes, `${string} /api/${string}`>} Route
 */

const TIMEOUT_MS = 10_000;
/** For what takes Cursor or a model a while: each of several steps may wait a minute for someone who is typing. */
export const LONG_TIMEOUT_MS = 180_000;
const UNREACHABLE = 'Cannot reach your computer. Check that CursorRemote is running, then try again.';

/** The relay's HTTP routes, called with this device's token if it has one. */
export class Api {
  #token;
  /** @type {Map<string, string>} By route and arguments. */
  #idsInDoubt = new Map();

  /** @param {() => string} token */
  constructor(token) {
    this.#token = token;
  }

  /**
   * @template {Route} R
   * @param {R} route
   * @param {Routes[R]} args
   * @returns {Promise<Reply>} Never rejects. With no answer, the failure has no `code`.
   */
  async call(route, args, timeoutMs = TIMEOUT_MS) {
    const [method, path] = route.split(' ');
    const token = this.#token();
    const deadline = new AbortController();
    setTimeout(() => deadline.abort(), timeoutMs);
    try {
      const response = await fetch(method === 'POST' ? path : addressOf(path, args), {
        method,
        headers: token ? { Authorization: `Bearer ${token}` } : undefined,
        body: method === 'POST' ? JSON.stringify(args) : undefined,
        signal: deadline.signal,
      });
      const body = await response.json();
      return response.ok ? { ok: true, data: body } : { ok: false, code: body.code, error: body.error };
    } catch {
      return { ok: false, error: UNREACHABLE };
    }
  }

  /**
   * For a change that makes something. If its answer is lost, the same call again makes no second one.
   * @template {Route} R
   * @param {R} route
   * @param {Routes[R]} args
   */
  async callOnce(route, args, timeoutMs = TIMEOUT_MS) {
    const key = route + JSON.stringify(args);
    const commandId = this.#idsInDoubt.get(key) ?? newCommandId();
    this.#idsInDoubt.set(key, commandId);
    const reply = await this.call(route, { ...args, commandId }, timeoutMs);
    if (reply.ok || reply.code) this.#idsInDoubt.delete(key);
    return reply;
  }
}

/**
 * @param {string} path One that ends in ID takes `id` there.
 * @param {Record<string, any>} args
 */
function addressOf(path, args) {
  if (path.endsWith('/ID')) return path.slice(0, -2) + encodeURIComponent(args.id);
  // `URLSearchParams` would write a space as `+`, which the relay does not decode.
  const pairs = Object.entries(args).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return pairs.length > 0 ? `${path}?${pairs.join('&')}` : path;
}
