import { chatName, findChat } from '../../status.js';
import { capitalised, clock, dayOf } from '../../words.js';
import { screenFrame, sectionTabs, topBar } from '../frame.js';
import { hrefs } from '../../router.js';
import { button, el, redrawn, show, showPending } from '../kit/dom.js';
import { Fetched, onEachChange } from '../kit/fetched.js';
import { icon, iconButton } from '../kit/icons.js';
import { blankSlate, exactText } from '../kit/parts.js';

/** @import {ActivityEvent, App, State} from '../../types.js' */
/** @import {IconName} from '../kit/icons.js' */

/** @typedef {{events: ActivityEvent[], more: boolean}} Page */

/** @type {Map<string, [done: string, tried: string, icon: IconName]>} */
const KINDS = new Map([
  ['approve', ['Approved', 'approve', 'check']],
  ['reject', ['Rejected', 'reject', 'close']],
  ['press', ['Pressed', 'press', 'forward']],
  ['prompt', ['Sent a prompt', 'send a prompt', 'send']],
  ['discard', ['Discarded a prompt', 'discard a prompt', 'close']],
  ['stop', ['Stopped the agent', 'stop the agent', 'stop']],
  ['reveal', ['Showed a chat in Cursor', 'show a chat in Cursor', 'screen']],
  ['new_chat', ['Started a chat', 'start a chat', 'plus']],
  ['set_mode', ['Changed the mode', 'change the mode', 'jobs']],
  ['set_model', ['Changed the model', 'change the model', 'jobs']],
  ['set_model_toggle', ['Changed a model setting', 'change a model setting', 'jobs']],
  ['command', ['Reached a command', 'run a command', 'forward']],
  ['guard', ['Changed the guard', 'change the guard', 'shield']],
  ['pair', ['Paired', 'pair', 'device']],
  ['move', ['Moved its pairing', 'move its pairing', 'device']],
  ['revoke', ['Revoked a device', 'revoke a device', 'device']],
]);
/** Looking is not doing. */
const UNLISTED = ['list_modes', 'list_models', 'list_jobs', 'load_older'];
const IN_DOUBT = ['not_confirmed', 'unknown'];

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

  const listed = () => log.data?.events.filter(({ kind }) => !UNLISTED.includes(kind)) ?? [];
  const refresh = iconButton('refresh', 'Refresh', log.load);
  const top = topBar(app, { after: [refresh] });
  const list = redrawn(el('div'), () => drawDays(listed(), connection.state));
  const more = button('wide', loadOlder, 'Show earlier');
  const blank = blankSlate('activity', log.load);
  const tabs = sectionTabs(app, 'activity');
  const frame = screenFrame(app, {
    bar: [top.node],
    content: [list.node, blank.node, more],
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
 * @param {ActivityEvent} event
 * @param {State} state
 */
function eventRow({ at, kind, actor, chatId, detail, result }, state) {
  const spoken = kind.replace(/_/g, ' ');
  const [done, tried, picture] = KINDS.get(kind) ?? [capitalised(spoken), spoken, 'activity'];
  const isOk = result === 'ok';
  const outcome = IN_DOUBT.includes(result)
    ? 'Not confirmed'
    : `Did not happen (${result.replace(/_/g, ' ')})`;
  const name = chatId && chatName(state, chatId);
  const chat = findChat(state, chatId) ? el('a', { href: hrefs.chat(chatId) }, name) : name;
  return el(
    'li',
    { class: 'row event', 'data-kind': isOk ? kind : 'failed' },
    el('span', 'event-icon', icon(isOk ? picture : 'alert')),
    el(
      'div',
      'row-body',
      el(
        'div',
        'row-head',
        el('span', 'row-title', isOk ? done : `Tried to ${tried}`),
        el('time', { class: 'age', datetime: at }, clock(at)),
      ),
      detail && el('p', 'event-detail', ...exactText(detail)),
      !isOk && el('p', 'warning', outcome),
      el('p', 'note', el('bdi', '', actor), actor && chat && ' · ', chat),
    ),
  );
}
