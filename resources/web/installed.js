// The page's side of the service worker. Fetched only where there can be one.
import { mendPush } from './push.js';

/** @import {App} from './types.js' */

/**
 * Registers the worker, and keeps it and its notifications in step with the page.
 * @param {Omit<App, 'sheets'>} app
 * @returns {Promise<() => void>} Call it whenever the connection or its state has changed.
 */
export async function install(app) {
  const { connection, pairing } = app;
  reloadAfterUpdates();
  const registration = await navigator.serviceWorker.register('/sw.js');
  let wasOnline = false;
  /** @type {string | undefined} */
  let sharedToken;
  /** @type {unknown} */
  let tidiedFor;

  return () => {
    const { link, state } = connection;
    const isOnline = link === 'online';
    if (sharedToken !== pairing.token) shareToken((sharedToken = pairing.token));
    if (isOnline && !wasOnline) {
      // The relay may have been away to be updated.
      registration.update().catch(() => {});
      mendPush(app);
      tidiedFor = undefined;
    }
    wasOnline = isOnline;
    if (!isOnline || !state.connected || document.hidden || tidiedFor === state.inbox) return;
    tidiedFor = state.inbox;
    closeAnswered(registration, () => connection.state.inbox);
  };
}

/**
 * A worker cannot read localStorage, and needs the token for a notification's buttons.
 * @param {string} token
 */
async function shareToken(token) {
  if (token) await (await caches.open('device')).put('/token', new Response(token));
  else await caches.delete('device');
}

/**
 * An iPhone takes no withdrawal by push, and elsewhere one may have been lost.
 * @param {ServiceWorkerRegistration} registration
 * @param {() => {id: string}[]} inbox
 */
async function closeAnswered(registration, inbox) {
  if (!('getNotifications' in registration)) return;
  for (const notification of await registration.getNotifications()) {
    const requestId = notification.data?.requestId;
    if (requestId && !inbox().some(({ id }) => id === requestId)) notification.close();
  }
}

/** Drafts outlast a reload, but the keyboard would go from under the user's thumbs. */
function reloadAfterUpdates() {
  const { serviceWorker } = navigator;
  let hadWorker = serviceWorker.controller !== null;
  let isOutdated = false;
  const reloadIfFree = () => {
    const isBusy =
      document.activeElement?.matches('textarea, input') || document.querySelector('[aria-busy]');
    if (isOutdated && (document.hidden || !isBusy)) location.reload();
  };
  serviceWorker.addEventListener('controllerchange', () => {
    isOutdated = hadWorker;
    hadWorker = true;
    reloadIfFree();
  });
  document.addEventListener('visibilitychange', reloadIfFree);
}
