// The page's side of the service worker. Fetched only where there can be one.
import { renewPush } from './push.js';
import { findChat } from '../state/chats.js';

/** @import {App} from '../types.js' */

const LOGIN_PAUSE_MS = 60_000;

/**
 * Registers the worker, and keeps it and its notifications in step with the page.
 * @param {App} app
 * @returns {Promise<() => void>} Call it whenever the connection or its state has changed.
 */
export async function install(app) {
  const { connection, pairing } = app;
  reloadAfterUpdates();
  const registration = await navigator.serviceWorker.register('/sw.js');
  let wasOnline = false;
  let couldAct = false;
  let hasLookedForLogin = false;
  /** @type {string | undefined} */
  let sharedToken;
  /** @type {unknown} */
  let checkedInbox;

  return () => {
    const { link, state } = connection;
    const isOnline = link === 'online';
    if (sharedToken !== pairing.token) shareToken((sharedToken = pairing.token));
    if (isOnline && !wasOnline) {
      // The relay may have been away to be updated.
      registration.update().catch(() => {});
      checkedInbox = undefined;
    }
    // While paused, the relay would refuse the subscription that replaces the old one.
    const canAct = isOnline && !state.paused;
    if (canAct && !couldAct) renewPush(app);
    couldAct = canAct;
    if (link === 'offline' && !hasLookedForLogin) redirectToLogin();
    hasLookedForLogin = link === 'offline';
    wasOnline = isOnline;
    if (!isOnline || !state.connected || document.hidden || checkedInbox === state.inbox) return;
    checkedInbox = state.inbox;
    closeAnswered(registration, connection);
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
 * @param {App['connection']} connection
 */
async function closeAnswered(registration, connection) {
  if (!('getNotifications' in registration)) return;
  for (const notification of await registration.getNotifications()) {
    const { chatId, requestId } = notification.data ?? {};
    const { state } = connection;
    // A request is not listed while its chat is off screen or its window is silent.
    const isLive = (findChat(state, chatId)?.health.state ?? 'ok') === 'ok';
    const waits = state.inbox.some(
      (item) => item.id === requestId || (item.chatId === chatId && item.kind === 'attention'),
    );
    if (requestId && isLive && !waits) notification.close();
  }
}

/** A tunnel may have a log-in of its own, which the cached page would hide. The worker leaves a query alone. */
async function redirectToLogin() {
  const answer = await fetch('/health', { redirect: 'manual' }).catch(() => undefined);
  const hasJustTried = Date.now() - Number(location.search.slice(1)) < LOGIN_PAUSE_MS;
  if ((answer?.type === 'opaqueredirect' || answer?.status === 401) && !hasJustTried)
    location.replace(`/?${Date.now()}${location.hash}`);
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
  // After the tap that took the focus has had its effect.
  document.addEventListener('focusout', () => isOutdated && setTimeout(reloadIfFree, 1000));
}
