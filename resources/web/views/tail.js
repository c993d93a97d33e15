import { byId, show } from './dom.js';

const NEAR_END_PX = 32;

/** Keeps the end of the chat in view for as long as the reader stays there. */
export function tailFollower() {
  const scroller = byId('scroller', HTMLElement);
  const latest = byId('latest', HTMLButtonElement);
  let following = true;
  let lastTop = 0;

  function noteReader() {
    const top = scroller.scrollTop;
    const gap = scroller.scrollHeight - scroller.clientHeight - top;
    // Direction matters: a gap also opens when the keyboard appears, which is not the reader leaving.
    if (gap < 2 || (top > lastTop && gap < NEAR_END_PX)) following = true;
    else if (top < lastTop) following = false;
    lastTop = top;
    show(latest, !following);
  }

  function follow() {
    if (following) scroller.scrollTop = scroller.scrollHeight;
    lastTop = scroller.scrollTop;
  }

  function jump() {
    following = true;
    follow();
    show(latest, false);
  }

  scroller.addEventListener('scroll', noteReader, { passive: true });
  latest.addEventListener('click', jump);
  new ResizeObserver(follow).observe(scroller);

  return {
    jump,
    /** @param {() => void} change */
    around(change) {
      noteReader();
      change();
      follow();
    },
  };
}
