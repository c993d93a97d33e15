import { useRef } from 'preact/hooks';
import { findChat, isBuiltIn } from '../../state/chats.js';
import { placeRequests } from '../../state/requests.js';
import { hrefs } from '../../state/router.js';
import { describeOutage } from '../../state/status.js';
import { PromptCard, undelivered } from '../cards/prompt.jsx';
import { Composer } from '../chat/composer.jsx';
import { Dock } from '../chat/dock.jsx';
import { ChatHeader } from '../chat/header.jsx';
import { Transcript } from '../chat/transcript.jsx';
import { IconButton } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { BlankSlate } from '../common/parts.jsx';

/** @import {App, Blank} from '../../types.js' */
/** @import {ScrollAnchor} from '../chat/scroll-anchor.js' */

/**
 * While frozen it keeps what it showed, since another screen may have asked the relay for another chat.
 * @param {{anchor: ScrollAnchor, isHidden: boolean, isFrozen: boolean}} props
 */
export function ChatScreen({ anchor, isHidden, isFrozen }) {
  const app = useApp();
  const content = useRef(/** @type {import('preact').VNode | null} */ (null));
  if (!isFrozen) {
    followRoute(app);
    // Preact skips an element that it has rendered before.
    content.current = <Chat anchor={anchor} />;
  }
  const isOld = describeOutage(app.connection.link, app.connection.state, app.choice.chatId) !== undefined;
  return (
    <div class={isOld ? 'screen chat old' : 'screen chat'} hidden={isHidden}>
      {content.current}
    </div>
  );
}

/** @param {App} app */
function followRoute({ choice, connection: { state }, router }) {
  // The bare address becomes that of the window, or of a chat that has none, so that Back leads here.
  if (!router.viewTarget && state.activeWindowId) router.replace(hrefs.window(state.activeWindowId));
  else if (!router.viewTarget && findChat(state, state.activeChatId)?.windowId === '')
    router.replace(hrefs.chat(state.activeChatId));
  choice.want(router.viewTarget);
}

/** @param {{anchor: ScrollAnchor}} props */
function Chat({ anchor }) {
  const app = useApp();
  const { choice, connection, drafts, render } = app;
  const { chatId } = choice;
  const placed = choice.isShown ? placeRequests(connection.state) : undefined;
  const shownId = choice.isShown ? connection.state.activeChatId : '';
  // These show even while the chat's messages cannot.
  const outgoing = undelivered(app).filter((entry) => entry.chatId === chatId);

  const last = useRef({ chatId: '', shownId: '' });
  if (shownId !== last.current.shownId) anchor.reset();
  // Words typed before the page knew its chat belong to the one that it then shows.
  if (!last.current.chatId && chatId && drafts.text('')) drafts.move('', chatId);
  last.current = { chatId, shownId };

  function jumpToEnd() {
    anchor.jumpToEnd();
    render();
  }
  return (
    <>
      <ChatHeader />
      <main class="scroller transcript" tabIndex={0} ref={anchor.attach}>
        <div>
          {placed && shownId && <Transcript key={shownId} chatId={shownId} anchor={anchor} placed={placed} />}
        </div>
        <BlankSlate icon="screen" why={outgoing.length === 0 && whyBlank(app)} />
        <div class="stack">
          {outgoing.map((entry) => (
            <PromptCard key={entry.commandId} entry={entry} />
          ))}
        </div>
      </main>
      <footer>
        <IconButton
          icon="down"
          label="Jump to latest"
          class="latest"
          hidden={anchor.isAtEnd}
          onClick={jumpToEnd}
        />
        {placed?.docked && <Dock request={placed.docked} count={placed.count} />}
        <Composer chatId={chatId} onSent={jumpToEnd} />
      </footer>
    </>
  );
}

/**
 * @param {App} app
 * @returns {Blank | undefined}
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
