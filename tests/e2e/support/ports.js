import { once } from 'node:events';
import { createServer } from 'node:http';

/** A web server on loopback that answers everything with `answer(path)`. */
export async function occupyPort(answer = () => 'Hello', port = 0) {
  const server = createServer((request, response) => response.end(answer(request.url)));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    port: server.address().port,
    close: () =>
      new Promise((resolve) => {
        server.close(resolve); // In Node 18 this does not return the server.
        server.closeAllConnections();
      }),
  };
}

/** A port that was free a moment ago. */
export async function freePort() {
  const { port, close } = await occupyPort();
  await close();
  return port;
}
