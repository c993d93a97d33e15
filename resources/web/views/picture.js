import { byId, el, show } from './dom.js';

/**
 * The last resort for a chat that cannot be read.
 * @param {import('./chat-screen.js').App} app
 * @param {() => void} onShown
 */
export function picture({ connection, taps }, onShown) {
  const take = byId('take-picture', HTMLButtonElement);
  const figure = byId('picture', HTMLElement);
  let takenOf = '';

  take.addEventListener('click', () => {
    const chatId = connection.state.activeChatId;
    taps.send('picture', 'screenshot', chatId ? { chatId } : {}, ({ data }) => {
      const image = el('img');
      image.alt = 'Cursor’s window';
      image.addEventListener('load', onShown);
      image.src = `data:${data.mimeType};base64,${data.data}`;
      const caption = `Taken at ${new Date().toLocaleTimeString()}. It does not update.`;
      figure.replaceChildren(image, el('figcaption', 'note', caption));
      takenOf = chatId;
    });
  });

  return () => {
    const { health, activeChatId } = connection.state;
    const isUnreadable = health.state === 'unreadable';
    show(take, isUnreadable);
    take.disabled = taps.isPending('picture');
    if (!isUnreadable || activeChatId !== takenOf) figure.replaceChildren();
    show(figure, figure.hasChildNodes());
  };
}
