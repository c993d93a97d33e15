import { useMemo } from 'preact/hooks';
import { can } from '../../state/chats.js';
import { keepEarlier, leavesGap } from '../../state/state.js';
import { Button } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { Note } from '../common/parts.jsx';

/** @import {Message} from '../../types.js' */
/** @import {ScrollAnchor} from './scroll-anchor.js' */

/** @typedef {{first?: string, last?: string}} Drawn Message ids. There is no `last` while the rows reach the end. */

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
 * @param {Message[]} held
 * @param {Drawn} drawn
 * @param {ScrollAnchor} anchor
 * @returns {[first: number, end: number]} The rows to draw next.
 */
function slide(held, drawn, anchor) {
  const { near, isAtEnd } = anchor;
  const indexOf = (/** @type {string | undefined} */ id) => held.findIndex((message) => message.id === id);
  let first = indexOf(drawn.first);
  let end = indexOf(drawn.last) + 1 || held.length;
  if (first < 0 || first >= end || (isAtEnd && end < held.length))
    return [startOfLastScreen(held), held.length];
  if (near.top) first = Math.max(0, first - STEP);
  if (near.bottom) end = Math.min(held.length, end + STEP);
  if (end - first <= MAX_DRAWN || anchor.holdsSelection) return [first, end];
  // Rows go from the side that the reader is away from, a few at a time.
  const excess = Math.min(end - first - MAX_DRAWN, 2 * STEP);
  if (near.bottom || isAtEnd) return near.top ? [first, end] : [first + excess, end];
  return [first, near.top ? end - excess : Math.min(end, first + 2 * MAX_DRAWN)];
}

/**
 * Decides which part of one chat is drawn, and what stands above it. Nearing the top draws more of what the phone
 * holds, then asks the relay. Asking for more than the relay holds may scroll Cursor, so that takes a tap.
 * @param {string} chatId
 * @param {ScrollAnchor} anchor
 */
export function useHistory(chatId, anchor) {
  const { connection, queries, render } = useApp();
  const { link, state } = connection;
  // Not `useState`, which would also render while the chat's screen is frozen and the state is another chat's.
  /** @type {{held: Message[], drawn: Drawn, isLoading: boolean, problem: string, startId?: string}} */
  const kept = useMemo(() => ({ held: [], drawn: {}, isLoading: false, problem: '' }), []);

  async function loadOlder() {
    kept.isLoading = true;
    kept.problem = '';
    render();
    const { ok, code, error } = await queries.ask('load_older', { chatId });
    kept.isLoading = false;
    // The id, since a new connection may not bring the chat's first message.
    if (code === 'nothing_older') kept.startId = kept.held[0]?.id;
    else if (!ok) kept.problem = error ?? 'Earlier messages could not be loaded.';
    render();
  }

  // Until the rows that came meanwhile have been fetched, someone who has scrolled up keeps those that they read.
  const hasGap = !anchor.isAtEnd && !kept.problem && leavesGap(kept.held, state);
  if (hasGap && link === 'online' && !kept.isLoading) loadOlder();
  const held = (kept.held = hasGap ? kept.held : keepEarlier(kept.held, state));
  const [first, end] = slide(held, kept.drawn, anchor);
  const drawn = { first: held[first]?.id, last: end < held.length ? held[end - 1].id : undefined };
  // The next frame finds out whether these rows are enough.
  if (drawn.first !== kept.drawn.first || drawn.last !== kept.drawn.last) render();
  kept.drawn = drawn;
  anchor.isCut = hasGap || end < held.length;

  const isExhausted = kept.startId !== undefined && kept.startId === held[0]?.id;
  const hasMore = first > 0 || state.olderMessages > 0;
  const mayAsk = link === 'online' && !kept.isLoading && !kept.problem && !isExhausted;
  if (anchor.near.top && first === 0 && hasMore && mayAsk) loadOlder();
  const isWaiting = kept.isLoading || first > 0 || (hasMore && mayAsk);
  // A chat this short is all there, or Cursor would be drawing more of it.
  const top = (hasMore || (held.length >= STEP && can(state, chatId, 'history'))) && (
    <div class="history">
      {isWaiting && <span class="spinner" role="img" aria-label="Loading earlier messages" />}
      <Note>{!isWaiting && (isExhausted ? 'This is the start of the chat.' : kept.problem)}</Note>
      {!isWaiting && !isExhausted && (
        <Button class="plain" onClick={loadOlder}>
          Load earlier messages
        </Button>
      )}
    </div>
  );
  return { top, messages: held.slice(first, end) };
}
