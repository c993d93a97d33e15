import { onDemand } from '../on-demand.js';
import { countWaiting } from '../../state/requests.js';
import { hrefs } from '../../state/router.js';
import { can, describeOutage, describeStatus, findChat, titleOf } from '../../state/status.js';
import { ago } from '../words.js';
import { revealButton } from '../cards/request.js';
import { outageBanner, topBar } from '../frame.js';
import { button, el, setAttribute, setText, show } from '../common/dom.js';
import { iconButton, iconLink } from '../common/icons.js';
import { badge } from '../common/parts.js';
import { bars } from './bars.js';

/** @import {App} from '../../types.js' */
/** @import {View} from '../common/dom.js' */

/**
 * @param {App} app
 * @returns {View}
 */
export function chatHeader(app) {
  const { choice, connection } = app;
  const waiting = badge();
  const inbox = iconLink('inbox', 'Inbox', hrefs.inbox);
  inbox.classList.add('badged');
  inbox.append(waiting.node);
  const changes = iconLink('changes', 'Changes');
  const openMenu = () =>
    onDemand(
      app,
      () => import('../sheets/menu.js'),
      (sheet) => sheet.openMenu(app),
    );
  const top = topBar(app, {
    before: inbox,
    after: [changes, iconButton('more', 'More', openMenu)],
  });
  const parts = [bars(app), outageBanner(app), healthBanner(app), verdictBanner(app)];

  return {
    node: el('header', '', top.node, ...parts.map(({ node }) => node)),
    update() {
      const { link, state } = connection;
      const { chatId, isShown, isMissing } = choice;
      const chat = findChat(state, chatId);
      const elsewhere = countWaiting(state, chatId);
      top.update({
        title: chat ? titleOf(chat) : 'CursorRemote',
        status: isShown
          ? describeStatus(link, state)
          : { label: isMissing ? 'Closed' : 'Loading…', tone: 'quiet' },
      });
      waiting.update(elsewhere);
      setAttribute(inbox, 'aria-label', elsewhere ? `Inbox, ${elsewhere} waiting` : 'Inbox');
      show(changes, chat !== undefined && link !== 'offline');
      setAttribute(changes, 'href', hrefs.changes(chatId));
      for (const part of parts) part.update();
    },
  };
}

/**
 * Says why this one chat is old or unreadable, and offers the way out.
 * @param {App} app
 * @returns {View}
 */
function healthBanner(app) {
  const { choice, connection, freshness } = app;
  const words = el('p');
  const reveal = revealButton(app, 'small');
  const openPicture = () =>
    onDemand(
      app,
      () => import('../sheets/picture.js'),
      (sheet) => sheet.openPicture(app, choice.chatId),
    );
  const picture = button('small', openPicture, 'Picture of Cursor');
  const node = el('div', { class: 'banner', role: 'status' }, words, reveal.node, picture);
  return {
    node,
    update() {
      const { link, state } = connection;
      const { health, activeChatId, inbox } = state;
      const isUnwell = choice.isShown && !describeOutage(link, state) && health.state !== 'ok';
      const isUnreadable = health.state === 'unreadable';
      const liveAt = isUnreadable ? 0 : freshness.liveAt(activeChatId);
      const isOffered = inbox.some(({ chatId, kind }) => chatId === activeChatId && kind === 'attention');
      show(node, isUnwell);
      setAttribute(node, 'data-tone', health.state === 'stale' ? 'quiet' : 'warn');
      setText(words, isUnwell ? health.detail + (liveAt ? ` Last live ${ago(liveAt)}.` : '') : '');
      show(
        reveal.node,
        health.state === 'stale' && activeChatId !== '' && !isOffered && can(state, activeChatId, 'reveal'),
      );
      reveal.update(activeChatId);
      show(picture, isUnreadable && can(state, activeChatId, 'screenshot'));
    },
  };
}

/**
 * What the project's check last said of this chat's work.
 * @param {App} app
 * @returns {View}
 */
function verdictBanner(app) {
  const { choice, connection } = app;
  const words = el('p', 'verdict');
  const open = () =>
    onDemand(
      app,
      () => import('../sheets/verify.js'),
      (sheet) => sheet.openVerify(app, choice.chatId),
    );
  const node = el(
    'div',
    { class: 'banner', role: 'status', 'data-tone': 'quiet' },
    words,
    button('small', open, 'Details'),
  );
  return {
    node,
    update() {
      const verdict = connection.verdicts[choice.chatId];
      show(node, verdict !== undefined);
      setText(words, verdict?.summary ?? '');
      setAttribute(words, 'data-status', verdict?.status);
    },
  };
}
