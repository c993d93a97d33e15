import { hrefs } from '../../state/router.js';
import { describeChat, findChat, titleOf } from '../../state/status.js';
import { el, keyedList, setAttribute, setText, show } from '../common/dom.js';

/** @import {App, Chat} from '../../types.js' */

/** @typedef {{href: string, label: string, isCurrent: boolean, tone?: string}} Tab */

const MARKS = new Map(Object.entries({ warn: 'needs you', bad: 'has a problem', busy: 'working' }));

/**
 * The window bar and the tab bar. Both change only what this page shows.
 * @param {App} app
 * @returns {import('../common/dom.js').View}
 */
export function bars({ choice, connection, router }) {
  const windowBar = bar('window-bar', 'Windows');
  const tabBar = bar('tab-bar', 'Chats');
  return {
    node: el('div', 'bars', windowBar.node, tabBar.node),
    update() {
      const { state } = connection;
      const windowId = choice.isShown
        ? state.activeWindowId
        : (findChat(state, choice.chatId)?.windowId ?? router.route.windowId);
      const chatsOf = (/** @type {string | undefined} */ id) =>
        state.chats.filter((chat) => chat.windowId === id);
      const shown = findChat(state, choice.chatId);
      // Without a window, Cursor's chats go together by project.
      const isNeighbour = (/** @type {Chat} */ { kind, project }) =>
        windowId !== '' || (kind === shown?.kind && (kind !== undefined || project === shown?.project));
      windowBar.update(
        state.windows.map(({ id, title }) => {
          const tones = chatsOf(id).map((chat) => describeChat(chat, state).tone);
          const tone = [...MARKS.keys()].find((one) => tones.some((other) => other === one));
          return { href: hrefs.window(id), label: title || 'Window', isCurrent: id === windowId, tone };
        }),
      );
      tabBar.update(
        chatsOf(windowId)
          .filter(isNeighbour)
          .map((chat) => ({
            href: hrefs.chat(chat.id),
            label: titleOf(chat),
            isCurrent: chat.id === choice.chatId,
            tone: describeChat(chat, state).tone,
          })),
      );
    },
  };
}

/**
 * @param {string} className
 * @param {string} label
 * @returns {import('../common/dom.js').View<Tab[]>}
 */
function bar(className, label) {
  const node = el('nav', { class: className, 'aria-label': label });
  const list = keyedList(node, ({ href }) => href, tabView);
  /** @type {string | undefined} */
  let centred;
  return {
    node,
    update(tabs) {
      show(node, tabs.length > 1);
      list(tabs);
      const current = node.querySelector('[aria-current]');
      if (!(current instanceof HTMLAnchorElement) || current.href === centred || node.hidden) return;
      centred = current.href;
      node.scrollLeft = current.offsetLeft - (node.clientWidth - current.offsetWidth) / 2;
    },
  };
}

/** @param {Tab} first */
function tabView({ href }) {
  const name = el('span', 'tab-name');
  const mark = el('span', { class: 'mark', role: 'img' });
  const node = el('a', { href }, el('span', 'tab', name, mark));
  return {
    node,
    update(/** @type {Tab} */ { label, isCurrent, tone = '' }) {
      setText(name, label);
      setAttribute(node, 'aria-current', isCurrent && 'page');
      show(mark, MARKS.has(tone));
      setAttribute(mark, 'data-tone', tone);
      setAttribute(mark, 'aria-label', MARKS.get(tone));
    },
  };
}
