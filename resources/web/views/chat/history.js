import { keepEarlier } from '../../state/state.js';
import { can } from '../../state/status.js';
import { button, el, show, showText } from '../common/dom.js';

/** @import {App, Message} from '../../types.js' */
/** @import {ScrollAnchor} from './scroll-anchor.js' */

/** How many rows are added at a time: few enough for one frame on a slow phone. */
const STEP = 12;
/** Beyond this many, rows far from the reader are taken off the page again, as each one slows every frame. */
const MAX_DRAWN = 60;

/** More than a screen holds, counting 100 for each row's own height. */
const SCREEN_CHARACTERS = 2000;

/** @param {Message[]} messages */
function startOfLastScreen(messages) {
  let first = messages.length;
  for (let characters = 0; first > 0 && characters < SCREEN_CHARACTERS;) {
    const message = messages[--first];
    characters += 100 + ('text' in message ? message.text.length : 0);
  }
  return first;
}

/**
 * Decides which part of one chat is drawn. Nearing the top draws more of what the phone holds, then asks
 * the relay. Asking for more than the relay holds may scroll Cursor, so that takes a tap.
 * @param {App} app
 * @param {string} chatId
 * @param {ScrollAnchor} place
 */
export function history({ connection, queries, render }, chatId, place) {
  /** @type {Message[]} */
  let held = [];
  /** @type {{first?: string, last?: string}} There is no `last` while the rows reach the end. */
  let drawn = {};
  let isLoading = false;
  /** @type {string | undefined} The chat's first message, once known. A new connection may not bring it. */
  let startId;
  let problem = '';

  async function loadOlder() {
    isLoading = true;
    problem = '';
    render();
    const { ok, code, error } = await queries.ask('load_older', { chatId });
    isLoading = false;
    if (code === 'nothing_older') startId = held[0]?.id;
    else if (!ok) problem = error ?? 'Earlier messages could not be loaded.';
    render();
  }

  /**
   * @param {ScrollAnchor['near']} near
   * @returns {[first: number, end: number]}
   */
  function slide(near) {
    const indexOf = (/** @type {string | undefined} */ id) => held.findIndex((message) => message.id === id);
    let first = indexOf(drawn.first);
    let end = indexOf(drawn.last) + 1 || held.length;
    if (first < 0 || first >= end || (place.isAtEnd && end < held.length))
      return [startOfLastScreen(held), held.length];
    if (near.top) first = Math.max(0, first - STEP);
    if (near.bottom) end = Math.min(held.length, end + STEP);
    if (end - first <= MAX_DRAWN || place.holdsSelection) return [first, end];
    // Rows go from the side that the reader is away from, a few at a time.
    const excess = Math.min(end - first - MAX_DRAWN, 2 * STEP);
    if (near.bottom || place.isAtEnd) return near.top ? [first, end] : [first + excess, end];
    return [first, near.top ? end - excess : Math.min(end, first + 2 * MAX_DRAWN)];
  }

  const spinner = el('span', { class: 'spinner', role: 'img', 'aria-label': 'Loading earlier messages' });
  const more = button('plain', loadOlder, 'Load earlier messages');
  const note = el('p', 'note');
  const node = el('div', 'history', spinner, note, more);

  return {
    node,
    /** @param {ScrollAnchor['near']} near Measured before this frame's changes. */
    rowsToDraw(near) {
      const { link, state } = connection;
      held = keepEarlier(held, state);
      const [first, end] = slide(near);
      const ids = { first: held[first]?.id, last: end < held.length ? held[end - 1].id : undefined };
      // The next frame finds out whether these rows are enough.
      if (ids.first !== drawn.first || ids.last !== drawn.last) render();
      drawn = ids;
      place.isCut = end < held.length;

      const isExhausted = startId !== undefined && startId === held[0]?.id;
      const hasMore = first > 0 || state.olderMessages > 0;
      const mayAsk = link === 'online' && !isLoading && !problem && !isExhausted;
      if (near.top && first === 0 && hasMore && mayAsk) loadOlder();
      const isWaiting = isLoading || first > 0 || (hasMore && mayAsk);
      // A chat this short is all there, or Cursor would be drawing more of it.
      show(node, (held.length >= STEP && can(state, chatId, 'history')) || hasMore);
      show(spinner, isWaiting);
      show(more, !isWaiting && !isExhausted);
      showText(note, isWaiting ? '' : isExhausted ? 'This is the start of the chat.' : problem);
      return held.slice(first, end);
    },
  };
}
