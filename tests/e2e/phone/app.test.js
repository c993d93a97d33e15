// The page as an installed app: real Chromium over TLS, with the test's certificate trusted.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { describe, it } from 'node:test';
import { useAuthority } from '../support/certificates.js';
import { ANSWER, clicksIn, onLan, STATUS, usePhones } from '../support/phone.js';
import { freePort } from '../support/ports.js';
import { needs, startNginx } from '../support/programs.js';
import { startPushService } from '../support/push-service.js';
import { openSecurePhone } from '../support/secure-phone.js';
import { until } from '../support/until.js';

const cachedIn = (page) =>
  page.evaluate(async () => {
    const entries = [];
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      for (const key of await cache.keys())
        entries.push({ name, url: key.url, text: await (await cache.match(key)).text() });
    }
    return entries;
  });

describe('the installed app', () => {
  const authority = useAuthority();
  const { openScene, openPhone } = usePhones();

  async function secureScene(test, options) {
    const service = await startPushService(test, authority);
    const { certPath, keyPath } = authority.issue('DNS:lan.test');
    const ports = { SERVER_PORT: String(await freePort()), HTTPS_PORT: String(await freePort()) };
    const env = { ...service.env, ...ports, HTTPS_CERT: certPath, HTTPS_KEY: keyPath };
    const scene = await openScene(test, { generation: 'G2', chat: { title: 'Fix cart' }, ...options, env });
    return {
      ...scene,
      open: (url = scene.relay.pairingUrl) => openSecurePhone(test, url, { authority, service }),
    };
  }

  it('can be installed, keeps nothing of a chat, and opens without the computer', async (test) => {
    const { relay, open } = await secureScene(test, { prepare: (win) => win.addAssistant('Zebra words') });
    const phone = await open();
    await phone.shows(ANSWER, 'Zebra words');
    await phone.worker();
    const session = await phone.context.newCDPSession(phone.page);
    assert.deepEqual(await session.send('Page.getInstallabilityErrors'), { installabilityErrors: [] });
    const { errors, data } = await session.send('Page.getAppManifest');
    assert.deepEqual([errors, JSON.parse(data).display], [[], 'standalone']);

    await phone.follow('Inbox');
    await phone.follow('Alerts');
    await phone.shows('.menu-row', 'shop');
    const cached = await cachedIn(phone.page);
    assert.ok(cached.length > 50);
    assert.deepEqual(
      cached.filter(({ url, text }) => /\/api\/|EIO=/.test(url) || /Zebra|Fix cart/.test(text)),
      [],
    );

    await relay.stop();
    await phone.page.goto(`${phone.origin}/`);
    await phone.shows(STATUS, 'Cannot reach your computer');
    await relay.start();
    await phone.shows(ANSWER, 'Zebra words');
  });

  it('names the agent that asks, and opens that question while the app is closed', async (test) => {
    const { win, open, openWindow } = await secureScene(test);
    const [api, blog] = [
      await openWindow({ project: 'api' }),
      await openWindow({ project: 'blog', chat: { title: 'Fix feed' } }),
    ];
    await openWindow({ project: 'docs' });
    const phone = await open();
    await phone.turnOnNotifications();
    await phone.page.goto('about:blank');
    await win.askToRun('make');
    await api.askQuestions([{ text: 'Which port?', options: ['80', '81'] }]);
    await blog.askQuestions([{ text: 'Atom or RSS?', options: ['Atom', 'RSS'] }]);
    await phone.deliver(await phone.subscription.receives(({ title }) => title.startsWith('blog')));
    await phone.notifies(['blog / Fix feed', 'Has a question']);

    await phone.page.goto(await phone.tapNotification());
    await phone.shows('section:first-of-type .card', /Fix feed.*Atom or RSS\?.*Atom.*RSS/);
    assert.deepEqual((await phone.texts('.section-title')).slice(0, 2), ['From your alert', 'Needs you']);
    await phone.tap(phone.page.locator('button.option', { hasText: 'Atom' }));
    await phone.tap('Continue');
    await until(async () => (await blog.answers()).length === 1);
  });

  it('skips a command from the notification, says when it cannot, and takes back what was answered', async (test) => {
    const { win, open } = await secureScene(test);
    const phone = await open();
    await phone.turnOnNotifications();
    await phone.page.goto('about:blank');
    const ask = async (command) => {
      const callId = await win.askToRun(command);
      const message = await phone.subscription.receives(new RegExp(command));
      await phone.deliver(message);
      await phone.notifies(['shop / Fix cart', `Wants to run a command: ${command}`, 'Skip']);
      return { callId, id: message.id };
    };
    await ask('npm test');
    await phone.tapNotification('reject');
    await phone.notifies();

    const answered = await ask('make docs');
    await win.resolveCard(answered.callId, 'skip');
    await phone.deliver(
      await phone.subscription.receives(({ id, kind }) => id === answered.id && kind === 'withdrawal'),
    );
    await phone.notifies();

    await win.updateCard((await ask('git status')).callId, { command: 'git stash' });
    await phone.tapNotification('reject');
    const bodies = await phone.running.evaluate(async () =>
      (await self.registration.getNotifications()).map(({ body }) => body),
    );
    assert.match(bodies.join(), /^Skip was not confirmed.*changed/);
    assert.deepEqual(await clicksIn(win), [['skip', 'npm test']]);
  });

  it('is quiet for the chat that it shows, and subscribes again when its subscription has died', async (test) => {
    const { win, relay, open, connect } = await secureScene(test);
    const [phone, watcher] = [await open(), await connect({ alerts: true })];
    await phone.turnOnNotifications();
    const first = phone.subscription;
    await phone.follow('Inbox');
    await phone.tap(phone.page.locator('.agent'));
    await phone.shows('.composer .pill', /./);
    await win.askToRun('seen');
    await phone.shows('.dock .command', /seen/);
    await until(() => watcher.events.some(({ name }) => name === 'alert:raised'));
    first.refusals.push([410]);
    await relay.cli('alerts', 'test');
    await relay.check('push', /No device/);
    const { payload } = watcher.events.find((event) => event.payload.kind === 'test');
    assert.deepEqual(
      first.attempts.map(({ headers }) => headers.topic),
      [payload.id],
    );

    await phone.page.reload();
    await relay.check('push', /on: 1/);
    await relay.cli('alerts', 'test');
    await phone.subscription.receives(/This is a test/);
    assert.deepEqual([phone.subscription === first, phone.subscription.messages.length], [false, 1]);
  });

  it('moves to HTTPS in one tap, with its draft, as the same device', async (test) => {
    const { relay, win, open } = await secureScene(test);
    const phone = await open(onLan(`${relay.url}/#pair=${(await relay.newCode()).code}`));
    await phone.shows('.composer .pill', /./);
    await phone.page.fill('#prompt', 'Half & written #1');
    const devices = async () => JSON.parse((await relay.cli('devices', '--json')).stdout).map(({ id }) => id);
    const before = await devices();
    await phone.tap('Move to HTTPS');
    await phone.button('Turn on notifications').waitFor();
    assert.equal(phone.page.url(), `https://lan.test:${relay.env.HTTPS_PORT}/#/alerts`);
    assert.deepEqual(await devices(), before);
    await phone.page.goto(new URL(`#/chat/${win.chatId}`, phone.page.url()).href);
    await phone.draftIs('Half & written #1');
    await phone.page.goto(onLan(relay.url));
    await phone.shows('h1', 'Not paired');
  });

  it('says "not paired" in a Home Screen app with storage of its own, and takes a code from the browser', async (test) => {
    const { relay } = await openScene(test, { prepare: (win) => win.addAssistant('Hello') });
    const asSafariTab = (page) =>
      page.addInitScript(() => {
        delete window.Notification;
        navigator.standalone = false;
      });
    const tab = await openPhone(test, relay.pairingUrl, { host: '127.0.0.1', beforeLoad: asSafariTab });
    await tab.follow('Inbox');
    await tab.follow('Alerts');
    await tab.shows('.note', /Add to Home Screen/);
    await tab.tap('Get a code for the app');
    await tab.shows('.move-code', /^\w{5}-\w{5}$/);

    const startUrl = new URL(
      (await (await fetch(`${relay.url}/manifest.webmanifest`)).json()).start_url,
      relay.url,
    );
    const app = await openPhone(test, startUrl, { host: '127.0.0.1' });
    await app.shows('h1', 'Not paired');
    await app.page.fill('#pair-code', (await tab.texts('.move-code'))[0]);
    await app.tap('Pair');
    await app.shows(ANSWER, 'Hello');
    await tab.shows('#pair-error', /has moved/);
  });

  it('updates itself when the product has changed', async (test) => {
    const { relay } = await openScene(test);
    let release = 'first';
    // Stands in for a later build: another page, and so another digest at the head of the worker.
    const server = createServer(authority.issue(), async (request, response) => {
      const answer = await fetch(relay.url + request.url);
      let body = Buffer.from(await answer.arrayBuffer());
      if (request.url === '/') body = String(body).replace('<html', `<html data-release="${release}"`);
      if (request.url === '/sw.js') body = String(body).replace(/"version":"[0-9a-f]{16}/, `$&-${release}`);
      response.writeHead(answer.status, { 'Content-Type': answer.headers.get('content-type') }).end(body);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    test.after(() => server.close().closeAllConnections());
    const phone = await openSecurePhone(test, `https://lan.test:${server.address().port}/`, { authority });
    await phone.worker();
    release = 'second';
    await phone.page.reload();
    await phone.page.waitForSelector('html[data-release=second]');
    assert.deepEqual(
      (await phone.page.evaluate(() => caches.keys())).map((name) => name.split('-').at(-1)),
      ['second'],
    );
  });

  it('works through nginx, with plain HTTP off', needs('nginx'), async (test) => {
    const service = await startPushService(test, authority);
    const SERVER_PORT = String(await freePort());
    const PUBLIC_URL = `https://lan.test:${await startNginx(test, SERVER_PORT, authority.issue())}`;
    const { relay, win } = await openScene(test, {
      chat: { title: 'Fix cart' },
      env: { ...service.env, SERVER_PORT, PUBLIC_URL, TRUSTED_PROXIES: '127.0.0.1' },
    });
    await relay.stop();
    await relay.start({ PLAIN_HTTP: 'false' });
    assert.ok(relay.pairingUrl.startsWith(`${PUBLIC_URL}/#pair=`));
    const phone = await openSecurePhone(test, relay.pairingUrl, { authority, service });
    await phone.turnOnNotifications();
    await win.askToRun('npm test');
    await phone.deliver(await phone.subscription.receives(/npm test/));
    await phone.notifies(['shop / Fix cart', 'Wants to run a command: npm test', 'Skip']);
    await phone.tapNotification();
    await phone.shows('.section-title', 'From your alert');
    await phone.tap('Run');
    await phone.shows('.all-clear', /Nothing is waiting/);
    assert.deepEqual(await clicksIn(win), [['run', 'npm test']]);
    assert.deepEqual(
      phone.fetched.filter((url) => url.includes('transport=polling')),
      [],
    );
    assert.equal((await fetch(`${relay.url}/api/devices`)).status, 403);
  });
});
