// What surrounds a screen's content.

import { countWaiting } from '../state/requests.js';
import { hrefs } from '../state/router.js';
import { describeOutage } from '../state/status.js';
import { Button, IconButton } from './common/controls.jsx';
import { useApp } from './common/hooks.js';
import { Icon } from './common/icon.jsx';
import { Badge, StatusLabel } from './common/parts.jsx';
import { ago, clock } from './words.js';

/** @import {ComponentChildren} from 'preact' */
/** @import {Status} from '../types.js' */

const PAUSED = 'Remote control is paused. You can only watch, until it is resumed on the computer.';
const TABS = /** @type {const} */ ([
  ['inbox', 'Inbox', 'inbox'],
  ['tasks', 'Tasks', 'jobs'],
  ['activity', 'Activity', 'activity'],
  ['alerts', 'Alerts', 'bell'],
  ['devices', 'Devices', 'device'],
]);

/** @param {import('../types.js').App} app */
const outageOf = ({ connection, router: { route } }) =>
  describeOutage(connection.link, connection.state, route.screen === 'inbox' ? '' : route.chatId);

/**
 * The header: a title, and under it the connection's dot and a status. An outage takes the place of `status`.
 * @param {{title: string, status?: Status, before?: ComponentChildren, children?: ComponentChildren}} props
 */
export function TopBar({ title, status = { label: 'Connected', tone: 'quiet' }, before, children }) {
  const app = useApp();
  const { link, heardAt } = app.connection;
  const outage = outageOf(app);
  const dot = link === 'connecting' ? 'Reconnecting' : outage ? 'Disconnected' : 'Connected';
  /** @type {Status | undefined} */
  const renewal =
    link === 'connecting' && heardAt
      ? { label: `Reconnecting… Updated ${ago(heardAt)}`, tone: 'warn' }
      : undefined;
  return (
    <div class="top-bar">
      {before}
      <div class="titles">
        <h1>{title}</h1>
        <p class="status-line" role="status">
          <span class="link-dot" role="img" aria-label={dot} />
          <StatusLabel {...(renewal ?? outage ?? status)} />
        </p>
      </div>
      {children}
    </div>
  );
}

/** Says what is wrong between the phone and Cursor, and since when. */
export function OutageBanner() {
  const app = useApp();
  const { connection, freshness } = app;
  const { link, state, heardAt } = connection;
  const detail = outageOf(app)?.detail;
  const seenAt =
    link === 'online' ? Math.max(0, ...state.chats.map(({ id }) => freshness.liveAt(id))) : heardAt;
  return (
    <div role="status">
      {detail !== undefined && (
        <div class="banner" data-tone="bad">
          <p>{(seenAt ? `Last seen ${ago(seenAt)}, at ${clock(seenAt)}. ` : '') + detail}</p>
          {link === 'offline' && (
            <Button class="small" onClick={() => connection.reconnect()}>
              Retry
            </Button>
          )}
        </div>
      )}
      {state.paused && link === 'online' && (
        <div class="banner" data-tone="warn">
          <p>{PAUSED}</p>
        </div>
      )}
    </div>
  );
}

/**
 * @typedef {object} ScreenProps
 * @property {string} title
 * @property {Status} [status]
 * @property {string} [parent] Where Back leads, if the page was opened here. Without it, there are the section tabs.
 * @property {{load: () => void, isLoading: boolean}} [refreshed] What a Refresh button asks for again.
 * @property {ComponentChildren} [bar] Goes under the title.
 * @property {ComponentChildren} [footer]
 * @property {ComponentChildren} children
 */

/** @param {ScreenProps} props */
export function Screen({ title, status, parent, refreshed, bar, footer, children }) {
  const { connection, router } = useApp();
  const back = parent && <IconButton icon="back" label="Back" onClick={() => router.back(parent)} />;
  return (
    <div class={connection.link === 'online' ? 'screen' : 'screen old'}>
      <header>
        <TopBar title={title} status={status} before={back}>
          {refreshed && (
            <IconButton
              icon="refresh"
              label="Refresh"
              pending={refreshed.isLoading}
              onClick={refreshed.load}
            />
          )}
        </TopBar>
        {bar}
        <OutageBanner />
      </header>
      <main class="scroller" tabIndex={0}>
        {children}
      </main>
      {parent ? footer : <SectionTabs />}
    </div>
  );
}

function SectionTabs() {
  const { connection, router } = useApp();
  return (
    <nav class="section-tabs" aria-label="Sections">
      {TABS.map(([screen, label, icon]) => (
        <a href={hrefs[screen]} aria-current={screen === router.route.screen ? 'page' : undefined}>
          <span class="badged">
            <Icon name={icon} />
            {screen === 'inbox' && <Badge count={countWaiting(connection.state)} />}
          </span>
          {label}
        </a>
      ))}
    </nav>
  );
}
