import { placeRequests } from '../../state/requests.js';
import { hrefs } from '../../state/router.js';
import { describeOutage, findChat, isBuiltIn } from '../../state/status.js';
import { composer } from '../chat/composer.js';
import { dock } from '../chat/dock.js';
import { chatHeader } from '../chat/header.js';
import { ScrollAnchor } from '../chat/scroll-anchor.js';
import { outgoingPrompts, transcript } from '../chat/transcript.js';
import { el, show } from '../common/dom.js';
import { iconButton } from '../common/icons.js';
import { blankSlate } from '../common/parts.js';

/** @import {App} from '../../types.js' */

const NOWHERE = { top: false, bottom: false };

/** @param {App} app */
export function chatScreen(app) {
  const { choice, connection, render, router } = app;
  const rows = el('div', 'messages');
  const holder = el('div');
  const blank = blankSlate('screen');
  const outgoing = outgoingPrompts(app);
  const scroller = el(
    'main',
    { class: 'scroller transcript', tabindex: '0' },
    holder,
    blank.node,
    outgoing.node,
  );
  const place = new ScrollAnchor(scroller, rows, render);

  function jumpToEnd() {
    place.jumpToEnd();
    render();
  }

  const header = chatHeader(app);
  const approvalBar = dock(app);
  const input = composer(app, jumpToEnd);
  const latest = iconButton('down', 'Jump to latest', jumpToEnd, 'latest');
  const footer = el('footer', '', latest, approvalBar.node, input.node);
  const node = el('div', { class: 'screen chat', hidden: '' }, header.node, scroller, footer);
  /** @type {{chatId: string, view: ReturnType<typeof transcript>} | undefined} */
  let shown;
  let near = NOWHERE;

  /** @param {string} chatId Empty for none. */
  function showTranscript(chatId) {
    if (chatId === (shown?.chatId ?? '')) return;
    shown = chatId ? { chatId, view: transcript(app, chatId, place, rows) } : undefined;
    holder.replaceChildren(shown?.view.node ?? '');
    near = NOWHERE;
    place.jumpToEnd();
  }

  return {
    node,
    /** @param {() => void} change Anything on the page that could move the chat. */
    keepingPlace(change) {
      near = place.near;
      place.around(change);
      show(latest, !place.isAtEnd);
    },
    update() {
      const { link, state } = connection;
      // The bare address becomes that of the window, or of a chat that has none, so that Back leads here.
      if (!router.viewTarget && state.activeWindowId) router.replace(hrefs.window(state.activeWindowId));
      else if (!router.viewTarget && findChat(state, state.activeChatId)?.windowId === '')
        router.replace(hrefs.chat(state.activeChatId));
      choice.want(router.viewTarget);
      const placed = choice.isShown ? placeRequests(state) : undefined;

      header.update();
      showTranscript(choice.isShown ? state.activeChatId : '');
      if (placed) shown?.view.update({ placed, near });
      outgoing.update(choice.chatId);
      blank.update(outgoing.node.hasChildNodes() ? undefined : whyBlank(app));
      approvalBar.update(placed ?? { count: 0 });
      input.update();
      node.classList.toggle('old', describeOutage(link, state, choice.chatId) !== undefined);
    },
  };
}

/**
 * @param {App} app
 * @returns {import('../common/parts.js').Blank | undefined}
 */
function whyBlank({ choice, connection: { link, state } }) {
  if (choice.isShown && state.messages.length > 0) return undefined;
  if (link === 'offline') return { title: 'This chat will load once your computer answers' };
  if (link !== 'online' || (!choice.isShown && !choice.isMissing)) return { title: '', isLoading: true };
  if (choice.isShown && isBuiltIn(state, choice.chatId))
    return { title: 'The built-in agent', detail: 'Ask about the project, or give it a task.' };
  if (!state.connected) return { title: 'Your chats will show once Cursor is open' };
  if (!choice.isShown) return { title: 'This chat is not open', detail: 'The inbox lists those that are.' };
  if (!state.activeChatId)
    return {
      title: 'No chat is open',
      detail: state.windows.length > 0 ? 'Start one from the menu above.' : 'Start one in Cursor.',
    };
  if (state.health.state !== 'ok') return { title: 'Its messages cannot be shown yet' };
  return { title: 'No messages yet', detail: 'Tell the agent what to do.' };
}
