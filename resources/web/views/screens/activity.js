import { isLive } from '../../net/drive.js';
import { chatName } from '../../state/status.js';
import { dayOf } from '../words.js';
import { eventRow, isListed } from '../cards/event.js';
import { screenFrame, sectionTabs, topBar } from '../frame.js';
import { button, el, keyedList, redrawn, setText, show, showPending } from '../common/dom.js';
import { Fetched, onEachChange } from '../../state/fetched.js';
import { iconButton } from '../common/icons.js';
import { blankSlate } from '../common/parts.js';
import { openAgentScreen } from '../sheets/agent-screen.js';

/** @import {ActivityEvent, App, State} from '../../types.js' */

/** @typedef {{events: ActivityEvent[], more: boolean}} Page */
/** @typedef {{chatId: string, name: string}} Agent */

/**
 * Who did what, from which device.
 * @param {App} app
 */
export function activityScreen(app) {
  const { connection, notices, queries, render } = app;
  /** @type {Fetched<Page>} */
  const log = new Fetched(() => queries.ask('list_activity', {}), render);
  let hasOlder = false;
  let isLoadingOlder = false;
  const reloadOn = onEachChange(() => hasOlder || log.load());

  async function loadOlder() {
    const { events } = /** @type {Page} */ (log.data);
    hasOlder = isLoadingOlder = true;
    render();
    const { ok, data, error } = await queries.ask('list_activity', {
      before: events[events.length - 1].sequence,
    });
    if (ok) log.data = { events: [...events, ...data.events], more: data.more };
    else notices.fail(error ?? 'Earlier activity could not be read.');
    isLoadingOlder = false;
    render();
  }

  const listed = () => log.data?.events.filter(isListed) ?? [];
  const refresh = iconButton('refresh', 'Refresh', log.load);
  const top = topBar(app, { after: [refresh] });
  const list = redrawn(el('div'), () => drawDays(listed(), connection.state));
  const agents = el('div', { class: 'chips', role: 'group', 'aria-label': 'By agent' });
  const agentList = keyedList(
    agents,
    (/** @type {Agent} */ { chatId }) => chatId,
    ({ chatId }) => {
      const node = button('small', () => openAgentScreen(app, chatId, node.textContent ?? ''));
      return { node, update: ({ name }) => setText(node, name) };
    },
  );
  const more = button('wide', loadOlder, 'Show earlier');
  const blank = blankSlate('activity', log.load);
  const tabs = sectionTabs(app, 'activity');
  const frame = screenFrame(app, {
    bar: [top.node],
    content: [agents, list.node, blank.node, more],
    footer: tabs.node,
  });

  return {
    node: frame.node,
    update() {
      const { link, state } = connection;
      // Most of what is logged shows in one of these.
      reloadOn(
        [
          link === 'online',
          state.inbox.length,
          state.outbox.length,
          ...state.chats.map(({ status }) => status),
        ].join(),
      );
      const none = {
        title: 'Nothing yet',
        detail: 'Approvals, prompts and stops from every device are listed here.',
      };
      top.update({ title: 'Activity' });
      showPending(refresh, log.isLoading);
      agentList(agentsIn(listed(), connection));
      list.update(log.data);
      blank.update(log.blank('The activity could not be read') ?? (listed().length > 0 ? undefined : none));
      show(more, log.data?.more === true);
      showPending(more, isLoadingOlder);
      tabs.update();
      frame.update();
    },
  };
}

/**
 * @param {ActivityEvent[]} events
 * @param {State} state
 */
function drawDays(events, state) {
  /** @type {Map<string, HTMLElement[]>} */
  const days = new Map();
  for (const event of events) {
    const day = dayOf(event.at);
    days.set(day, [...(days.get(day) ?? []), eventRow(event, state)]);
  }
  return [...days].flatMap(([day, rows]) => [el('h2', 'section-title', day), el('ul', 'rows', ...rows)]);
}

/**
 * The operators, and any other chat whose agent has reported something.
 * @param {ActivityEvent[]} events
 * @param {App['connection']} connection
 * @returns {Agent[]}
 */
function agentsIn(events, { drive, state }) {
  const reporting = events.filter(({ kind }) => ['activity', 'file', 'decision'].includes(kind));
  const agents = [
    ...reporting.map(({ chatId }) => ({ chatId, name: chatName(state, chatId) })),
    ...(drive?.operators.filter(isLive) ?? []),
  ];
  return agents.filter(({ chatId }) => chatId);
}
