import { Api } from './net/api.js';
import { Alerts } from './state/alerts.js';
import { ChatChoice } from './state/chat-choice.js';
import { newCommandId as newId } from './net/command-id.js';
import { Connection } from './net/connection.js';
import { Drafts } from './state/drafts.js';
import { Freshness, keepFresh } from './state/freshness.js';
import { NewDeviceNotices } from './state/new-device-notices.js';
import { Notices } from './state/notices.js';
import { Pairing, takeLinkFromUrl } from './net/pairing.js';
import { Prompts } from './state/prompts.js';
import { Queries } from './net/queries.js';
import { hrefs, Router } from './state/router.js';
import { askForSpeech, speak } from './state/speech.js';
import { Sheets } from './state/sheets.js';
import { Store } from './state/store.js';
import { Taps } from './net/taps.js';

/** Ages, such as "3 min ago", change with no news from the relay. */
const TICK_MS = 10_000;

let draw = () => {};
let syncInstalled = () => {};
let frame = 0;
let screen = '';

const store = new Store(() => localStorage);
const sessionStore = new Store(() => sessionStorage);
/** @type {Api} */
const api = new Api(() => pairing.token);
const pairing = new Pairing(store, api, onPairingChange);
const notices = new Notices(render);
const newDeviceNotices = new NewDeviceNotices(store, api, pairing, notices);
const freshness = new Freshness(Date.now);
const router = new Router(onNavigation);
// Not at the next frame: a closed sheet must take no second tap, and the page behind it must take the next key.
const sheets = new Sheets(router, () => queueMicrotask(draw));
/** @type {Alerts} */
const alerts = new Alerts(() => services);

/** @type {Connection} */
const connection = new Connection(Reflect.get(window, 'io'), {
  chosenView: () => choice.targetForNewConnection(),
  onOnline() {
    notices.dismiss('address');
    prompts.resume(connection.state.outbox);
    newDeviceNotices.catchUp();
    askForSpeech(services);
  },
  onOffline() {
    taps.connectionLost();
    queries.connectionLost();
  },
  // Also runs in a hidden page, which draws nothing.
  onChange() {
    const { link, state } = connection;
    choice.sync();
    prompts.acknowledge(state.outbox);
    freshness.note(link, state);
    alerts.showCount(state);
    syncInstalled();
    render();
  },
  onResult(result) {
    taps.settle(result);
    queries.settle(result);
    prompts.settle(result);
  },
  onRefused(token, hasMoved) {
    pairing.forget(token, hasMoved);
    onPairingChange();
  },
  onDevicePaired: (device) => newDeviceNotices.announce(device),
  onAddressChanged(url, isOldStillServed) {
    if (new URL(url).origin === location.origin) return;
    if (!isOldStillServed) notices.addressChanged(url);
    else if (store.get('declined-address', '') !== url)
      notices.offerMove(url, {
        accept: async () => (await import('./net/move.js')).moveToHttps(services),
        decline: () => store.set('declined-address', url),
      });
  },
  onAlert: (alert) => alerts.raise(alert),
  onAlertWithdrawn: (id) => alerts.withdraw(id),
  onSpeech: speak,
});

const { send } = connection;
const queries = new Queries({ send, newId });
const isAnswering = keepFresh(connection, () => queries.isBusy || prompts.isUploading);
const taps = new Taps({ send, isAnswering, newId, notices, onChange: render });
const drafts = new Drafts(store, render);
const prompts = new Prompts({ store, drafts, send, newId, now: Date.now, onChange: render });
/** @type {ChatChoice} */
const choice = new ChatChoice({
  connection,
  queries,
  onChange: render,
  onRenamed(oldId, chatId) {
    drafts.move(oldId, chatId);
    router.renameChat(oldId, chatId);
  },
});

const services = {
  alerts,
  api,
  choice,
  connection,
  drafts,
  freshness,
  notices,
  pairing,
  prompts,
  queries,
  render,
  router,
  sessionStore,
  sheets,
  store,
  taps,
};

function render() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    draw();
  });
}

function onPairingChange() {
  connection.useToken(pairing.token);
  render();
}

async function followPairingLink() {
  const { code, movedDrafts } = takeLinkFromUrl();
  if (!code || !(await pairing.pair(code)) || movedDrafts === null) return;
  (await import('./net/move.js')).importDrafts(services, movedDrafts);
  // That is what the move was for.
  router.replace(hrefs.alerts);
}

function onNavigation() {
  followPairingLink();
  // It would hide the new screen's title.
  if (router.route.screen !== screen) notices.confirm('');
  screen = router.route.screen;
  render();
}

// Scanning a code opens a new tab, which pairs this one too, and shares its drafts.
addEventListener('storage', () => {
  drafts.rereadImages();
  onPairingChange();
});
setInterval(render, TICK_MS);

onNavigation();
// So that the first connection asks for the chat that the URL names.
choice.want(router.viewTarget);
onPairingChange();

// Not imported above, so that the connection is made while the views are still on their way.
import('./views/shell.jsx').then(async ({ mountPage }) => {
  draw = mountPage(services);
  draw();
  if (!('serviceWorker' in navigator)) return;
  // A certificate that was only clicked through allows no worker, and the page works without.
  syncInstalled = await (await import('./net/installed.js')).install(services).catch(() => syncInstalled);
  syncInstalled();
});
