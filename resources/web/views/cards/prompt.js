import { hasFailed, isRefusal } from '../../state/requests.js';
import { counted } from '../words.js';
import { armedButton } from '../common/arming.js';
import { button, el, setAttribute, show, showPending, showText } from '../common/dom.js';
import { actionBar } from './action-bar.js';

/** @import {App, OutboxEntry} from '../../types.js' */

/** @typedef {OutboxEntry & {images?: number}} Entry */

const STATES = new Map(
  Object.entries({
    unsent: 'Waiting for a connection',
    unconfirmed: 'Waiting for a connection',
    queued: 'Queued',
    held: 'On hold',
    sending: 'Sending…',
    failed: 'Not sent',
    unknown: 'May not have been sent',
  }),
);
const DISCARDABLE = ['queued', 'held', 'failed', 'unknown'];

/**
 * Every prompt that has not reached Cursor: the relay's, then those that only this phone has.
 * @param {App} app
 * @returns {Entry[]}
 */
export function undelivered({ connection: { link, state }, prompts }) {
  const local = prompts.unacknowledged.map((prompt) => ({
    ...prompt,
    state: link === 'online' ? 'sending' : prompt.hasLeft ? 'unconfirmed' : 'unsent',
  }));
  return [...state.outbox, ...local];
}

/**
 * @param {App} app
 * @param {Entry} first
 * @returns {import('../common/dom.js').View<Entry>}
 */
export function promptCard(app, first) {
  const { connection, taps, prompts } = app;
  const { commandId, text, images } = first;
  let entry = first;

  // It appears where Edit was, and cannot be undone.
  const discard = armedButton(
    'plain',
    () =>
      taps.send({ subject: commandId, name: 'discard', payload: { promptId: commandId }, done: 'Discarded' }),
    'Discard',
  );
  const edit = button('plain', () => prompts.recall(entry), 'Edit');
  const steer = armedButton(
    'plain',
    () => taps.press({ selectorPath: entry.steerHandle ?? '' }),
    'Steer now',
  );
  const label = el('span', { class: 'receipt', role: 'status' });
  const why = el('p', 'note');
  const draftText = el('p', 'quote');
  const draftBox = el('div', 'desk-draft', el('p', 'note', 'The draft in Cursor:'), draftText);
  const bar = actionBar(app);
  const node = el(
    'div',
    'outgoing',
    el('div', 'bubble', el('p', '', text), images ? el('span', 'mention', counted(images, 'image')) : ''),
    el('div', 'outgoing-state', label, steer.node, edit, discard.node),
    why,
    draftBox,
    bar.node,
  );

  return {
    node,
    update(current) {
      entry = current;
      const item = connection.state.inbox.find((candidate) => candidate.commandId === commandId);
      const draft = entry.draft ?? item?.draft ?? '';
      const isRecalling = prompts.isRecalling(commandId);
      const isDiscarding = taps.isPending(commandId);

      setAttribute(node, 'data-state', hasFailed(entry) ? 'failed' : entry.state);
      showText(label, STATES.get(entry.state) ?? entry.state);
      showText(why, entry.reason);
      showText(draftText, draft);
      show(draftBox, draft !== '');
      // Our own Discard stands in for the item's.
      bar.update(item?.actions.filter((action) => !isRefusal(action)) ?? []);
      show(steer.node, entry.steerHandle !== undefined);
      steer.update({
        isPending: taps.isPending(entry.steerHandle ?? ''),
        isBlocked: isRecalling || isDiscarding,
      });
      show(discard.node, DISCARDABLE.includes(entry.state));
      show(edit, DISCARDABLE.includes(entry.state) || entry.state === 'unsent');
      discard.update({ isPending: isDiscarding, isBlocked: isRecalling });
      showPending(edit, isRecalling, isDiscarding);
    },
  };
}
