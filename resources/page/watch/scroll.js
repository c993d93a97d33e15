// Less than any card, more than the list's padding.
const SLACK_PX = 40;

/**
 * @param {Element} row
 * @param {Element} scope
 */
function scrollerOf(row, scope) {
  for (let parent = row.parentElement; parent && scope.contains(parent); parent = parent.parentElement) {
    const overflows = parent.scrollHeight > parent.clientHeight + 1;
    if (overflows && getComputedStyle(parent).overflowY !== 'visible') return parent;
  }
  return null;
}

/**
 * Whether no unmounted row follows the last mounted one. Only then is a missing row a deleted one.
 * @param {Element | undefined} lastRow
 * @param {Element} scope
 */
export function isEndMounted(lastRow, scope) {
  const scroller = lastRow && scrollerOf(lastRow, scope);
  if (!scroller) return true;
  const bottom = lastRow.getBoundingClientRect().bottom - scroller.getBoundingClientRect().top;
  const roomBelow = scroller.scrollHeight - scroller.scrollTop - bottom;
  const endsInView = bottom > 0 && bottom <= scroller.clientHeight;
  const isScrolledToEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < SLACK_PX;
  return roomBelow < SLACK_PX || (endsInView && isScrolledToEnd);
}

/** @typedef {import('./chat.js').Chat} Chat */

/** @param {Chat} chat */
function scrollerOfChat({ transcript, scope }) {
  const row = transcript.elements.at(-1);
  return row ? scrollerOf(row, scope) : null;
}

/** @param {Chat} chat */
export function scrollToEnd(chat) {
  const scroller = scrollerOfChat(chat);
  scroller?.scrollTo({ top: scroller.scrollHeight, behavior: 'instant' });
  return 'scrolled';
}

/**
 * Where to turn the wheel, which loads older rows where setting the position does not.
 * @param {Chat} chat
 * @param {import('../act/pointer.js').Pointer} pointer
 */
export function describeScroll(chat, pointer) {
  const view = scrollerOfChat(chat) ?? chat.transcript.elements[0];
  return view ? { ...pointer.restOn(view), height: view.clientHeight, isAtTop: view.scrollTop < 1 } : 'gone';
}
