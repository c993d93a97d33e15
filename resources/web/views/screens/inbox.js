import { countWaiting, hasFailed, placeRequests } from '../../state/requests.js';
import { hrefs } from '../../state/router.js';
import { describeOutage, findChat, titleOf, unreadWindows } from '../../state/status.js';
import { ago } from '../words.js';
import { promptCard, undelivered } from '../cards/prompt.js';
import { questionnaireKey } from '../cards/questionnaire.js';
import { cardFor, cardKey } from '../chat/dock.js';
import { screenFrame, sectionTabs, topBar } from '../frame.js';
import { button, el, keyedList, setText, show, showText } from '../common/dom.js';
import { icon } from '../common/icons.js';
import { agentList } from './agents.js';

/** @import {Request} from '../../state/requests.js' */
/** @import {App} from '../../types.js' */
/** @import {Entry} from '../cards/prompt.js' */
/** @import {View} from '../common/dom.js' */

/** @typedef {{chatId: string, since?: string, itemId?: string} & ({request: Request} | {entry: Entry})} Waiting */

/**
 * What waits, across all windows: first what an alert was about, if one led here, then longest first. Then every agent.
 * @param {App} app
 * @param {import('../../state/router.js').Route} route
 * @returns {View}
 */
export function inboxScreen(app, route) {
  const { choice, connection, render } = app;
  /** The chat whose questions the user asked to see. The relay sends only one chat's at a time. */
  let openedChatId = route.chatId ?? '';
  /** @type {string | undefined} Set once, so that nothing else takes its place. Empty if it no longer waited. */
  let alertedId = route.chatId ? undefined : '';
  let wasGone = false;

  /** @param {Request} request */
  function foldedQuestions({ chatId, description }) {
    const open = () => {
      openedChatId = chatId;
      render();
    };
    const node = el(
      'div',
      'request',
      el('p', 'card-title', description),
      button('primary wide', open, 'Answer'),
    );
    return { node, update() {} };
  }

  /**
   * @param {Waiting} first
   * @returns {View<Waiting>}
   */
  function waitingCard(first) {
    const isFolded =
      'request' in first &&
      first.request.kind === 'question' &&
      !questionnaireKey(first.request, connection.state);
    /** @type {View<any>} */
    const body =
      'entry' in first
        ? promptCard(app, first.entry)
        : isFolded
          ? foldedQuestions(first.request)
          : cardFor(app, first.request);
    const [title, project, age] = [el('strong'), el('span', 'project'), el('span', 'age')];
    const source = el(
      'a',
      { class: 'source', href: hrefs.chat(first.chatId) },
      title,
      project,
      age,
      icon('forward'),
    );
    return {
      node: el('li', 'card asking', source, body.node),
      update(waiting) {
        const chat = findChat(connection.state, waiting.chatId);
        setText(title, chat ? titleOf(chat) : 'A closed chat');
        setText(project, chat?.project ?? '');
        showText(age, waiting.since && ago(waiting.since));
        body.update('entry' in waiting ? waiting.entry : waiting.request);
      },
    };
  }

  /** @param {string} title */
  function section(title) {
    const rows = el('ul', 'cards');
    const node = el('section', '', el('h2', 'section-title', title), rows);
    const keyOf = (/** @type {Waiting} */ one) =>
      `${one.chatId} ${'entry' in one ? one.entry.commandId : cardKey(app, one.request)}`;
    const list = keyedList(rows, keyOf, waitingCard);
    return {
      node,
      update(/** @type {Waiting[]} */ items) {
        show(node, items.length > 0);
        list(items);
      },
    };
  }

  const top = topBar(app);
  const alerted = section('From your alert');
  const chatLink = el('a', { href: hrefs.chat(route.chatId ?? '') }, 'Open its chat');
  const gone = el('p', 'note footnote', 'What your alert was about no longer waits. ', chatLink);
  const needing = section('Needs you');
  const sending = section('On their way');
  const allClear = el('p', 'all-clear', icon('check'), 'Nothing is waiting for you');
  const doubt = el('p', 'warning footnote');
  const agents = agentList(app);
  const tabs = sectionTabs(app, 'inbox');
  const content = [gone, alerted.node, allClear, needing.node, doubt, sending.node, agents.node];
  const frame = screenFrame(app, { bar: [top.node], content, footer: tabs.node });

  return {
    node: frame.node,
    update() {
      const { link, state } = connection;
      const questions = state.inbox.filter(({ kind }) => kind === 'question');
      const opened = questions.find(({ chatId }) => chatId === openedChatId) ?? questions[0];
      if (opened) choice.want({ chatId: opened.chatId });

      const { waiting, underWay } = sortOut(app);
      top.update({ title: 'Inbox' });
      const isLinked = !describeOutage(link, state);
      const unread = isLinked ? unreadWindows(state).map(({ title }) => title || 'a window') : [];
      show(allClear, isLinked && countWaiting(state) === 0 && unread.length === 0);
      showText(doubt, unread.length > 0 ? `Something may be waiting unseen in ${unread.join(', ')}.` : '');
      if (alertedId === undefined && isLinked) {
        // A chat that has come on screen since, or left it, waits under another id.
        const own = state.inbox.filter(({ chatId }) => chatId === route.chatId);
        alertedId =
          (
            own.find(({ id }) => id === route.itemId) ??
            own.find(({ kind }) => kind === 'attention' || !route.itemId)
          )?.id ?? '';
        wasGone = alertedId === '';
      }
      show(gone, wasGone);
      alerted.update(waiting.filter(({ itemId }) => itemId === alertedId));
      needing.update(waiting.filter(({ itemId }) => itemId !== alertedId));
      sending.update(underWay);
      for (const part of [agents, tabs, frame]) part.update();
    },
  };
}

/**
 * @param {App} app
 * @returns {{waiting: Waiting[], underWay: Waiting[]}} What needs the user, and the prompts that do not.
 */
function sortOut(app) {
  const { state } = app.connection;
  const entries = undelivered(app);
  const known = [...placeRequests(state).inline.values()];
  const asked = state.inbox.map((item) => {
    const { chatId, since, id: itemId } = item;
    const entry = entries.find(({ commandId }) => commandId === item.commandId);
    return entry
      ? { chatId, since, itemId, entry }
      : { chatId, since, itemId, request: known.find(({ id }) => id === item.id) ?? item };
  });
  const rest = entries
    .filter((entry) => !state.inbox.some(({ commandId }) => commandId === entry.commandId))
    .map((entry) => ({ chatId: entry.chatId, entry }));
  return {
    waiting: [...asked, ...rest.filter(({ entry }) => hasFailed(entry))],
    underWay: rest.filter(({ entry }) => !hasFailed(entry)),
  };
}
