import { request as forward } from 'node:http';
import { pipeline } from 'node:stream';
import { Listener } from './listener.js';

/**
 * A forward HTTP proxy that relays to the fake and nowhere else. Clients tend to skip proxies for loopback,
 * so it also knows the fake under `telegramUrl`, a name that only this proxy can resolve.
 */
export async function startProxy(telegram) {
  const telegramUrl = 'http://telegram.test';
  const requests = [];

  const listener = new Listener((request, response) => {
    const { method, url, headers } = request;
    const origin = [telegram.url, telegramUrl].find((each) => url.startsWith(`${each}/`));
    requests.push({ method, url, relayed: Boolean(origin) });
    if (!origin) return response.writeHead(403).end();
    const relayed = forward(telegram.url, { path: url.slice(origin.length), method, headers, agent: false });
    relayed.on('response', (reply) =>
      pipeline(reply, response.writeHead(reply.statusCode, reply.headers), () => {}),
    );
    relayed.on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
    response.on('close', () => relayed.destroy());
    return request.pipe(relayed);
  });
  listener.server.on('connect', ({ method, url }, socket) => {
    requests.push({ method, url, relayed: false });
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await listener.start();

  return { url: listener.url, port: listener.port, telegramUrl, requests, close: () => listener.stop() };
}
