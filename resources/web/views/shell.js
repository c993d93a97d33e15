import { disarmMoved, watchArmedButtons } from './common/arming.js';
import { el, keyedList, show } from './common/dom.js';
import { Sheets } from './common/sheets.js';
import { fitViewport } from './common/viewport.js';
import { noticeBar } from './notice-bar.js';
import { chatScreen } from './screens/chat.js';
import { lazyScreen } from './screens/lazy.js';
import { pairScreen } from './screens/pair.js';

/** @import {Route} from '../state/router.js' */
/** @import {App} from '../types.js' */
/** @import {View} from './common/dom.js' */

/** @typedef {(app: App, route: Route) => View} Screen */

/** @type {Record<Exclude<Route['screen'], 'chat'>, Screen>} These are built at each visit. */
const SCREENS = {
  inbox: lazyScreen(async () => (await import('./screens/inbox.js')).inboxScreen),
  changes: lazyScreen(async () => (await import('./screens/changes.js')).changesScreen),
  diff: lazyScreen(async () => (await import('./screens/diff.js')).diffScreen),
  tasks: lazyScreen(async () => (await import('./screens/tasks.js')).tasksScreen),
  activity: lazyScreen(async () => (await import('./screens/activity.js')).activityScreen),
  alerts: lazyScreen(async () => (await import('./screens/alerts.js')).alertsScreen),
  devices: lazyScreen(async () => (await import('./screens/devices.js')).devicesScreen),
};

/**
 * Builds the page.
 * @param {Omit<App, 'sheets'>} services
 * @returns {() => void} Brings it up to date.
 */
export function shell(services) {
  const { connection, router, render } = services;
  const sheets = new Sheets(router, render);
  const app = { ...services, sheets };
  const notices = noticeBar(app);
  const pair = pairScreen(app);
  // It is only ever hidden, so that the reader finds their place again.
  const chat = chatScreen(app);
  const visited = el('div', 'stage');
  const stage = el('div', 'stage', pair.node, chat.node, visited);
  const visit = keyedList(
    visited,
    (/** @type {Route} */ route) => JSON.stringify(route),
    (route) => {
      const { node, update } = SCREENS[/** @type {keyof SCREENS} */ (route.screen)](app, route);
      return { node, update: () => update() };
    },
  );
  document.body.replaceChildren(notices.node, stage, sheets.node);
  watchArmedButtons();
  fitViewport(render);

  return () => {
    const { route } = router;
    const isPaired = connection.link !== 'unpaired';
    const isChat = isPaired && route.screen === 'chat';
    const isOther = isPaired && !isChat;
    if (!isPaired) sheets.close();

    chat.keepingPlace(() => {
      notices.update();
      show(pair.node, !isPaired);
      show(chat.node, isChat);
      show(visited, isOther);
      pair.update();
      // An unpaired device must not go on holding the chat.
      if (!isOther) chat.update();
      visit(isOther ? [route] : []);
    });
    stage.toggleAttribute('inert', sheets.isOpen);
    sheets.update();
    disarmMoved();
  };
}
