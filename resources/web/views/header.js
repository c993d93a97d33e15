import { canStop, chatName, describeStatus } from '../status.js';
import { byId, show, showText } from './dom.js';

/** @param {import('./chat-screen.js').App} app */
export function header({ connection, taps }) {
  const screen = byId('chat-screen', HTMLElement);
  const title = byId('title', HTMLElement);
  const label = byId('status', HTMLElement);
  const banner = byId('banner', HTMLElement);
  const stop = byId('stop', HTMLButtonElement);

  stop.addEventListener('click', () => taps.send('stop', 'stop', { chatId: connection.state.activeChatId }));

  return () => {
    const { link, state, heardAt } = connection;
    const status = describeStatus(link, state);
    const age = link === 'online' ? 'What you see may be out of date.' : `Last updated ${clock(heardAt)}.`;

    showText(title, state.activeChatId ? chatName(state, state.activeChatId) : 'CursorRemote');
    showText(label, status.label);
    label.dataset.tone = status.tone;
    showText(banner, `${status.detail ?? ''} ${status.old ? age : ''}`.trim());
    screen.dataset.link = link;
    screen.classList.toggle('old', status.old);
    show(stop, canStop(state));
    stop.disabled = taps.isPending('stop');
    stop.setAttribute('aria-busy', String(stop.disabled));
  };
}

/** @param {number} time */
function clock(time) {
  return new Date(time).toLocaleString([], { weekday: 'short', hour: 'numeric', minute: '2-digit' });
}
