import { holdsSelection } from '../common/morph.js';

const NEAR_END_PX = 32;
/** Several, in case the change removes the first. */
const ANCHORS = 3;

/**
 * Keeps the end of the chat in view while the reader stays there, and otherwise keeps what they read where
 * it is. Safari has no scroll anchoring of its own.
 */
export class ScrollAnchor {
  /** Whether the newest messages are off the page, so that its bottom is not the chat's end. */
  isCut = false;
  isAtEnd = true;
  /** Which ends of what is drawn were less than a screen away, before this frame's changes. */
  near = { top: false, bottom: false };
  #lastTop = 0;
  #lastSize = '';
  #isTouched = false;
  /** @type {HTMLElement} A placeholder until `attach`. */
  #scroller = document.createElement('main');
  #onScroll;

  /** @param {() => void} onScroll */
  constructor(onScroll) {
    this.#onScroll = onScroll;
  }

  /** @param {HTMLElement | null} scroller Holds the `.messages`. */
  attach = (scroller) => {
    if (!scroller) return;
    this.#scroller = scroller;
    const onScroll = this.#onScroll;
    const passive = { passive: true };
    scroller.addEventListener('scroll', () => this.#noteReader() && onScroll(), passive);
    const onLift = () => {
      this.#isTouched = false;
      onScroll();
    };
    const onTouch = (/** @type {TouchEvent} */ { target }) => {
      this.#isTouched = true;
      // A touch ends on the element that it began on, even if streaming has replaced that meanwhile.
      for (const type of ['touchend', 'touchcancel']) target?.addEventListener(type, onLift, passive);
    };
    scroller.addEventListener('touchstart', onTouch, passive);
  };

  /** A finger holds the chat still, even at its end. */
  get isFollowing() {
    return this.isAtEnd && !this.#isTouched;
  }

  get holdsSelection() {
    return holdsSelection(this.#scroller);
  }

  get #isVisible() {
    return this.#scroller.offsetParent !== null;
  }

  get #size() {
    const { clientWidth, clientHeight, scrollHeight } = this.#scroller;
    return `${clientWidth} ${clientHeight} ${scrollHeight}`;
  }

  get #gap() {
    const { scrollHeight, clientHeight, scrollTop } = this.#scroller;
    return scrollHeight - clientHeight - scrollTop;
  }

  jumpToEnd() {
    if (this.holdsSelection) getSelection()?.removeAllRanges();
    this.isAtEnd = true;
    this.#isTouched = false;
  }

  /** Call when another chat takes the place of the one that was shown. */
  reset() {
    this.near = { top: false, bottom: false };
    this.jumpToEnd();
  }

  /** @param {() => void} change Anything on the page that could move the chat. */
  around(change) {
    const wasVisible = this.#isVisible;
    const { scrollTop, clientHeight } = this.#scroller;
    this.near = {
      top: wasVisible && scrollTop < clientHeight,
      bottom: wasVisible && this.#gap < clientHeight,
    };
    if (wasVisible) this.#noteReader();
    const isSelecting = this.holdsSelection;
    const anchors = wasVisible && (isSelecting || !this.isFollowing) ? this.#anchors() : [];
    change();
    if (!this.#isVisible) return;

    const scroller = this.#scroller;
    const anchor = anchors.find(({ row }) => row.isConnected);
    if (this.isFollowing && !(isSelecting && anchor)) {
      if (this.#gap >= 1) scroller.scrollTop = scroller.scrollHeight;
    } else if (anchor) {
      const drift = anchor.row.getBoundingClientRect().top - anchor.top;
      // Any write ends a fling on iOS.
      if (Math.abs(drift) >= 1) scroller.scrollTop += drift;
      if (isSelecting && this.isAtEnd && this.#gap > NEAR_END_PX) {
        this.isAtEnd = false;
        this.#onScroll();
      }
    } else if (!wasVisible) {
      scroller.scrollTop = this.#lastTop;
    }
    this.#lastTop = scroller.scrollTop;
    this.#lastSize = this.#size;
  }

  /** @returns {boolean} Whether they have scrolled since the last look. */
  #noteReader() {
    const top = this.#scroller.scrollTop;
    if (top === this.#lastTop || !this.#isVisible) return false;

    const isDownward = top > this.#lastTop;
    if (this.#gap < (isDownward ? NEAR_END_PX : 2)) this.isAtEnd = !this.isCut;
    // The keyboard, or turning the phone, also scrolls the chat, which is not the reader leaving.
    else if (!isDownward && this.#size === this.#lastSize) this.isAtEnd = false;
    this.#lastTop = top;
    return true;
  }

  /** The first rows in view, and where they are on the screen. */
  #anchors() {
    const rows = this.#scroller.querySelector('.messages')?.children ?? [];
    const edge = this.#scroller.getBoundingClientRect().top;
    let [low, high] = [0, rows.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (rows[middle].getBoundingClientRect().bottom > edge) high = middle;
      else low = middle + 1;
    }
    const anchors = [];
    for (let at = low; at < Math.min(rows.length, low + ANCHORS); at++)
      anchors.push({ row: rows[at], top: rows[at].getBoundingClientRect().top });
    return anchors;
  }
}
