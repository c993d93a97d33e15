import { applyDelta, emptyState } from '../state/state.js';

/** @import {Socket, io} from 'socket.io-client' */
/** @import {Alert, Drive, Link, Result, Send, ViewTarget} from '../types.js' */

/**
 * @typedef {object} Listener
 * @property {() => ViewTarget | null} chosenView Asked at each attempt to connect.
 * @property {() => void} onOnline A whole, fresh state has arrived.
 * @property {() => void} onOffline Commands under way may never get their result.
 * @property {() => void} onChange
 * @property {(result: Result) => void} onResult
 * @property {(token: string, hasMoved?: boolean) => void} onRefused
 * @property {(device: {id: string, name: string}) => void} onDevicePaired
 * @property {(url: string, isOldStillServed?: boolean) => void} onAddressChanged
 * @property {(alert: Alert) => void} onAlert
 * @property {(id: string) => void} onAlertWithdrawn
 * @property {(text?: string) => void} onSpeech With no text, what is being said is to stop.
 */

/** About two screens of messages: more would be most of the first load. */
const FIRST_PAGE = 15;
const RETRY_MS = 2000;

/** The only owner of the socket. */
export class Connection {
  /** @type {Link} */
  link = 'unpaired';
  state = emptyState();
  /** @type {Drive | undefined} */
  drive;
  /** Goes up whenever what patrol has to show may have changed. */
  patrolChanges = 0;
  /** The same for the lists of devices and of alert settings. */
  listChanges = 0;
  /** @type {Record<string, {status: string, summary: string, at?: string} | undefined>} By chat. */
  verdicts = {};
  /** When the relay was last heard from, or 0. */
  heardAt = 0;
  #io;
  #listener;
  #token = '';
  /** @type {Socket | undefined} */
  #socket;
  #retryTimer = 0;

  /**
   * @param {typeof io} connect
   * @param {Listener} listener
   */
  constructor(connect, listener) {
    this.#io = connect;
    this.#listener = listener;
  }

  /** @param {string} token Empty to disconnect and forget what was shown. */
  useToken(token) {
    if (token === this.#token) return;
    this.#token = token;
    this.state = emptyState();
    this.drive = undefined;
    this.heardAt = 0;
    this.reconnect();
  }

  /** Starts afresh, without waiting for a back-off or for a dead socket to time out. */
  reconnect() {
    clearTimeout(this.#retryTimer);
    this.#socket?.offAny().off().disconnect();
    this.#socket = this.#token ? this.#open(this.#token) : undefined;
    this.#setLink(this.#token ? 'connecting' : 'unpaired');
  }

  /** @type {Send} */
  send = (name, payload) => {
    if (this.link !== 'online' || !this.#socket) return false;
    this.#socket.emit(`command:${name}`, payload);
    // Socket.IO keeps what it finds it cannot send for the next connection, when a tap is no longer meant.
    return this.#socket.sendBuffer.splice(0).length === 0;
  };

  /**
   * For what has no result, and may be lost.
   * @param {string} event
   * @param {object} payload
   */
  tell(event, payload) {
    if (this.link === 'online') this.#socket?.emit(event, payload);
  }

  /**
   * A socket can be dead for most of a minute before it says so.
   * @param {number} timeoutMs
   * @returns {Promise<boolean>} Whether the relay answered in that time.
   */
  async isAnswering(timeoutMs) {
    if (this.link !== 'online' || !this.#socket) return false;
    try {
      await this.#socket.timeout(timeoutMs).emitWithAck('command:ping', { commandId: 'ping' });
      return true;
    } catch {
      return false;
    }
  }

  /** @param {string} token */
  #open(token) {
    const subscriptions = {
      deltas: true,
      pageSize: FIRST_PAGE,
      alerts: true,
      drive: true,
      lists: true,
      patrol: true,
      verdicts: true,
      origin: location.origin,
    };
    const socket = this.#io({
      auth: (answer) => answer({ token, ...subscriptions, ...this.#listener.chosenView() }),
      forceNew: true,
      transports: ['websocket', 'polling'],
      tryAllTransports: true,
      reconnectionDelay: 500,
      reconnectionDelayMax: 3000,
      timeout: 8000,
    });
    const lost = (/** @type {Link} */ link) => {
      this.#setLink(link);
      // Socket.IO does not retry once the server itself has turned it away.
      if (!socket.active) this.#retryTimer = setTimeout(() => socket.connect(), RETRY_MS);
    };
    const heard = () => (this.heardAt = Date.now());

    socket.onAny(heard);
    socket.io.on('ping', heard);
    socket.on('state:full', (state) => {
      this.state = { ...emptyState(), ...state };
      this.#setLink('online');
    });
    socket.on('state:delta', (delta) => {
      this.state = applyDelta(this.state, delta);
      this.#listener.onChange();
    });
    socket.on('command:result', (result) => this.#listener.onResult(result));
    socket.on('device:revoked', ({ hasMoved }) => this.#listener.onRefused(token, hasMoved));
    socket.on('device:paired', (device) => this.#listener.onDevicePaired(device));
    socket.on('address:changed', ({ url, isOldStillServed }) =>
      this.#listener.onAddressChanged(url, isOldStillServed),
    );
    socket.on('alert:raised', (alert) => this.#listener.onAlert(alert));
    socket.on('alert:withdrawn', ({ id }) => this.#listener.onAlertWithdrawn(id));
    socket.on('drive:state', (drive) => {
      this.drive = drive;
      this.#listener.onChange();
    });
    for (const event of ['devices:changed', 'alerts:changed'])
      socket.on(event, () => {
        this.listChanges++;
        this.#listener.onChange();
      });
    socket.on('patrol:changed', () => {
      this.patrolChanges++;
      this.#listener.onChange();
    });
    socket.on('verify:state', (verdicts) => {
      this.verdicts = verdicts;
      this.#listener.onChange();
    });
    socket.on('speech:say', ({ text }) => this.#listener.onSpeech(text));
    socket.on('speech:stop', () => this.#listener.onSpeech());
    socket.on('disconnect', () => lost('connecting'));
    socket.on('connect_error', (/** @type {Error & {data?: {code?: string}}} */ error) => {
      if (error.data?.code === 'not_paired') this.#listener.onRefused(token);
      else lost('offline');
    });
    return socket;
  }

  /** @param {Link} link */
  #setLink(link) {
    const wasOnline = this.link === 'online';
    this.link = link;
    if (link === 'online') this.#listener.onOnline();
    else if (wasOnline) this.#listener.onOffline();
    this.#listener.onChange();
  }
}
