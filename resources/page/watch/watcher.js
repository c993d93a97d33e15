// Finds the chats on screen and reports their changes. Only their part of the page is followed change by
// change, so typing in the editor or a busy terminal costs us next to nothing.
import { findAround, isRendered, toJson } from '../dom.js';
import { readTabs } from '../read/tabs.js';
import { css } from '../vocabulary.js';
import { Chat, composerIdOf, isPutAway } from './chat.js';
import { ChangeDetector } from './change-detector.js';

// A tab or an id can change a moment before the rows do.
const SWAP_WITHIN_MS = 1500;
const HEAL_EVERY_MS = 4000;

/**
 * The widest ancestor that holds this chat alone: newer cards sit beside the root, not inside it.
 * @param {Element} root
 * @param {Element[]} roots
 */
function scopeOf(root, roots) {
  const boundary = root.closest(css('chat.boundary'));
  let scope = root;
  while (scope !== boundary) {
    const parent = scope.parentElement;
    if (
      !parent ||
      parent === document.body ||
      roots.some((other) => other !== root && parent.contains(other))
    )
      break;
    scope = parent;
  }
  return scope;
}

/**
 * With no known root, the panel around a known input will do for reading.
 * @param {Element[]} transcripts Not searched.
 */
function findRoots(transcripts) {
  /** @param {Element} element */
  const isReal = (element) =>
    !element.parentElement?.closest(css('chat.root', 'chat.ignored', 'assistant.prose'));
  const roots = findAround(css('chat.root'), transcripts).filter(isReal);
  if (roots.length > 0) return roots;
  const inputs = [...document.querySelectorAll(css('input.editor'))].filter(isReal);
  return [
    ...new Set(
      inputs.flatMap(
        (input) => input.closest('[data-composer-id]') ?? input.closest(css('chat.boundary')) ?? [],
      ),
    ),
  ];
}

const DRAFT_KEY = 'data-cursor-remote-draft';

/**
 * A chat without an id keeps its provisional key on its root, where it outlives this script.
 * @param {Element} root
 */
function keyOf(root) {
  const id = composerIdOf(root);
  if (id) root.removeAttribute(DRAFT_KEY);
  else if (!root.hasAttribute(DRAFT_KEY))
    root.setAttribute(DRAFT_KEY, crypto.getRandomValues(new Uint32Array(2)).join('-'));
  return id || `new:${root.getAttribute(DRAFT_KEY)}`;
}

export class Watcher {
  /** @type {Map<string, Chat>} */
  chats = new Map();
  #send;
  #onChange;
  #readWindow;
  #reportedWindow = '';
  #tabs = '';
  /** @type {WeakMap<Element, {leaving: Chat, since: number}>} */
  #swaps = new WeakMap();
  #changeDetector = new ChangeDetector((node) =>
    [...this.chats.values()].some((chat) => chat.transcript.rowOf(node)),
  );
  #reconciledAt = 0;

  /**
   * @param {(body: string) => void} send Takes the members of a JSON object.
   * @param {() => void} onChange
   * @param {() => object} readWindow More that goes into each report.
   */
  constructor(send, onChange, readWindow) {
    this.#send = send;
    this.#onChange = onChange;
    this.#readWindow = readWindow;
  }

  /** Searching the whole page is our largest cost, so it is left out while nothing has stirred. */
  reconcileIfDue() {
    if (this.#changeDetector.isTripped || performance.now() - this.#reconciledAt >= HEAL_EVERY_MS)
      this.reconcile();
    else this.report();
  }

  /** The pass that finds new chats and tabs, and heals what the observers missed. */
  reconcile() {
    this.#reconciledAt = performance.now();
    this.#changeDetector.arm();
    this.#findChats();
    for (const chat of this.chats.values()) chat.markForRecheck();
    this.report();
  }

  /** Brings every chat up to date, and tells the relay. */
  report() {
    for (const chat of this.chats.values()) chat.catchUp();
    if ([...this.chats.values()].some((chat) => chat.mayHaveMoved || !chat.isStillMounted)) this.#findChats();
    const changes = [...this.chats.values()].flatMap((chat) => chat.takeChanges() ?? []);
    const overview = `"window":${JSON.stringify({ chats: [...this.chats.keys()], ...this.#readWindow() })},${this.#tabs}`;
    const overviewDiffers = overview !== this.#reportedWindow;
    this.#reportedWindow = overview;
    if (overviewDiffers || changes.length > 0)
      this.#send(`${overviewDiffers ? `${overview},` : ''}"changes":[${changes.join()}]`);
  }

  /**
   * The chat as it is at this instant, for an action to check against.
   * @param {string} key
   */
  current(key) {
    this.#findChats();
    this.report();
    return this.chats.get(key);
  }

  dispose() {
    this.#changeDetector.trip();
    for (const chat of this.chats.values()) chat.dispose();
  }

  #findChats() {
    const before = [...this.chats.values()];
    const transcripts = before.flatMap((chat) => chat.listOfRows ?? []);
    this.#tabs = `"tabs":${toJson(readTabs(transcripts))},"editorTabs":${findAround(css('tab.editor'), transcripts).length}`;
    const roots = findRoots(transcripts);
    this.chats = new Map();
    for (const root of roots.filter((one) => isRendered(one) && !isPutAway(one))) {
      const known = before.find((chat) => chat.root === root);
      if (this.#isSwapping(root, known)) continue;
      const scope = scopeOf(root, roots);
      const same = known?.isStillMounted ? known : null;
      const key = same?.key ?? keyOf(root);
      if (!this.chats.has(key))
        this.chats.set(key, same?.scope === scope ? same : new Chat(key, root, scope, this.#onChange));
    }
    for (const chat of before) {
      chat.mayHaveMoved = false;
      if (this.chats.get(chat.key) !== chat) chat.dispose();
    }
  }

  /**
   * Whether a root has another chat's id, but still the rows of the one that is leaving.
   * @param {Element} root
   * @param {Chat | undefined} known
   */
  #isSwapping(root, known) {
    if (known?.composerId && !known.isStillMounted)
      this.#swaps.set(root, { leaving: known, since: performance.now() });
    const swap = this.#swaps.get(root);
    if (swap && performance.now() - swap.since < SWAP_WITHIN_MS && swap.leaving.stillShowsItsRows) {
      this.#changeDetector.trip(); // It ends by time alone.
      return true;
    }
    this.#swaps.delete(root);
    return false;
  }
}
