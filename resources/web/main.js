import { ChatChoice } from './chat-choice.js';
import { newCommandId as newId } from './command-id.js';
import { Connection } from './connection.js';
import { Pairing, takeCodeFromUrl } from './pairing.js';
import { Prompts } from './prompts.js';
import { Store } from './store.js';
import { Taps } from './taps.js';
import { chatScreen } from './views/chat-screen.js';
import { pairScreen } from './views/pair-screen.js';

// A phone cuts a hidden page's sockets without telling it.
const TRUST_HIDDEN_SOCKET_MS = 5000;

const store = new Store(() => localStorage);

const pairing = new Pairing(store, onPairingChange);
/** @type {Connection} */
const connection = new Connection(Reflect.get(window, 'io'), {
  chosenView: () => choice.target,
  onOnline() {
    choice.connectionRenewed(connection.state);
    prompts.resume(connection.state.outbox);
  },
  onOffline: () => taps.connectionLost(),
  onChange() {
    choice.restoreIfListed(connection.state);
    prompts.acknowledge(connection.state.outbox);
    render();
  },
  onResult(result) {
    taps.settle(result);
    prompts.settle(result);
  },
  onRefused(token) {
    pairing.forget(token);
    onPairingChange();
  },
});
const { send } = connection;
const taps = new Taps({ send, newId, onChange: render });
const prompts = new Prompts({ store, send, newId, now: Date.now, onChange: render });
const choice = new ChatChoice({
  store: new Store(() => sessionStorage),
  taps,
  restore: (target) => send('switch_window', { ...target, commandId: newId() }),
});

const screens = [pairScreen(pairing), chatScreen({ connection, taps, prompts, choice })];
let renderQueued = false;
let hiddenAt = 0;

function render() {
  if (renderQueued) return;
  renderQueued = true;
  queueMicrotask(() => {
    renderQueued = false;
    for (const update of screens) update();
  });
}

function onPairingChange() {
  connection.useToken(pairing.token);
  render();
}

function pairFromUrl() {
  const code = takeCodeFromUrl();
  if (code) pairing.pair(code);
}

document.addEventListener('visibilitychange', () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (connection.link !== 'online' || Date.now() - hiddenAt > TRUST_HIDDEN_SOCKET_MS)
    connection.reconnect();
});
addEventListener('online', () => connection.reconnect());
addEventListener('hashchange', pairFromUrl);
// Scanning a code opens a new tab, which pairs this one too.
addEventListener('storage', onPairingChange);

pairFromUrl();
onPairingChange();
