import { onDemand } from '../on-demand.js';
import { hrefs } from '../../state/router.js';
import { can, chatName, isBuiltIn } from '../../state/status.js';
import { revealButton } from '../cards/request.js';
import { button, el, redrawn, show, showPending } from '../common/dom.js';
import { icon } from '../common/icons.js';
import { openGuard } from './guard.js';
import { openPicture } from './picture.js';
import { openRun } from './run.js';
import { openRuns } from './runs.js';
import { openVerify } from './verify.js';

/** @import {Ability, App, State} from '../../types.js' */

/**
 * What is done to a chat less often.
 * @param {App} app
 */
export function openMenu(app) {
  const { choice, connection, notices, api, router, sheets, taps } = app;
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
  async function closeChat() {
    const { ok, error } = await api.call('POST', '/api/agent/close', { chatId });
    if (ok) router.go(hrefs.inbox);
    else notices.fail(error ?? 'That did not work.');
  }

  const verify = button('menu-row', () => openVerify(app, chatId), icon('check'), el('span', '', 'Verify'));
  const runs = button('menu-row', () => openRuns(app), icon('jobs'), el('span', '', 'Built-in agent'));
  const run = button(
    'menu-row',
    () => openRun(app, chatId),
    icon('changes'),
    el('span', '', 'Verdict, diff and artifacts'),
  );
  const close = button('menu-row', closeChat, icon('close'), el('span', '', 'Close chat'));
  const rows = isBuiltIn(connection.state, chatId)
    ? [run, verify, guard, runs, close]
    : [newChat, reveal.node, picture, verify, guard, drive, runs];
  const limits = redrawn(el('div', 'limits'), (/** @type {State['capabilities']} */ capabilities) =>
    capabilities
      .filter(({ state }) => state !== 'works')
      .map(({ reason, fix }) => el('p', 'note', `${reason} ${fix}`.trim())),
  );

  sheets.open(chatId ? chatName(connection.state, chatId) : 'CursorRemote', {
    node: el('div', 'menu', ...rows, limits.node),
    update() {
      showPending(newChat, taps.isPending('new chat'));
      const { state } = connection;
      const offers = (/** @type {Ability} */ ability) =>
        chatId ? can(state, chatId, ability) : state.windows.length > 0;
      show(newChat, offers('new_chat'));
      show(picture, offers('screenshot'));
      show(reveal.node, chatId !== '' && offers('reveal'));
      show(verify, chatId !== '');
      show(guard, chatId !== '');
      reveal.update(chatId);
      limits.update(state.capabilities);
    },
  });
}
