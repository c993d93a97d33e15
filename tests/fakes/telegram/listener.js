import { once } from 'node:events';
import { createServer } from 'node:http';

/** An HTTP server on loopback that can go away and come back on the same port. */
export class Listener {
  port = 0;

  constructor(handle) {
    this.server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, handle);
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  async start() {
    if (!this.server.listening) await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = this.server.address().port;
    return this;
  }

  async stop() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }
}
