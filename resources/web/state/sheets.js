/** @typedef {{id: number, view: import('preact').VNode<any>}} OpenSheet */

/** Which sheet is open, if any. It has an entry in the history, so that Back closes it. */
export class Sheets {
  /** @type {OpenSheet | undefined} */
  current;
  /** @type {Element | null} What had the focus before a sheet opened. */
  opener = null;
  #lastId = 0;
  #router;
  #onChange;

  /**
   * @param {import('./router.js').Router} router
   * @param {() => void} onChange
   */
  constructor(router, onChange) {
    this.#router = router;
    this.#onChange = onChange;
  }

  /** @param {OpenSheet['view']} view Takes the place of any that is open. */
  open(view) {
    if (!this.current) this.opener = document.activeElement;
    this.current = { id: ++this.#lastId, view };
    this.#router.enterSheet(() => {
      this.current = undefined;
      this.#onChange();
    });
    this.#onChange();
  }

  /** @param {OpenSheet} [sheet] If given, a sheet that has taken its place stays. */
  close(sheet = this.current) {
    if (sheet === this.current) this.#router.leaveSheet();
  }
}
