import { useLayoutEffect, useRef } from 'preact/hooks';
import { findChat } from '../../state/chats.js';
import { hrefs } from '../../state/router.js';
import { useApp } from '../common/hooks.js';

/** @import {Chat} from '../../types.js' */

/** @typedef {{href: string, label: string, isCurrent: boolean, tone?: string}} Tab */

/** By tone, the most urgent first. */
const MARKS = new Map(Object.entries({ warn: 'needs you', bad: 'has a problem', busy: 'working' }));

/** The window bar and the tab bar. Both change only what this page shows. */
export function Bars() {
  const { choice, connection, router } = useApp();
  const { state } = connection;
  const shown = findChat(state, choice.chatId);
  const windowId = choice.isShown ? state.activeWindowId : (shown?.windowId ?? router.route.windowId);
  const chatsOf = (/** @type {string | undefined} */ id) =>
    state.chats.filter((chat) => chat.windowId === id);
  // Without a window, Cursor's chats go together by project.
  const isNeighbour = (/** @type {Chat} */ { kind, project }) =>
    windowId !== '' || (kind === shown?.kind && (kind !== undefined || project === shown?.project));

  const windows = state.windows.map(({ id, title }) => {
    const tones = chatsOf(id).map((chat) => chat.display.tone);
    const tone = [...MARKS.keys()].find((one) => tones.some((other) => other === one));
    return { href: hrefs.window(id), label: title || 'Window', isCurrent: id === windowId, tone };
  });
  const chats = chatsOf(windowId)
    .filter(isNeighbour)
    .map((chat) => {
      const { tone } = chat.display;
      return {
        href: hrefs.chat(chat.id),
        label: chat.display.title,
        isCurrent: chat.id === choice.chatId,
        tone,
      };
    });
  return (
    <div class="bars">
      {windows.length > 1 && <Bar class="window-bar" aria-label="Windows" tabs={windows} />}
      {chats.length > 1 && <Bar class="tab-bar" aria-label="Chats" tabs={chats} />}
    </div>
  );
}

/** @param {{class: string, tabs: Tab[]}} props */
function Bar({ tabs, ...attributes }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const bar = /** @type {HTMLElement} */ (ref.current);
    const tab = bar.querySelector('[aria-current]');
    if (tab instanceof HTMLElement) bar.scrollLeft = tab.offsetLeft - (bar.clientWidth - tab.offsetWidth) / 2;
  }, [tabs.find(({ isCurrent }) => isCurrent)?.href]);
  return (
    <nav ref={ref} {...attributes}>
      {tabs.map(({ href, label, isCurrent, tone = '' }) => (
        <a key={href} href={href} aria-current={isCurrent ? 'page' : undefined}>
          <span class="tab">
            <span class="tab-name">{label}</span>
            {MARKS.has(tone) && (
              <span class="mark" role="img" data-tone={tone} aria-label={MARKS.get(tone)} />
            )}
          </span>
        </a>
      ))}
    </nav>
  );
}
