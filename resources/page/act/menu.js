// The page's half of using a mode or model menu.
import { isRendered, theOnly, toJson } from '../dom.js';
import { modeTriggers, modelTriggers, openMenus, readMenuRows } from '../read/pickers.js';
import { css, words } from '../vocabulary.js';

/** @typedef {import('../watch/chat.js').Chat} Chat */
/** @typedef {{chat: string, menu: 'mode' | 'model', planId?: string}} Which */

/**
 * @param {Chat} chat
 * @param {Which} which
 */
function findTrigger(chat, { menu, planId }) {
  if (!planId)
    return theOnly((menu === 'mode' ? modeTriggers(chat) : modelTriggers(chat)).filter(isRendered));
  const { transcript } = chat;
  const plans = transcript.elements
    .flatMap((row) => transcript.read(row).items)
    .filter(({ id }) => id === planId);
  return theOnly(plans.flatMap(({ element }) => [...element.querySelectorAll(css('model.trigger'))]));
}

export class Menu {
  /** @type {{chat: Chat, which: Which, others: Set<Element>, focusedBefore: Element | null} | null} */
  #held = null;
  #pointer;
  #keyboard;

  /**
   * @param {import('./pointer.js').Pointer} pointer
   * @param {import('./keyboard.js').Keyboard} keyboard
   */
  constructor(pointer, keyboard) {
    this.#pointer = pointer;
    this.#keyboard = keyboard;
  }

  /**
   * Only menus that appear from now on are ours.
   * @param {Chat} chat
   * @param {Which} which
   */
  open(chat, which) {
    this.#held = { chat, which, others: new Set(openMenus()), focusedBefore: document.activeElement };
    return this.aimAtTrigger(true);
  }

  /**
   * A second click on the trigger closes its menu.
   * @param {boolean | null} toOpen
   */
  aimAtTrigger(toOpen) {
    if (!this.#held?.chat.isStillMounted) return 'gone';
    const { chat, which } = this.#held;
    const trigger = findTrigger(chat, which);
    if (typeof trigger === 'string') return trigger;
    if (!toOpen && trigger.getAttribute('aria-expanded') === 'false') return 'gone';
    return this.#pointer.aim(trigger, () => chat.isStillMounted);
  }

  read() {
    const hasPill = this.#held && !modeTriggers(this.#held.chat)[0]?.hasAttribute('data-mode');
    const defaultMode = hasPill ? words('label.defaultMode')[0].toLowerCase() : '';
    return JSON.parse(
      toJson({ isOpen: this.#menus().length > 0, rows: readMenuRows(this.#menus()), defaultMode }),
    );
  }

  /** @param {{kind: string, id: string}} wanted */
  aimAtRow({ kind, id }) {
    const find = () =>
      theOnly(readMenuRows(this.#menus()).filter((row) => row.kind === kind && row.id === id));
    const row = find();
    if (typeof row === 'string') return row;
    const chat = this.#held?.chat;
    return this.#pointer.aim(row.element, () => Boolean(chat?.isStillMounted) && typeof find() !== 'string');
  }

  /** Where no pill means the default mode, removing the pill is how to choose it. */
  aimAtModePill() {
    const chat = this.#held?.chat;
    const pill = theOnly(chat?.controls('mode.pill') ?? []);
    return typeof pill === 'string' ? pill : this.#pointer.aim(pill, () => Boolean(chat?.isStillMounted));
  }

  /** With no menu open, Escape would skip a pending command. */
  announceEscape() {
    const isSafe = () => this.#menus().length > 0;
    this.#keyboard.expect(isSafe() ? { key: 'Escape', isSafe } : null);
    return isSafe();
  }

  release() {
    if (this.#held?.focusedBefore instanceof HTMLElement)
      this.#held.focusedBefore.focus({ preventScroll: true });
    this.#keyboard.expect(null);
    this.#held = null;
  }

  #menus() {
    return openMenus().filter((menu) => this.#held && !this.#held.others.has(menu));
  }
}
