// Keeps the page's own files, so that it opens with no connection, and shows what is pushed. It stores nothing of any
// chat. The relay puts `shell` ahead of this text, which therefore changes with every file of the page.

/**
 * @typedef {{type: 'reject', label: string, selectorPath: string}} Button
 * @typedef {{id: string, kind: string, chatId: string, requestId: string, link: string, actions?: Button[]}} About
 * @typedef {About & {title: string, body: string}} Message
 */

const worker = /** @type {ServiceWorkerGlobalScope & {shell: {version: string, paths: string[]}}} */ (
  /** @type {unknown} */ (self)
);
const { registration, shell } = worker;

const SHELL = `shell-${shell.version}`;
/** The page leaves its token there; see installed.js. */
const DEVICE = 'device';
const ANSWER_MS = 20_000;
const LINGER_MS = 2000;

worker.addEventListener('install', (event) => event.waitUntil(cacheShell()));
worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));
worker.addEventListener('push', (event) => event.waitUntil(onPush(event.data)));
worker.addEventListener('pushsubscriptionchange', (event) => event.waitUntil(resubscribe(event)));

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  if (request.method !== 'GET' || search || origin !== location.origin || !shell.paths.includes(pathname))
    return;
  event.respondWith(
    caches.match(pathname, { cacheName: SHELL, ignoreVary: true }).then((cached) => cached ?? fetch(request)),
  );
});

worker.addEventListener('notificationclick', (event) => {
  const { notification, action } = event;
  /** @type {Message} */
  const message = notification.data;
  const button = message.actions?.find(({ type }) => type === action);
  notification.close();
  event.waitUntil(button ? answer(message, button) : openPage(message.link));
});

async function cacheShell() {
  const cache = await caches.open(SHELL);
  await cache.addAll(shell.paths.map((path) => new Request(path, { cache: 'no-cache' })));
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== SHELL && name !== DEVICE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {PushMessageData | null} data */
async function onPush(data) {
  /** @type {Message} */
  const message = data?.json();
  if (message.kind === 'withdrawal') return withdraw(message.id);
  const actions = (message.actions ?? []).map(({ type, label }) => ({ action: type, title: label }));
  // A picture would take room from the command.
  return show(message, { actions, renotify: true, ...(actions.length > 0 && { icon: undefined }) });
}

/**
 * @param {Message} message
 * @param {object} options
 */
function show(message, options) {
  const { id, kind, chatId, title, body } = message;
  // A chat's later finish takes the place of its earlier one.
  const tag = kind === 'finished' ? `finished ${chatId}` : id;
  const pictures = { icon: '/icons/192.png', badge: '/icons/badge.png' };
  return registration.showNotification(title, { body, tag, data: message, ...pictures, ...options });
}

/**
 * A push that leaves nothing on show makes Chrome show words of its own, so a silent notice stays for a moment.
 * @param {string} id
 */
async function withdraw(id) {
  const [shown] = await registration.getNotifications({ tag: id });
  const pages = await worker.clients.matchAll({ type: 'window' });
  if (pages.some(({ visibilityState }) => visibilityState === 'visible')) return shown?.close();
  const about = { id, kind: 'withdrawal', chatId: '', requestId: id, link: '#/inbox' };
  await show(
    { ...about, title: shown?.title ?? 'CursorRemote', body: 'No longer waiting' },
    { silent: true },
  );
  setTimeout(async () => {
    for (const notice of await registration.getNotifications({ tag: id }))
      if (notice.data.kind === 'withdrawal') notice.close();
  }, LINGER_MS);
}

/** @param {string} link */
async function openPage(link) {
  const url = `${location.origin}/${link}`;
  const [page] = await worker.clients.matchAll({ type: 'window' });
  if (!page) return void (await worker.clients.openWindow(url));
  // The focus first: the right to take it passes quickly.
  const focusing = page.focus().catch(() => {});
  await page.navigate(url).catch(() => worker.clients.openWindow(url));
  await focusing;
}

/**
 * Sent once and never again: a repeat could arrive when it is no longer meant.
 * @param {Message} message
 * @param {Button} button
 */
async function answer(message, { type, label, selectorPath }) {
  const commandId = Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join(
    '',
  );
  const { ok, error } = await post('/api/answer', { commandId, type, selectorPath }).catch(() => ({
    ok: false,
    error: 'Your computer did not answer, so this may or may not have worked. Tap to check.',
  }));
  // With an id of its own, the request's withdrawal does not take it away unread.
  const failure = {
    ...message,
    id: commandId,
    requestId: '',
    actions: [],
    body: `${label} was not confirmed. ${error}`,
  };
  if (!ok) await show(failure, {});
}

/** @param {PushSubscriptionChangeEvent} event */
async function resubscribe({ oldSubscription, newSubscription }) {
  const fresh =
    newSubscription ??
    (oldSubscription && (await registration.pushManager.subscribe(oldSubscription.options)));
  if (fresh) await post('/api/push', fresh);
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<{ok?: boolean, error?: string}>}
 */
async function post(path, body) {
  const token = await (await caches.match('/token', { cacheName: DEVICE }))?.text();
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(), ANSWER_MS);
  const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
  return (
    await fetch(path, { method: 'POST', headers, body: JSON.stringify(body), signal: deadline.signal })
  ).json();
}
