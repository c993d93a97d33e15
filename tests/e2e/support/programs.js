// Real servers that a test starts on loopback. Installing nginx starts a public one, and Debian has no ntfy, so only
// .ci/run installs them; there, a missing one fails its test.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort } from './ports.js';
import { until } from './until.js';

const find = (name) =>
  [...process.env.PATH.split(delimiter), '/usr/sbin'].map((folder) => join(folder, name)).find(existsSync);

/** The options of a test that needs this program. */
export const needs = (name) => ({
  skip: !find(name) && !process.env.ALL_PROGRAMS && `${name} is not installed`,
});

const isOpen = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(Boolean(socket.destroy())));
    socket.on('error', () => resolve(false));
  });

async function startServer(test, name, configure) {
  const folder = mkdtempSync(join(tmpdir(), `${name}-`));
  const [port, configPath] = [await freePort(), join(folder, 'config')];
  const { config, args } = configure({ folder, port, configPath });
  writeFileSync(configPath, config);
  const server = spawn(find(name) ?? name, args, { env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = once(server, 'close');
  let complaints = '';
  server.stderr.on('data', (text) => (complaints += text));
  test.after(async () => {
    server.kill('SIGKILL');
    await closed;
    rmSync(folder, { recursive: true });
  });
  await until(
    () => isOpen(port),
    () => complaints,
  );
  return port;
}

/** Ends TLS in front of `relayPort`, set up as docs/https.md says. Resolves with its port. */
export const startNginx = (test, relayPort, { certPath, keyPath }) =>
  startServer(test, 'nginx', ({ folder, port, configPath }) => ({
    args: ['-p', folder, '-c', configPath, '-e', 'stderr'],
    config: `daemon off; master_process off; pid nginx.pid; events {}
      http {
        access_log off;
        ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`).join(' ')}
        server {
          listen 127.0.0.1:${port} ssl;
          ssl_certificate ${certPath};
          ssl_certificate_key ${keyPath};
          location / {
            proxy_pass http://127.0.0.1:${relayPort};
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
            proxy_set_header X-Forwarded-Proto $scheme;
          }
        }
      }`,
  }));

/** Resolves with its address. */
export async function startNtfy(test, moreConfig = '') {
  const configure = ({ folder, port, configPath }) => ({
    args: ['serve', '--config', configPath],
    config: `listen-http: 127.0.0.1:${port}\nvisitor-request-limit-exempt-hosts: 127.0.0.1\n${moreConfig.replace('FOLDER', folder)}`,
  });
  return `http://127.0.0.1:${await startServer(test, 'ntfy', configure)}`;
}
