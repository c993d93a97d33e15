import { onDemand } from '../on-demand.js';
import { hrefs } from '../../state/router.js';
import { counted } from '../words.js';
import { promptCard, undelivered } from '../cards/prompt.js';
import { requestCard } from '../cards/request.js';
import { button, el, keyedList, setAttribute, setText, show } from '../common/dom.js';
import { icon } from '../common/icons.js';
import { cardFor, cardKey } from './dock.js';
import { history } from './history.js';
import { dockedMarker, loading, MESSAGE_VIEWS } from './messages.js';
import { queueItem } from './queue.js';

/** @import {placeRequests, Request} from '../../state/requests.js' */
/** @import {App, Message} from '../../types.js' */
/** @import {View} from '../common/dom.js' */

/** @typedef {ReturnType<typeof placeRequests>} Placed */

/**
 * The messages of one chat, and what follows them.
 * @param {App} app
 * @param {string} chatId
 * @param {import('./scroll-anchor.js').ScrollAnchor} place
 * @param {HTMLElement} rows Emptied, and filled with the messages.
 * @returns {View<{placed: Placed, near: import('./scroll-anchor.js').ScrollAnchor['near']}>}
 */
export function transcript(app, chatId, place, rows) {
  const { connection } = app;
  /** @type {Placed} */
  let placed;
  const older = history(app, chatId, place);

  /** @param {Message} message */
  function formOf({ id, type }) {
    const request = placed.inline.get(id);
    return !request ? type : request === placed.docked ? 'docked' : 'asking';
  }

  /**
   * @param {Message} message
   * @returns {View<Message>}
   */
  function messageView(message) {
    const { id, type, origin } = message;
    const form = formOf(message);
    const create =
      form === 'docked' ? dockedMarker : form === 'asking' ? () => askingCard(id) : MESSAGE_VIEWS.get(type);
    const view = /** @type {NonNullable<typeof create>} */ (create)(app, chatId);
    setAttribute(view.node, 'data-type', type);
    setAttribute(view.node, 'data-origin', origin);
    return view;
  }

  /** @param {string} id */
  function askingCard(id) {
    const card = requestCard(app);
    return {
      node: el('div', 'card asking', card.node),
      update: () => card.update(/** @type {Request} */ (placed.inline.get(id))),
    };
  }

  /** @param {Request} request */
  function looseCard(request) {
    const card = cardFor(app, request);
    return { node: el('div', 'card asking', card.node), update: card.update };
  }

  rows.replaceChildren();
  const [loose, queue] = [el('div', 'stack'), el('div', 'stack')];
  const messageList = keyedList(
    rows,
    (message) => `${formOf(message)} ${message.origin} ${message.id}`,
    messageView,
  );
  const looseList = keyedList(loose, (request) => cardKey(app, request), looseCard);
  const queueList = keyedList(
    queue,
    ({ id }) => id,
    () => queueItem(app, chatId),
  );
  const extras = extrasRow(app, chatId);
  const thinking = el('div', 'thinking', loading().node);

  return {
    node: el('div', '', older.node, rows, thinking, loose, extras.node, queue),
    update(frame) {
      placed = frame.placed;
      messageList(older.rowsToDraw(frame.near).filter(({ type }) => MESSAGE_VIEWS.has(type)));
      const { agentStatus, messages } = connection.state;
      // Cursor often says this in its status alone, with no row for it.
      show(thinking, agentStatus === 'thinking' && messages[messages.length - 1]?.type !== 'loading');
      looseList(placed.loose);
      extras.update();
      queueList(connection.state.composerQueue.items);
    },
  };
}

/**
 * This chat's prompts on their way. They show even while its messages cannot.
 * @param {App} app
 * @returns {View<string>}
 */
export function outgoingPrompts(app) {
  const node = el('div', 'stack');
  const list = keyedList(
    node,
    (/** @type {import('../cards/prompt.js').Entry} */ { commandId }) => commandId,
    (entry) => promptCard(app, entry),
  );
  return { node, update: (chatId) => list(undelivered(app).filter((entry) => entry.chatId === chatId)) };
}

/**
 * Leads to what the agent has running, and to what it has changed.
 * @param {App} app
 * @param {string} chatId
 * @returns {View}
 */
function extrasRow(app, chatId) {
  const [running, changed] = [el('span'), el('span')];
  const openJobs = () =>
    onDemand(
      app,
      () => import('../sheets/jobs.js'),
      (sheet) => sheet.openJobs(app, chatId),
    );
  const jobs = button('chip', openJobs, el('span', 'spinner'), running);
  const files = el('a', { class: 'chip', href: hrefs.changes(chatId) }, icon('changes'), changed);
  const node = el('div', 'chips', jobs, files);
  return {
    node,
    update() {
      const { background, changedFiles } = app.connection.state;
      const { subagents, tasks } = background;
      const parts = [subagents && counted(subagents, 'subagent'), tasks && counted(tasks, 'task')];
      setText(running, `${parts.filter(Boolean).join(', ')} running`);
      setText(changed, `${counted(changedFiles.count, 'file')} changed`);
      show(jobs, subagents + tasks > 0);
      show(files, changedFiles.count > 0);
      show(node, subagents + tasks + changedFiles.count > 0);
    },
  };
}
