// What surrounds a screen's content.

import { countWaiting } from '../state/requests.js';
import { hrefs } from '../state/router.js';
import { describeOutage } from '../state/status.js';
import { ago, clock } from './words.js';
import { button, el, setAttribute, setText, show, showText } from './common/dom.js';
import { icon } from './common/icons.js';
import { badge, statusLabel } from './common/parts.js';

/** @import {Status} from '../state/status.js' */
/** @import {App} from '../types.js' */
/** @import {View} from './common/dom.js' */

const PAUSED = 'Remote control is paused. You can only watch, until it is resumed on the computer.';

/** @param {App['router']} router */
const chatOf = ({ route }) => (route.screen === 'inbox' ? '' : route.chatId);

/**
 * The header: a title, and under it the connection's dot and a status.
 * @param {App} app
 * @param {{before?: HTMLElement, after?: HTMLElement[]}} [controls]
 * @returns {View<{title: string, status?: Status}>} An outage takes the place of `status`.
 */
export function topBar({ connection, router }, { before, after = [] } = {}) {
  const heading = el('h1');
  const dot = el('span', { class: 'link-dot', role: 'img' });
  const label = statusLabel();
  const line = el('p', { class: 'status-line', role: 'status' }, dot, label.node);
  return {
    node: el('div', 'top-bar', before, el('div', 'titles', heading, line), ...after),
    update({ title, status = { label: 'Connected', tone: 'quiet' } }) {
      const { link, state, heardAt } = connection;
      const outage = describeOutage(link, state, chatOf(router));
      const isRenewing = link === 'connecting' && heardAt > 0;
      const dotState = link === 'connecting' ? 'Reconnecting' : outage ? 'Disconnected' : 'Connected';
      setText(heading, title);
      setAttribute(dot, 'aria-label', dotState);
      label.update(
        isRenewing ? { label: `Reconnecting… Updated ${ago(heardAt)}`, tone: 'warn' } : (outage ?? status),
      );
    },
  };
}

/**
 * Says what is wrong between the phone and Cursor, and since when.
 * @param {App} app
 * @returns {View}
 */
export function outageBanner({ connection, freshness, router }) {
  const words = el('p');
  const retry = button('small', () => connection.reconnect(), 'Retry');
  const outage = el('div', { class: 'banner', 'data-tone': 'bad' }, words, retry);
  const paused = el('div', { class: 'banner', 'data-tone': 'warn' }, el('p', '', PAUSED));
  return {
    node: el('div', { role: 'status' }, outage, paused),
    update() {
      const { link, state, heardAt } = connection;
      const detail = describeOutage(link, state, chatOf(router))?.detail;
      const seenAt =
        link === 'online' ? Math.max(0, ...state.chats.map(({ id }) => freshness.liveAt(id))) : heardAt;
      const seen = detail !== undefined && seenAt ? `Last seen ${ago(seenAt)}, at ${clock(seenAt)}. ` : '';
      show(outage, detail !== undefined);
      showText(words, detail === undefined ? '' : seen + detail);
      show(retry, link === 'offline');
      show(paused, state.paused && link === 'online');
    },
  };
}

/**
 * @param {App} app
 * @param {{bar: HTMLElement[], content: HTMLElement[], footer?: HTMLElement}} parts
 * @returns {View}
 */
export function screenFrame(app, { bar, content, footer }) {
  const banner = outageBanner(app);
  const node = el(
    'div',
    'screen',
    el('header', '', ...bar, banner.node),
    el('main', { class: 'scroller', tabindex: '0' }, ...content),
    footer,
  );
  return {
    node,
    update() {
      banner.update();
      node.classList.toggle('old', app.connection.link !== 'online');
    },
  };
}

/**
 * The tabs at the foot of the top-level screens.
 * @param {App} app
 * @param {'inbox' | 'tasks' | 'activity' | 'alerts' | 'devices'} current
 * @returns {View}
 */
export function sectionTabs({ connection }, current) {
  const count = badge();
  /**
   * @param {typeof current} name
   * @param {string} label
   * @param {Node[]} picture
   */
  function tab(name, label, ...picture) {
    const link = el('a', { href: hrefs[name] }, el('span', 'badged', ...picture), label);
    setAttribute(link, 'aria-current', name === current && 'page');
    return link;
  }
  return {
    node: el(
      'nav',
      { class: 'section-tabs', 'aria-label': 'Sections' },
      tab('inbox', 'Inbox', icon('inbox'), count.node),
      tab('tasks', 'Tasks', icon('jobs')),
      tab('activity', 'Activity', icon('activity')),
      tab('alerts', 'Alerts', icon('bell')),
      tab('devices', 'Devices', icon('device')),
    ),
    update: () => count.update(countWaiting(connection.state)),
  };
}
