import { useMemo } from 'preact/hooks';
import { can, chatName, isBuiltIn } from '../../state/chats.js';
import { hrefs } from '../../state/router.js';
import { RevealButton } from '../cards/request.jsx';
import { MenuRow } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { Icon } from '../common/icon.jsx';
import { Note } from '../common/parts.jsx';
import { Sheet } from '../common/sheet.jsx';
import { openLazySheet } from '../lazy-sheet.js';
import { GuardSheet } from './guard.jsx';
import PictureSheet from './picture.jsx';
import { RunSheet } from './run.jsx';
import RunsSheet from './runs.jsx';
import VerifySheet from './verify.jsx';

/** What is done less often to the chat that was shown when this opened. */
export default function MenuSheet() {
  const app = useApp();
  const { api, choice, connection, notices, router, sheets, taps } = app;
  const { state } = connection;
  const chatId = useMemo(() => (choice.isShown ? choice.chatId : ''), []);
  const isOurs = useMemo(() => isBuiltIn(state, chatId), []);
  const hasChat = chatId !== '';
  const offers = (/** @type {import('../../types.js').Ability} */ ability) =>
    !isOurs && (hasChat ? can(state, chatId, ability) : state.windows.length > 0);
  const opens = (/** @type {import('preact').FunctionComponent<{chatId: string}>} */ View) => () =>
    sheets.open(<View chatId={chatId} />);
  const openDrive = () => openLazySheet(app, () => import('./drive.jsx'), { chatId });

  async function startChat() {
    const payload = hasChat ? { chatId } : {};
    if (await taps.send({ subject: 'new chat', name: 'new_chat', payload, done: 'New chat started' }))
      router.go(hrefs.window(state.activeWindowId));
  }

  async function closeChat() {
    const { ok, error } = await api.call('POST /api/agent/close', { chatId });
    if (ok) router.go(hrefs.inbox);
    else notices.fail(error);
  }

  const limits = state.capabilities.filter((one) => one.state !== 'works');
  return (
    <Sheet title={hasChat ? chatName(state, chatId) : 'CursorRemote'}>
      <div class="menu">
        {isOurs && <MenuRow icon="changes" label="Verdict, diff and artifacts" onClick={opens(RunSheet)} />}
        {offers('new_chat') && (
          <MenuRow icon="plus" label="New chat" pending={taps.isPending('new chat')} onClick={startChat} />
        )}
        {hasChat && offers('reveal') && (
          <RevealButton class="menu-row" chatId={chatId}>
            <Icon name="screen" />
          </RevealButton>
        )}
        {offers('screenshot') && (
          <MenuRow icon="image" label="Picture of Cursor" onClick={opens(PictureSheet)} />
        )}
        {hasChat && <MenuRow icon="check" label="Verify" onClick={opens(VerifySheet)} />}
        {hasChat && <MenuRow icon="shield" label="Guard" onClick={opens(GuardSheet)} />}
        {!isOurs && <MenuRow icon="branch" label="Drive and operators" onClick={openDrive} />}
        <MenuRow icon="jobs" label="Built-in agent" onClick={opens(RunsSheet)} />
        {isOurs && <MenuRow icon="close" label="Close chat" onClick={closeChat} />}
        <div class="limits">
          {limits.map(({ reason, fix }) => (
            <Note>{`${reason} ${fix}`.trim()}</Note>
          ))}
        </div>
      </div>
    </Sheet>
  );
}
