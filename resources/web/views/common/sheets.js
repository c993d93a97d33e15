import { disarmAll } from './arming.js';
import { el } from './dom.js';
import { iconButton } from './icons.js';

/** @import {View} from './dom.js' */

const FOCUSABLE = 'a[href], button:enabled, textarea, [tabindex="0"]';

/** The one modal layer. Its button, the backdrop, Escape and Back all close it. */
export class Sheets {
  node = el('div');
  /** @type {View | undefined} */
  #content;
  /** @type {Element | null} */
  #opener = null;
  #shouldRestoreFocus = false;
  #router;
  #onChange;

  /**
   * @param {import('../../state/router.js').Router} router
   * @param {() => void} onChange
   */
  constructor(router, onChange) {
    this.#router = router;
    this.#onChange = onChange;
    // Its buttons have moved with it.
    this.node.addEventListener('animationend', onChange);
    addEventListener('keydown', (event) => {
      if (this.isOpen && event.key === 'Escape') this.close();
      if (this.isOpen && event.key === 'Tab') this.#keepFocusInside(event);
    });
  }

  get isOpen() {
    return this.#content !== undefined;
  }

  /**
   * Takes the place of any that is open.
   * @param {string} title
   * @param {View} content
   * @param {{isFull?: boolean, tools?: HTMLElement[]}} [options] `tools` go beside the title.
   */
  open(title, content, { isFull = false, tools = [] } = {}) {
    if (!this.isOpen) this.#opener = document.activeElement;
    this.#content = content;
    const close = iconButton('close', 'Close', () => this.close());
    const panel = el(
      'div',
      { role: 'dialog', 'aria-modal': 'true', 'aria-labelledby': 'sheet-title', tabindex: '-1' },
      el('div', 'sheet-head', el('h2', { id: 'sheet-title' }, title), ...tools, close),
      el('div', { class: 'sheet-body', tabindex: '0' }, content.node),
    );
    panel.className = isFull ? 'sheet full' : 'sheet';
    const backdrop = el('div', 'backdrop');
    backdrop.addEventListener('click', () => this.close());
    this.node.replaceChildren(backdrop, panel);
    content.update();
    panel.focus();
    this.#router.enterSheet(() => this.#remove());
  }

  /** @param {View} [content] If given, a sheet that has taken its place stays. */
  close(content = this.#content) {
    if (content === this.#content) this.#router.leaveSheet();
  }

  /** Call once the page behind can take the focus again. */
  update() {
    this.#content?.update();
    if (this.#shouldRestoreFocus && !this.isOpen && this.#opener instanceof HTMLElement)
      this.#opener.focus({ preventScroll: true });
    this.#shouldRestoreFocus = false;
  }

  #remove() {
    this.#content = undefined;
    this.#shouldRestoreFocus = true;
    this.node.replaceChildren();
    disarmAll();
    this.#onChange();
  }

  /** @param {KeyboardEvent} event */
  #keepFocusInside(event) {
    const stops = [...this.node.querySelectorAll(FOCUSABLE)]
      .filter((node) => node instanceof HTMLElement)
      .filter((node) => node.offsetParent !== null);
    const at = stops.findIndex((node) => node === document.activeElement);
    const next = event.shiftKey ? Math.max(at, 0) - 1 + stops.length : at + 1;
    event.preventDefault();
    stops[next % stops.length].focus();
  }
}
