// This browser's Web Push subscription.

/** @import {Reply} from './queries.js' */
/** @typedef {Pick<import('../types.js').App, 'alerts' | 'api'>} Services */

const WORKER_MS = 15_000;
const NO_SERVICE =
  'This browser could not subscribe to its push service. It can notify you only while this page is open.';

/** @returns {'insecure' | 'uninstalled' | 'unsupported' | 'denied' | undefined} What stands in the way, if anything. */
export function whyNoPush() {
  if (!isSecureContext) return 'insecure';
  // Only Safari on an iPhone or iPad has this property.
  if (!('Notification' in window))
    return Reflect.get(navigator, 'standalone') === false ? 'uninstalled' : 'unsupported';
  if (!('PushManager' in window)) return 'unsupported';
  return Notification.permission === 'denied' ? 'denied' : undefined;
}

/**
 * Call from a tap.
 * @param {Services} services
 * @returns {Promise<Reply>}
 */
export async function turnPushOn(services) {
  if ((await Notification.requestPermission()) !== 'granted')
    return { ok: false, error: 'Notifications were not allowed.' };
  const reply = await subscribe(services, '');
  services.alerts.isPushed = reply.ok;
  return reply;
}

/**
 * @param {Services} services
 * @returns {Promise<Reply>}
 */
export async function turnPushOff({ alerts, api }) {
  const reply = await api.call('DELETE /api/push', {});
  if (reply.ok) alerts.isPushed = false;
  return reply;
}

/**
 * A subscription can end at either side without a word to the other.
 * @param {Services} services
 */
export async function renewPush(services) {
  const { alerts, api } = services;
  if (!alerts.isPushed) return;
  if (whyNoPush() || Notification.permission !== 'granted') return void (await turnPushOff(services));
  const { ok, data } = await api.call('GET /api/alerts', {});
  if (!ok) return;
  const { code } = await subscribe(services, data.push.endpoint);
  // With the relay holding nothing, the page must do the alerting again, and show that push is off.
  if (code && !data.push.endpoint) alerts.isPushed = false;
}

/**
 * @param {Services} services
 * @param {string} knownEndpoint The one that the relay has. Any other that the browser holds may be dead.
 * @returns {Promise<Reply>}
 */
async function subscribe({ api }, knownEndpoint) {
  const key = await api.call('GET /api/push', {});
  if (!key.ok) return key;
  const applicationServerKey = Uint8Array.from(
    atob(key.data.publicKey.replace(/-/g, '+').replace(/_/g, '/')),
    (letter) => letter.charCodeAt(0),
  );
  try {
    const { pushManager } = await workerReady();
    const old = await pushManager.getSubscription();
    const oldKey = new Uint8Array(old?.options.applicationServerKey ?? []);
    if (old?.endpoint === knownEndpoint && oldKey.join() === applicationServerKey.join()) return { ok: true };
    await old?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
    return await api.call('POST /api/push', subscription.toJSON());
  } catch {
    return { ok: false, code: 'no_service', error: NO_SERVICE };
  }
}

/** @returns {Promise<ServiceWorkerRegistration>} Behind a certificate that was only clicked through, there is none. */
function workerReady() {
  const givingUp = new Promise((_, reject) => setTimeout(reject, WORKER_MS));
  return Promise.race([navigator.serviceWorker.ready, givingUp]);
}
