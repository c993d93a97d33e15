import { onDemand } from '../../on-demand.js';
import { hrefs } from '../../router.js';
import { chatName } from '../../status.js';
import { revealButton } from '../cards/request.js';
import { button, el, redrawn, show, showPending } from '../kit/dom.js';
import { icon } from '../kit/icons.js';
import { openGuard } from './guard.js';
import { openPicture } from './picture.js';

/** @import {App, State} from '../../types.js' */

/**
 * What is done to a chat less often.
 * @param {App} app
 */
export function openMenu(app) {
  const { choice, connection, router, sheets, taps } = app;
  const chatId = choice.isShown ? choice.chatId : '';

  async function startChat() {
    const { activeWindowId } = connection.state;
    const payload = chatId ? { chatId } : {};
    if (await taps.send({ subject: 'new chat', name: 'new_chat', payload, done: 'New chat started' }))
      router.go(hrefs.window(activeWindowId));
  }

  const newChat = button('menu-row', startChat, icon('plus'), el('span', '', 'New chat'));
  const reveal = revealButton(app, 'menu-row');
  reveal.node.prepend(icon('screen'));
  const picture = button(
    'menu-row',
    () => openPicture(app, chatId),
    icon('image'),
    el('span', '', 'Picture of Cursor'),
  );
  const guard = button('menu-row', () => openGuard(app, chatId), icon('shield'), el('span', '', 'Guard'));
  const openDrive = () =>
    onDemand(
      app,
      () => import('./drive.js'),
      (sheet) => sheet.openDrive(app, chatId),
    );
  const drive = button('menu-row', openDrive, icon('branch'), el('span', '', 'Drive and operators'));
  const limits = redrawn(el('div', 'limits'), (/** @type {State['capabilities']} */ capabilities) =>
    capabilities
      .filter(({ state }) => state !== 'works')
      .map(({ reason, fix }) => el('p', 'note', `${reason} ${fix}`.trim())),
  );

  sheets.open(chatId ? chatName(connection.state, chatId) : 'CursorRemote', {
    node: el('div', 'menu', newChat, reveal.node, picture, guard, drive, limits.node),
    update() {
      showPending(newChat, taps.isPending('new chat'));
      show(reveal.node, chatId !== '');
      show(guard, chatId !== '');
      reveal.update(chatId);
      limits.update(connection.state.capabilities);
    },
  });
}
