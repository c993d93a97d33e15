// A phone that trusts the test's authority and keeps a profile, as installing needs. Its service worker and its
// notifications are Chromium's own. Only subscribing is replaced, since that would go to Google.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { launchOptions, PHONE, Phone } from './phone.js';
import { until } from './until.js';

function replaceSubscribing() {
  if (!isSecureContext) return;
  const revive = ({ json, key }) => ({
    endpoint: json.endpoint,
    options: { applicationServerKey: Uint8Array.from(key).buffer },
    toJSON: () => json,
    unsubscribe: async () => localStorage.removeItem('subscription'),
  });
  PushManager.prototype.getSubscription = async () =>
    localStorage.subscription ? revive(JSON.parse(localStorage.subscription)) : null;
  PushManager.prototype.subscribe = async ({ userVisibleOnly, applicationServerKey }) => {
    if (userVisibleOnly !== true) throw new DOMException('Silent pushes are refused', 'NotAllowedError');
    const key = [...applicationServerKey];
    localStorage.subscription = JSON.stringify({ json: await window.subscribeAtService(key), key });
    return revive(JSON.parse(localStorage.subscription));
  };
}

class SecurePhone extends Phone {
  /** The newest one at the push service. */
  subscription;

  async worker() {
    await this.page.evaluate(async () => void (await navigator.serviceWorker.ready));
    await until(() => this.page.evaluate(() => navigator.serviceWorker.controller?.state === 'activated'));
    this.origin = new URL(this.page.url()).origin;
    return until(() => this.context.serviceWorkers().at(-1));
  }

  async turnOnNotifications() {
    this.running = await this.worker();
    await this.follow('Inbox');
    await this.follow('Alerts');
    await this.tap('Turn on notifications');
    await this.shows('.note', /Notifications are on/);
  }

  /** Hands Chromium what the push service has decrypted, and waits until the worker has dealt with it. */
  async deliver(message) {
    // Asking for the notifications while one is being shown can make Chromium forget it.
    await this.running.evaluate(() => {
      self.handled = new Promise((resolve) => {
        self.PushEvent.prototype.waitUntil = function (handling) {
          self.ExtendableEvent.prototype.waitUntil.call(this, handling);
          resolve(handling);
        };
      });
    });
    const session = await this.context.newCDPSession(this.page);
    const known = [];
    session.on('ServiceWorker.workerRegistrationUpdated', ({ registrations }) =>
      known.push(...registrations),
    );
    await session.send('ServiceWorker.enable');
    const { registrationId } = await until(() =>
      known.find(({ scopeURL }) => scopeURL === `${this.origin}/`),
    );
    await session.send('ServiceWorker.deliverPushMessage', {
      origin: this.origin,
      registrationId,
      data: JSON.stringify(message),
    });
    await this.running.evaluate(() => self.handled);
    await session.detach();
  }

  /** Resolves once exactly these are on show, each as `[title, body, ...buttons]`. */
  async notifies(...expected) {
    let shown;
    const look = async () => {
      shown = await this.running.evaluate(async () =>
        (await self.registration.getNotifications()).map(({ title, body, actions }) => [
          title,
          body,
          ...actions.map((action) => action.title),
        ]),
      );
      return JSON.stringify(shown) === JSON.stringify(expected);
    };
    await until(look, () => JSON.stringify(shown));
  }

  /** Nothing can tap a real notification here, so the event is our own. Resolves with the address of any window opened. */
  tapNotification(action = '') {
    return this.running.evaluate(async (chosen) => {
      const [notification] = await self.registration.getNotifications();
      let opened;
      let handling;
      self.clients.openWindow = async (url) => (opened = url);
      const event = new self.NotificationEvent('notificationclick', { notification, action: chosen });
      event.waitUntil = (promise) => (handling = promise);
      self.dispatchEvent(event);
      await handling;
      return opened;
    }, action);
  }
}

export async function openSecurePhone(test, url, { authority, service }) {
  const home = authority.trustingHome();
  const options = {
    ...launchOptions(),
    ...PHONE,
    permissions: ['notifications'],
    env: { ...process.env, HOME: home },
  };
  const context = await chromium.launchPersistentContext(join(home, 'profile'), options);
  const phone = Object.assign(new SecurePhone(), { context });
  test.after(async () => {
    await context.close();
    assert.deepEqual(phone.faults, []);
  });
  await context.exposeFunction('subscribeAtService', (key) =>
    (phone.subscription = service.subscribe(Buffer.from(key).toString('base64url'))).toJSON(),
  );
  await context.addInitScript(replaceSubscribing);
  await phone.start(context, true);
  await phone.page.goto(url);
  return phone;
}
