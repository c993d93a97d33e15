// Sits between the relay and the simulator's debugging port, so that a test can stop the world at one call.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocket, WebSocketServer } from 'ws';
import { until } from './until.js';

export class CdpTap {
  #server = createServer((request, response) => this.#forwardHttp(request, response));
  #sockets = new WebSocketServer({ server: this.#server });
  #trap = null;
  /** While false, the port behaves as if Cursor had quit. */
  #isUp = true;

  constructor(cursorUrl) {
    this.cursorUrl = cursorUrl;
    this.#sockets.on('connection', (relaySide, request) => this.#forwardSocket(relaySide, request.url));
  }

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  /**
   * Holds the relay's next call that `matches`, and all after it. Resolves, once it has come, with a
   * function that lets them through; they reach the page even if the relay has died meanwhile.
   */
  async hold(matches) {
    const trap = (this.#trap = { matches, held: [] });
    await until(() => trap.held.length > 0);
    return () => {
      this.#trap = null;
      for (const forward of trap.held) forward();
    };
  }

  /** Forgets the held calls. */
  drop() {
    this.#trap = null;
  }

  setUp(isUp) {
    this.#isUp = isUp;
    if (!isUp) for (const socket of this.#sockets.clients) socket.terminate();
  }

  close() {
    this.setUp(false);
    this.#sockets.emit('finished');
    this.#server.closeAllConnections();
    this.#server.close();
  }

  async #forwardHttp(request, response) {
    if (!this.#isUp) return request.socket.destroy();
    response.end(await (await fetch(this.cursorUrl + request.url)).text());
  }

  #forwardSocket(relaySide, path) {
    if (!this.#isUp) return relaySide.terminate();
    const pageSide = new WebSocket(this.cursorUrl.replace('http', 'ws') + path);
    const opened = new Promise((resolve) => pageSide.on('open', resolve));
    pageSide.on('message', (data) => relaySide.send(String(data)));
    pageSide.on('close', () => relaySide.terminate());
    pageSide.on('error', () => relaySide.terminate());
    relaySide.on('error', () => {});
    let hasHeld = false;
    relaySide.on('close', () => !this.#trap && !hasHeld && pageSide.terminate());
    this.#sockets.once('finished', () => pageSide.terminate());
    relaySide.on('message', (data) => {
      const forward = () => opened.then(() => pageSide.send(String(data)));
      const trap = this.#trap;
      if (trap && (trap.held.length > 0 || trap.matches(JSON.parse(data)))) {
        hasHeld = true;
        trap.held.push(forward);
      } else forward();
    });
  }
}

export const isScriptCall = (name) => (call) => call.params.arguments?.[0].value === name;
export const isInsertText = (call) => call.method === 'Input.insertText';
export const isEnter = (call) => call.params.key === 'Enter';
