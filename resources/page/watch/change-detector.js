// Tells whether anything in the page has stirred. Once it has, it stops looking until it is armed again.

/** What changes a page without a mutation. */
const EVENTS = ['resize', 'input', 'visibilitychange', 'transitionend'];

export class ChangeDetector {
  isTripped = true;
  #observer;

  /** @param {(node: Node) => boolean} isFollowed Whether another observer deals with changes there. */
  constructor(isFollowed) {
    this.#observer = new MutationObserver((records) => {
      if (!records.every(({ target }) => isFollowed(target))) this.trip();
    });
  }

  arm() {
    if (!this.isTripped) return;
    this.isTripped = false;
    this.#observer.observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
    for (const type of EVENTS) addEventListener(type, this.trip, { capture: true, passive: true });
  }

  trip = () => {
    this.isTripped = true;
    this.#observer.disconnect();
    for (const type of EVENTS) removeEventListener(type, this.trip, { capture: true });
  };
}
