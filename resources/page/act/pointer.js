// Some controls take only real mouse input, which goes to a point and not to an element. So the point is
// announced, and the press is blocked if by then something else is there, or what was shown has changed.

// Chromium sends a move of its own to where the pointer rests, after layout.
const SAME_POINT_PX = 1.5;

/** @typedef {{x: number, y: number}} Point */

export class Pointer {
  /** What became of the press announced last. @type {'waiting' | 'passed' | 'blocked'} */
  verdict = 'waiting';
  /** @type {Point | null} */
  #point = null;
  /** @type {{element: Element, isStillRight: () => boolean} | null} */
  #expected = null;

  /**
   * @param {import('./presence.js').Presence} presence
   * @param {(type: string, handle: (event: any) => void, passive?: boolean) => void} listen
   */
  constructor(presence, listen) {
    /** @param {MouseEvent} event */
    const isOurs = (event) =>
      this.#point !== null &&
      Math.hypot(event.clientX - this.#point.x, event.clientY - this.#point.y) < SAME_POINT_PX;
    for (const type of ['pointermove', 'pointerdown', 'wheel']) {
      listen(type, (event) => isOurs(event) || presence.notePointer(), true);
    }
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
      listen(type, (event) => isOurs(event) && this.#judge(event));
    }
  }

  /**
   * @param {Element} element
   * @param {() => boolean} isStillRight
   * @returns {Point | 'covered'}
   */
  aim(element, isStillRight) {
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    // The middle of a link that wraps can lie between its lines.
    const { left, top, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
    // Close icons and Edit buttons sit at the right.
    const point = { x: Math.round(left + Math.min(width / 2, 12)), y: Math.round(top + height / 2) };
    if (!element.contains(document.elementFromPoint(point.x, point.y))) return 'covered';
    this.#expected = { element, isStillRight };
    this.verdict = 'waiting';
    return (this.#point = point);
  }

  /**
   * For a wheel, which presses nothing.
   * @param {Element} element
   */
  restOn(element) {
    const { left, top, height } = element.getBoundingClientRect();
    return (this.#point = { x: Math.round(left + 4), y: Math.round(top + height / 2) });
  }

  finish() {
    this.#expected = null;
    return this.verdict;
  }

  /** @param {MouseEvent} event */
  #judge(event) {
    // An announcement is for one press. A second is the user's, after a relay that died before finish().
    // Time cannot end it: our press may be the one that is late, and would then land unchecked.
    if (event.type === 'pointerdown' && this.verdict !== 'waiting') this.#expected = null;
    if (!this.#expected) return;
    const isOnTarget = event.target instanceof Node && this.#expected.element.contains(event.target);
    if (this.verdict === 'waiting')
      this.verdict = isOnTarget && this.#expected.isStillRight() ? 'passed' : 'blocked';
    // The press itself may have redrawn the control. Its release goes through, but clicks nothing else.
    if (this.verdict === 'passed' && (isOnTarget || event.type !== 'click')) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
