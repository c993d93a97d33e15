import { can, findChat } from '../../state/chats.js';
import { countWaiting } from '../../state/requests.js';
import { hrefs } from '../../state/router.js';
import { describeOutage, describeStatus } from '../../state/status.js';
import { RevealButton } from '../cards/request.jsx';
import { Button, IconButton } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { Icon } from '../common/icon.jsx';
import { Badge } from '../common/parts.jsx';
import { OutageBanner, TopBar } from '../frame.jsx';
import { openLazySheet } from '../lazy-sheet.js';
import { ago } from '../words.js';
import { Bars } from './bars.jsx';

export function ChatHeader() {
  const app = useApp();
  const { link, state, verdicts } = app.connection;
  const { chatId, isShown, isMissing } = app.choice;
  const chat = findChat(state, chatId);
  const waiting = countWaiting(state, chatId);
  const verdict = verdicts[chatId];
  const openMenu = () => openLazySheet(app, () => import('../sheets/menu.jsx'), {});
  const openVerify = () => openLazySheet(app, () => import('../sheets/verify.jsx'), { chatId });
  const inbox = (
    <a
      class="icon-button badged"
      href={hrefs.inbox}
      title="Inbox"
      aria-label={waiting ? `Inbox, ${waiting} waiting` : 'Inbox'}
    >
      <Icon name="inbox" />
      <Badge count={waiting} />
    </a>
  );
  return (
    <header>
      <TopBar
        title={chat ? chat.display.title : 'CursorRemote'}
        status={
          isShown ? describeStatus(link, state) : { label: isMissing ? 'Closed' : 'Loading…', tone: 'quiet' }
        }
        before={inbox}
      >
        {chat && link !== 'offline' && (
          <a class="icon-button" href={hrefs.changes(chatId)} title="Changes" aria-label="Changes">
            <Icon name="changes" />
          </a>
        )}
        <IconButton icon="more" label="More" onClick={openMenu} />
      </TopBar>
      <Bars />
      <OutageBanner />
      {isShown && !describeOutage(link, state) && state.health.state !== 'ok' && <HealthBanner />}
      {verdict && (
        <div class="banner" role="status" data-tone="quiet">
          <p class="verdict" data-status={verdict.status}>
            {verdict.summary}
          </p>
          {verdict.at && <span class="age">{ago(verdict.at)}</span>}
          <Button class="small" onClick={openVerify}>
            Details
          </Button>
        </div>
      )}
    </header>
  );
}

/** Says why this one chat is old or unreadable, and offers the way out. */
function HealthBanner() {
  const app = useApp();
  const { state } = app.connection;
  const { health, activeChatId: chatId, inbox } = state;
  const isStale = health.state === 'stale';
  const isUnreadable = health.state === 'unreadable';
  const liveAt = isUnreadable ? 0 : app.freshness.liveAt(chatId);
  const isOffered = inbox.some((item) => item.chatId === chatId && item.kind === 'attention');
  const canReveal = isStale && chatId !== '' && !isOffered && can(state, chatId, 'reveal');
  const openPicture = () => openLazySheet(app, () => import('../sheets/picture.jsx'), { chatId });
  return (
    <div class="banner" role="status" data-tone={isStale ? 'quiet' : 'warn'}>
      <p>{health.detail + (liveAt ? ` Last live ${ago(liveAt)}.` : '')}</p>
      {canReveal && <RevealButton class="small" chatId={chatId} />}
      {isUnreadable && can(state, chatId, 'screenshot') && (
        <Button class="small" onClick={openPicture}>
          Picture of Cursor
        </Button>
      )}
    </div>
  );
}
