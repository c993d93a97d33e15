// The settings window's HTTPS and Alerts pages.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { launchCursor } from '../../fakes/cursor/index.js';
import { newTailscale, TAILNET_HOST } from '../../fakes/tailscale/index.js';
import { useAuthority } from '../support/certificates.js';
import { Client } from '../support/client.js';
import { MENU } from '../support/desk.js';
import { freePort } from '../support/ports.js';
import { useDesk } from '../support/tray-app.js';
import { until } from '../support/until.js';
import { NEEDS_POP_UPS } from '../support/system.js';

describe('HTTPS and alerts in the settings', () => {
  const { desk, newApp } = useDesk();
  const authority = useAuthority();
  let cursor;
  before(async () => {
    cursor = await launchCursor();
    await cursor.openWindow({ project: 'blog' });
  });
  after(() => cursor.close());

  async function openPage(page) {
    await desk.chooseFromTray(MENU.settings);
    await desk.click(page, { window: 'Settings' });
    await desk.find(page, { role: 'heading' });
    await desk.resize('Settings', 820, 900);
  }

  it("ticks off Tailscale's steps, and serves only after a yes", async (test) => {
    const tailscale = newTailscale(test, { backend: 'NeedsLogin', hasHttps: false });
    const app = await newApp(test, { CDP_URL: cursor.cdpUrl, TAILSCALE_PATH: tailscale.path }).start([
      '--background',
    ]);
    await openPage('HTTPS');
    for (const [step, hint, doIt] of [
      ['Tailscale installed', /^Install it from/, () => tailscale.install()],
      ['Signed in', /^Start it and sign in/, () => tailscale.change({ backend: 'Running' })],
      ['HTTPS enabled in your tailnet', /^Turn on MagicDNS/, () => tailscale.change({ hasHttps: true })],
    ]) {
      await desk.find(hint);
      await desk.find(step, { isChecked: false });
      doIt();
      await desk.find(step, { isChecked: true });
    }
    await desk.click('Serve it');
    await desk.click('Cancel');
    assert.deepEqual(tailscale.config(), {});
    await desk.click('Serve it');
    await desk.click('Yes, serve it');
    await desk.find('Served through Tailscale', { isChecked: true });

    const origin = `https://${TAILNET_HOST}:7443`;
    await desk.click('Pair a phone');
    assert.ok((await desk.scanQrCode()).startsWith(`${origin}/#pair=`));
    (await Client.connect(app.url, { ...(await app.pair()), origin })).close();
    await desk.find('A phone has connected over HTTPS', { isChecked: true });
    await desk.click('Stop serving');
    await desk.click('Yes, stop');
    await until(() => !tailscale.config().TCP[7443]);
  });

  it('serves a certificate as soon as both files are named', async (test) => {
    const HTTPS_PORT = String(await freePort());
    const app = await newApp(test, { CDP_URL: cursor.cdpUrl, HTTPS_PORT }).start(['--background']);
    const { certPath, keyPath } = authority.issue('DNS:lan.test');
    await openPage('HTTPS');
    await desk.click('Way to HTTPS');
    await desk.click('My own certificate');
    await desk.fill('Certificate file', certPath);
    await desk.fill('Key file', keyPath);
    await desk.find('Set HTTPS_KEY too.');
    await desk.press('Return');
    await desk.find('Certificate read', { isChecked: true });
    assert.equal((await app.status()).url, `https://lan.test:${HTTPS_PORT}`);
  });

  it(
    'mutes a project, takes quiet hours as people write them, and sends a test',
    NEEDS_POP_UPS,
    async (test) => {
      const app = await newApp(test, { CDP_URL: cursor.cdpUrl }).start(['--background']);
      await openPage('Alerts');
      await desk.click('Alerts for blog', { isChecked: true });
      await desk.find('Alerts for blog', { isChecked: false });
      await desk.fill('Quiet hours', '10pm');
      await desk.find(/^Set it to two different times of day/);
      await desk.fill('Quiet hours', '10pm to 7');
      await desk.press('Return');
      await until(() =>
        /MUTED_PROJECTS=blog\nQUIET_HOURS=.?10pm to 7/.test(readFileSync(app.settingsFile, 'utf8')),
      );
      await desk.click('Send a test alert');
      await desk.find(/^This is a test/);
    },
  );
});
