import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { WebSocketServer } from 'ws';

const WORKBENCH = '/out/vs/code/electron-sandbox/workbench/workbench.html';
const WEBVIEW = '/out/vs/workbench/contrib/webview/browser/pre/index.html';
const WORKER = '/out/vs/base/worker/workerMain.js';

// Besides enforcing Trusted Types, this keeps hostile test markup from running or loading anything.
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
  'trusted-types simulator',
].join('; ');

let bundling;

function bundle() {
  bundling ??= build({
    entryPoints: ['main.js', 'style.css'],
    absWorkingDir: fileURLToPath(new URL('page', import.meta.url)),
    outdir: 'out',
    bundle: true,
    write: false,
    conditions: ['production'],
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  return bundling;
}

function html(body, headers = {}) {
  return { type: 'text/html', body: `<!doctype html><meta charset="utf-8">${body}`, headers };
}

/**
 * Serves the page. `windows` emits each message from a page under that window's number, and
 * `freeze:<number>` with the function that lets a frozen page go on.
 */
export async function startServer() {
  const { outputFiles } = await bundle();
  const built = (extension) => outputFiles.find((file) => file.path.endsWith(extension)).text;
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();

  const files = {
    [WORKBENCH]: html('<link rel="stylesheet" href="/style.css"><script defer src="/main.js"></script>', {
      'Content-Security-Policy': POLICY,
    }),
    '/main.js': { type: 'text/javascript', body: built('.js') },
    '/style.css': { type: 'text/css', body: built('.css') },
    // Targets that are not windows: a page, a worker, and a frame with "workbench" in its URL.
    '/process-explorer.html': html(
      `<title>Process Explorer</title><iframe src="http://localhost:${port}${WEBVIEW}"></iframe>` +
        `<script>window.worker = new Worker('${WORKER}')</script>`,
    ),
    [WEBVIEW]: html('<title>Webview</title><button>Skip</button><button>Run</button>'),
    [WORKER]: { type: 'text/javascript', body: 'onmessage = () => {};' },
  };

  const windows = new EventEmitter();
  const origin = `http://127.0.0.1:${port}`;
  server.on('request', (request, response) => {
    const [path, query] = request.url.split('?');
    if (path === '/freeze') return windows.emit(`freeze:${query}`, () => response.end());
    const file = files[path];
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': `${file.type}; charset=utf-8`, ...file.headers });
    response.end(file.body);
  });

  const sockets = new WebSocketServer({ server, verifyClient: (client) => client.origin === origin });
  sockets.on('connection', (socket, request) => {
    socket.on('message', (data) => windows.emit(`message:${request.url.slice(1)}`, JSON.parse(data)));
    socket.on('error', () => socket.terminate());
  });

  return {
    windows,
    noiseUrl: `${origin}/process-explorer.html`,
    windowUrl: (number) => `${origin}${WORKBENCH}?${number}`,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close();
      server.closeAllConnections();
    },
  };
}
