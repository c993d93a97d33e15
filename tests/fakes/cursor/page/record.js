import { state } from './state.js';

const windowNumber = location.search.slice(1);
const socket = new WebSocket(`ws://${location.host}/${windowNumber}`);

socket.addEventListener('open', () => {
  for (const message of [...state.record, { type: 'load' }]) socket.send(JSON.stringify(message));
});

/** Notes something that happened, and tells the test about it. */
export function record(type, detail) {
  const entry = { index: state.record.length, type, detail };
  state.record.push(entry);
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(entry));
}

/** Stops this page just after the current call has returned, until the server answers. */
export function freeze() {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    const request = new XMLHttpRequest();
    request.open('GET', `/freeze?${windowNumber}`, false);
    request.send();
  };
  port2.postMessage(null);
}
