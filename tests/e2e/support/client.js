// A stock socket.io-client, with default options, that keeps the state it is sent.
import { randomUUID } from 'node:crypto';
import { io } from 'socket.io-client';
import { applyDelta } from '../../../resources/web/state/state.js';
import { until } from './until.js';

export class Client {
  state = null;
  /** Every event received, as `{name, payload}`. */
  events = [];

  /** Resolves once it has the full state. */
  static async connect(url, auth) {
    const client = new Client(url, auth);
    await client.waitFor(() => true);
    return client;
  }

  constructor(url, auth) {
    // forceNew only stops two clients in this process from sharing a connection.
    this.socket = io(url, { auth, forceNew: true });
    this.socket.onAny((name, payload) => this.events.push({ name, payload }));
    this.socket.on('state:full', (state) => (this.state = state));
    this.socket.on('state:patch', (patch) => (this.state = { ...this.state, ...patch }));
    this.socket.on('state:delta', (delta) => (this.state = applyDelta(this.state, delta)));
    this.socket.on('disconnect', () => (this.state = null));
  }

  /** Resolves with the first truthy value that `probe` takes from the state. */
  waitFor(probe) {
    return until(
      () => this.state && probe(this.state),
      () => `${probe}\n${JSON.stringify(this.state, null, 1)?.slice(0, 6000)}`,
    );
  }

  /** The inbox item for this command, once it can be run or, with `type`, answered that way. */
  async request(command, type = 'approve') {
    const item = await this.waitFor(({ inbox }) =>
      inbox.find((one) => one.command === command && one.actions.some((action) => action.type === type)),
    );
    const handles = Object.fromEntries(item.actions.map((action) => [action.type, action.selectorPath]));
    return { ...item, handles };
  }

  /** Sends a command without waiting, and returns its id. */
  emit(name, payload = {}) {
    const commandId = payload.commandId ?? randomUUID();
    this.socket.emit(`command:${name}`, { ...payload, commandId });
    return commandId;
  }

  /** Sends a command and resolves with its first result. */
  command(name, payload = {}) {
    const since = this.events.length;
    return this.result(this.emit(name, payload), () => true, since);
  }

  /** The first result of that command which `accepts`. */
  result(commandId, accepts = () => true, since = 0) {
    const results = () =>
      this.events
        .slice(since)
        .filter(({ name, payload }) => name === 'command:result' && payload.commandId === commandId)
        .map(({ payload }) => payload);
    return until(
      () => results().find(accepts),
      () => JSON.stringify({ results: results(), outbox: this.state?.outbox }),
    );
  }

  /** Resolves when the command has succeeded for good, however long it was queued. */
  done(commandId) {
    return this.result(commandId, ({ ok, code }) => ok && !code);
  }

  close() {
    this.socket.close();
  }
}
