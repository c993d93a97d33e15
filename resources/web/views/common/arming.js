// A button that has just appeared or moved cannot be pressed, so that a finger already on its way does not
// land on something unread. The reader's own scrolling does not count as moving it.
// This sets `disabled` itself, as that must happen in the frame in which the button moves.

import { useLayoutEffect, useRef } from 'preact/hooks';

const ARM_DELAY_MS = 500;
const TOLERANCE_PX = 2;

/** @typedef {{isArmed: boolean, isBlocked: boolean, timer: number, place?: DOMRect}} Arming */

/** @type {Map<HTMLButtonElement, Arming>} */
const watched = new Map();

/**
 * @param {string} target What a press would act on: with another, it counts as a new button.
 * @param {boolean} isBlocked
 * @returns The button's ref.
 */
export function useArming(target, isBlocked) {
  const ref = useRef(/** @type {HTMLButtonElement | null} */ (null));
  const arming = useRef({ isArmed: false, isBlocked, timer: 0 }).current;

  useLayoutEffect(() => {
    const node = /** @type {HTMLButtonElement} */ (ref.current);
    watched.set(node, arming);
    disarm(arming, node);
    return () => watched.delete(node);
  }, [target]);

  useLayoutEffect(() => {
    arming.isBlocked = isBlocked;
    ref.current?.toggleAttribute('disabled', isBlocked || !arming.isArmed);
  }, [isBlocked]);
  return ref;
}

/**
 * @param {Arming} arming
 * @param {HTMLButtonElement} node
 */
function disarm(arming, node) {
  arming.isArmed = false;
  node.disabled = true;
  clearTimeout(arming.timer);
  arming.timer = setTimeout(() => {
    arming.isArmed = true;
    node.disabled = arming.isBlocked;
  }, ARM_DELAY_MS);
}

/** Call after anything that may have changed the layout. */
export function disarmMoved() {
  for (const [node, arming] of watched) {
    const before = arming.place;
    const now = (arming.place = node.getBoundingClientRect());
    if (!before || Math.hypot(now.x - before.x, now.y - before.y) > TOLERANCE_PX) disarm(arming, node);
  }
}

/** For when the buttons come into sight without moving. */
export function disarmAll() {
  watched.forEach(disarm);
}

/** @param {EventTarget | null} scroller */
function noteScroll(scroller) {
  for (const [node, arming] of watched)
    if (arming.place && scroller instanceof Node && scroller.contains(node))
      arming.place = node.getBoundingClientRect();
}

export function watchArmedButtons() {
  addEventListener('scroll', ({ target }) => noteScroll(target), { capture: true, passive: true });
  document.addEventListener('visibilitychange', disarmAll);
}
