// A button that has just appeared or moved cannot be pressed, so that a finger already on its way does not
// land on something unread. The reader's own scrolling does not count as moving it.

import { button, showPending } from './dom.js';

const ARM_DELAY_MS = 500;
const TOLERANCE_PX = 2;

/** @type {Map<HTMLButtonElement, {disarm: () => void, place?: DOMRect}>} */
const watched = new Map();

/**
 * @param {string} className
 * @param {() => void} onPress
 * @param {import('./dom.js').Child[]} children
 * @returns {import('./dom.js').View<{isPending?: boolean, isBlocked?: boolean, target?: string}>} `target` is what a
 *   press would act on: with another, it counts as a new button.
 */
export function armedButton(className, onPress, ...children) {
  const node = button(className, onPress, ...children);
  let isArmed = false;
  let timer = 0;
  let shownTarget = '';
  let state = { isPending: false, isBlocked: false };
  const draw = () => showPending(node, state.isPending, state.isBlocked || !isArmed);

  function disarm() {
    isArmed = false;
    draw();
    clearTimeout(timer);
    timer = setTimeout(() => {
      isArmed = true;
      draw();
    }, ARM_DELAY_MS);
  }

  draw();
  return {
    node,
    update({ isPending = false, isBlocked = false, target = '' }) {
      if (!watched.has(node)) watched.set(node, { disarm });
      if (target !== shownTarget) disarm();
      shownTarget = target;
      state = { isPending, isBlocked };
      draw();
    },
  };
}

/** Call after anything that may have changed the layout. */
export function disarmMoved() {
  for (const [node, entry] of watched) {
    const before = entry.place;
    const now = (entry.place = node.getBoundingClientRect());
    if (!node.isConnected) watched.delete(node);
    else if (!before || Math.hypot(now.x - before.x, now.y - before.y) > TOLERANCE_PX) entry.disarm();
  }
}

/** For when the buttons come into sight without moving. */
export function disarmAll() {
  for (const { disarm } of watched.values()) disarm();
}

/** @param {EventTarget | null} scroller */
function noteScroll(scroller) {
  for (const [node, entry] of watched)
    if (entry.place && scroller instanceof Node && scroller.contains(node))
      entry.place = node.getBoundingClientRect();
}

export function watchArmedButtons() {
  addEventListener('scroll', ({ target }) => noteScroll(target), { capture: true, passive: true });
  document.addEventListener('visibilitychange', disarmAll);
}
