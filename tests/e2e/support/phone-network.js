// What lies between the phone and the relay.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Passes TCP on, and can stall it as a lost radio does: without closing anything. */
export class Network {
  bytesToPhone = 0;
  /** The last few thousand of them, as text. */
  lastToPhone = '';
  #server = createServer((socket) => this.#forward(socket));
  /** For each connection, its two ends. */
  #links = new Set();
  #isStalled = false;
  #relayPort;

  constructor(relayPort) {
    this.#relayPort = relayPort;
  }

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.port = this.#server.address().port;
    return this;
  }

  stall() {
    this.#isStalled = true;
    for (const link of this.#links) for (const end of link) end.pause();
  }

  /** What was held up arrives late. */
  resume() {
    this.#isStalled = false;
    for (const link of this.#links) for (const end of link) end.resume();
  }

  /** New connections work, but the old ones stay silent for good. */
  replace() {
    this.#isStalled = false;
  }

  close() {
    for (const link of this.#links) for (const end of link) end.destroy();
    this.#server.close();
  }

  #forward(phoneSide) {
    const link = [phoneSide, connect(this.#relayPort, '127.0.0.1')].map((end) => end.setNoDelay());
    this.#links.add(link);
    link[1].on('data', (bytes) => {
      this.bytesToPhone += bytes.length;
      this.lastToPhone = (this.lastToPhone + bytes.toString('latin1')).slice(-4000);
    });
    link.forEach((end, index) => {
      const other = link[1 - index];
      end.on('data', (bytes) => other.write(bytes));
      end.on('error', () => {});
      end.on('close', () => other.end());
      if (this.#isStalled) end.pause();
    });
  }
}

/** For an event that needs a second network adapter to be real. Pass `install` as `beforeLoad`. */
export class EventInjector {
  #toPage;

  install = (page) =>
    page.routeWebSocket(/socket\.io/, (socket) => {
      socket.connectToServer();
      this.#toPage = socket;
    });

  emit(name, payload) {
    this.#toPage.send(`42${JSON.stringify([name, payload])}`);
  }
}
