import { keepEarlier } from '../../state.js';
import { button, el, show, showText } from '../kit/dom.js';

/** @import {App, Message} from '../../types.js' */

/** How many rows are drawn at first, and added at a time: few enough for one frame on a slow phone. */
const STEP = 12;
/** While the reader is at the end, rows beyond this many are taken off the page again. */
const MOST_AT_END = 120;

/**
 * Decides how far back one chat is drawn. Nearing the top draws more of what the phone holds, then asks
 * the relay. Asking for more than the relay holds may scroll Cursor, so that takes a tap.
 * @param {App} app
 * @param {string} chatId
 * @param {import('./place.js').Place} place
 */
export function history({ connection, queries, render }, chatId, place) {
  /** @type {Message[]} */
  let held = [];
  let firstId = '';
  let isLoading = false;
  let isExhausted = false;
  let problem = '';

  async function loadOlder() {
    isLoading = true;
    problem = '';
    render();
    const { ok, code, error } = await queries.ask('load_older', { chatId });
    isLoading = false;
    isExhausted = code === 'nothing_older';
    if (!ok && !isExhausted) problem = error ?? 'Earlier messages could not be loaded.';
    render();
  }

  const spinner = el('span', { class: 'spinner', role: 'img', 'aria-label': 'Loading earlier messages' });
  const more = button('plain', loadOlder, 'Load earlier messages');
  const note = el('p', 'note');
  const node = el('div', 'history', spinner, note, more);

  return {
    node,
    /** @param {boolean} isNearTop Measured before this frame's changes. */
    rowsToDraw(isNearTop) {
      const { link, state } = connection;
      held = keepEarlier(held, state);
      let first = held.findIndex(({ id }) => id === firstId);
      if (first < 0) first = Math.max(0, held.length - STEP);
      else if (isNearTop) first = Math.max(0, first - STEP);
      else if (place.isFollowing) first = Math.max(first, held.length - MOST_AT_END);
      // The next frame finds out whether these rows fill the screen.
      if ((held[first]?.id ?? '') !== firstId && (isNearTop || !firstId)) render();
      firstId = held[first]?.id ?? '';

      const hasMore = first > 0 || state.olderMessages > 0;
      const mayAsk = link === 'online' && !isLoading && !problem && !isExhausted;
      if (isNearTop && first === 0 && hasMore && mayAsk) loadOlder();
      const isWaiting = isLoading || first > 0 || (hasMore && mayAsk);
      // A chat this short is all there, or Cursor would be drawing more of it.
      show(node, held.length >= STEP || hasMore);
      show(spinner, isWaiting);
      show(more, !isWaiting && !isExhausted);
      showText(note, isWaiting ? '' : isExhausted ? 'This is the start of the chat.' : problem);
      return held.slice(first);
    },
  };
}
