// Run by installer/linux/fresh-root-test, whose CURSOR_REMOTE_CLI leads into the root that has only the package.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { after, before, describe, it } from 'node:test';
import { createServer } from 'node:tls';
import { MENU } from '../e2e/support/desk.js';
import { useScenes } from '../e2e/support/scene.js';
import { useDesk } from '../e2e/support/tray-app.js';
import { until } from '../e2e/support/until.js';
import { launchCursor } from '../fakes/cursor/index.js';
import { startTelegram } from '../fakes/telegram/index.js';

const clicked = async (win) => (await win.clicks()).map(({ control, command }) => `${control} ${command}`);

async function approve(client, win, command) {
  await win.askToRun(command);
  const { id, handles } = await client.request(command);
  await client.done(client.emit('approve', { approvalId: id, selectorPath: handles.approve }));
}

/** Serves `url` over TLS, with the certificate that the root has been told to trust. */
async function behindTls(test, url) {
  const [cert, key] = ['crt', 'key'].map((kind) =>
    readFileSync(`${process.env.TRUSTED_CERTIFICATE}.${kind}`),
  );
  const { hostname, port } = new URL(url);
  const server = createServer({ cert, key }, (outer) =>
    pipeline(outer, connect(port, hostname), outer, () => {}),
  );
  test.after(() => void server.close());
  await once(server.listen(0, hostname), 'listening');
  return `https://${hostname}:${server.address().port}`;
}

describe('the installed cursor-remote-cli', () => {
  const openScene = useScenes();

  it('serves the phone page, pairs a client and approves a command', async (test) => {
    const { win, relay, client } = await openScene(test);
    for (const path of ['/', '/socket.io/socket.io.min.js'])
      assert.equal((await fetch(relay.url + path)).status, 200, path);
    await approve(client, win, 'npm test');
    assert.deepEqual(await clicked(win), ['run npm test']);
  });

  it("reaches Telegram over HTTPS, trusting the system's authorities", async (test) => {
    const telegram = await startTelegram();
    test.after(() => telegram.close());
    const env = {
      TELEGRAM_ENABLED: 'true',
      TELEGRAM_BOT_TOKEN: telegram.token,
      TELEGRAM_API_URL: await behindTls(test, telegram.url),
    };
    const { relay } = await openScene(test, { env });
    await until(
      () => telegram.polling,
      async () => (await relay.cli('doctor')).stdout,
    );
  });
});

// A QML module or plug-in that is missing makes Qt warn, which fails the test too.
describe('the installed cursor-remote', () => {
  const { desk, newApp } = useDesk();
  let cursor;
  before(async () => (cursor = await launchCursor()));
  after(() => cursor.close());

  it('opens each window, pairs by its QR code, and approves from a client and the mirror', async (test) => {
    const win = await cursor.openWindow({ chat: { title: 'Fix the cart' } });
    await win.addAssistant('Some **prose** and `code`.');
    const app = await newApp(test, { CDP_URL: cursor.cdpUrl, DESKTOP_NOTIFICATIONS: 'false' }).start();
    await desk.find('Chat readable', { role: 'check box', isChecked: true });
    await desk.closeWindow('Set-up');

    await desk.chooseFromTray(MENU.pair);
    const [, code] = (await desk.scanQrCode()).split('#pair=');
    const body = JSON.stringify({ code, name: 'Test phone' });
    const { token } = await (await fetch(`${app.url}/api/pair`, { method: 'POST', body })).json();
    assert.ok(token, 'The code on the screen was refused');
    await approve(await app.connect({ token }), win, 'npm test');

    await desk.chooseFromTray(MENU.settings);
    await desk.click('Devices');
    await desk.find(/Test phone/, { window: 'Settings' });

    await desk.chooseFromTray(MENU.open);
    await desk.click('Fix the cart');
    await win.askToRun('make');
    await desk.click('Run');
    await until(async () => (await clicked(win)).length === 2);
    assert.deepEqual(await clicked(win), ['run npm test', 'run make']);
  });
});
