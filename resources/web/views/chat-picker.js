import { byId, el, morph, show } from './dom.js';

/** @param {import('./chat-screen.js').App} app */
export function chatPicker({ connection, choice }) {
  const picker = byId('chat-picker', HTMLSelectElement);

  picker.addEventListener('change', () => {
    const id = picker.value.slice(picker.value.indexOf(':') + 1);
    choice.choose(picker.value.startsWith('chat:') ? { chatId: id } : { windowId: id });
  });

  return () => {
    const { state } = connection;
    show(picker, state.chats.length > 1 || state.windows.length > 1);
    morph(picker, el('div', '', ...groups(state)));
    const value = choice.pinned ? `chat:${state.activeChatId}` : `window:${state.activeWindowId}`;
    if (picker.value !== value) picker.value = value;
  };
}

/** @param {import('../types.js').State} state */
function groups({ windows, chats }) {
  const option = (/** @type {typeof chats[0]} */ chat) =>
    new Option(chat.title || 'New chat', `chat:${chat.id}`);
  const grouped = windows.map(({ id, title }) => {
    const follow = new Option(`Follow the open chat in ${title || 'this window'}`, `window:${id}`);
    const group = el('optgroup', '', follow, ...chats.filter((chat) => chat.windowId === id).map(option));
    group.label = title || 'Window';
    return group;
  });
  const windowless = chats.filter((chat) => !windows.some(({ id }) => id === chat.windowId));
  return [...grouped, ...windowless.map(option)];
}
