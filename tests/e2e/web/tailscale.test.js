import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { newTailscale, TAILNET_HOST } from '../../fakes/tailscale/index.js';
import { newLoneRelay } from '../support/lone-relay.js';
import { freePort } from '../support/ports.js';
import { until } from '../support/until.js';

const proxyTo = (target) => ({ Handlers: { '/': { Proxy: target } } });
const OTHERS = {
  TCP: { 443: { HTTPS: true }, 7443: { TCPForward: '127.0.0.1:22' } },
  Web: { [`${TAILNET_HOST}:443`]: proxyTo('http://127.0.0.1:5173') },
  AllowFunnel: { [`${TAILNET_HOST}:443`]: true, [`${TAILNET_HOST}:7445`]: true },
  Foreground: { session: { TCP: { 7444: { HTTPS: true } } } },
};

async function relayBeside(test, tailscale, env) {
  return newLoneRelay(test, {
    TAILSCALE_PATH: tailscale.path,
    SERVER_PORT: String(await freePort()),
    ...env,
  });
}

describe('Tailscale', () => {
  it('serves on a port of its own once allowed, follows our port, and takes only that away again', async (test) => {
    const tailscale = newTailscale(test, { config: OTHERS }).install();
    const relay = await (await relayBeside(test, tailscale)).start();
    await relay.stop();
    assert.deepEqual(tailscale.config(), OTHERS);

    const withOurs = () => ({
      ...OTHERS,
      TCP: { ...OTHERS.TCP, 7446: { HTTPS: true } },
      Web: { ...OTHERS.Web, [`${TAILNET_HOST}:7446`]: proxyTo(relay.url) },
    });
    const isInQrCode = () =>
      assert.ok(relay.pairingUrl.startsWith(`https://${TAILNET_HOST}:7446/#pair=`), relay.output);
    await relay.start({ TAILSCALE_SERVE: 'true' });
    isInQrCode();
    assert.deepEqual(tailscale.config(), withOurs());

    await relay.stop('SIGKILL');
    relay.env.SERVER_PORT = String(await freePort());
    await relay.start({ TAILSCALE_SERVE: 'true' });
    assert.deepEqual(tailscale.config(), withOurs());

    await relay.stop();
    assert.deepEqual(tailscale.config(), OTHERS);
    tailscale.change({ host: 'desk.work.ts.net' });
    await relay.start({ TAILSCALE_SERVE: 'true' });
    await relay.check('tailscale', /is now desk.work.ts.net/);
    assert.deepEqual(tailscale.config(), OTHERS);

    await relay.stop();
    tailscale.change({ backend: 'Stopped', host: TAILNET_HOST });
    await relay.start({ TAILSCALE_SERVE: 'true' });
    isInQrCode();
    assert.match(relay.output, /Tailscale is not connected/);

    await relay.stop();
    tailscale.change({ backend: 'Running' });
    await relay.start({ TAILSCALE_SERVE: 'true' });
    await relay.stop('SIGKILL');
    assert.deepEqual(tailscale.config(), withOurs());
    await relay.start();
    await until(() => !tailscale.config().TCP[7446]);
    assert.deepEqual(tailscale.config(), OTHERS);
    assert.ok(relay.pairingUrl.startsWith(relay.url));
  });

  it('uses what the user has set up for us, warns if that is public, and never removes it', async (test) => {
    const tailscale = newTailscale(test).install();
    const relay = await relayBeside(test, tailscale);
    const place = `${TAILNET_HOST}:443`;
    const config = {
      TCP: { 443: { HTTPS: true } },
      Web: { [place]: proxyTo(`http://localhost:${relay.env.SERVER_PORT}`) },
      AllowFunnel: { [place]: true },
    };
    tailscale.change({ config });
    await relay.start({ TAILSCALE_SERVE: 'true' });
    assert.ok(relay.pairingUrl.startsWith(`https://${TAILNET_HOST}/#pair=`));
    await relay.check('tailscale', /whole internet.*tailscale funnel --https=443 off/);
    await relay.stop();
    await relay.start();
    assert.deepEqual(tailscale.config(), config);
  });

  it('leaves a port that the user has shared since', async (test) => {
    const tailscale = newTailscale(test).install();
    const relay = await (await relayBeside(test, tailscale, { TAILSCALE_SERVE: 'true' })).start();
    await relay.stop('SIGKILL');
    const config = tailscale.config();
    config.Web[`${TAILNET_HOST}:7443`].Handlers['/grafana'] = { Proxy: 'http://127.0.0.1:3001' };
    tailscale.change({ config });
    await relay.start();
    assert.match(relay.pairingUrl, /:7444\//);
    assert.deepEqual(Object.keys(tailscale.config().Web[`${TAILNET_HOST}:7443`].Handlers), ['/grafana']);
  });

  it('says which step is missing, and changes nothing', async (test) => {
    const tailscale = newTailscale(test);
    const relay = await (await relayBeside(test, tailscale, { TAILSCALE_SERVE: 'true' })).start();
    await relay.check('tailscale', /not installed/);
    tailscale.install();
    for (const [changes, words] of [
      [{ backend: 'absent' }, /not connected.*doesn't appear to be running/],
      [{ backend: 'NeedsLogin' }, /not connected.*sign in/],
      [{ backend: 'Running', hasHttps: false }, /HTTPS is not enabled.*admin\/dns/],
      [{ hasHttps: true, isOperator: false }, /does not serve us.*Access denied/],
    ]) {
      await relay.stop();
      tailscale.change(changes);
      await relay.start();
      await relay.check('tailscale', words);
      assert.ok(relay.pairingUrl.startsWith(relay.url));
    }
    assert.deepEqual(tailscale.config(), {});
  });
});
