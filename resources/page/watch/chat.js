// One chat that is on screen.
import { linesOf, outermost, selfOrInside, toJson } from '../dom.js';
import { readPanelState } from '../read/panel-state.js';
import { forgetBlocksAround } from '../read/messages.js';
import { readRow } from '../read/row.js';
import { readTabs } from '../read/tabs.js';
import { Transcript } from './transcript.js';
import { css } from '../vocabulary.js';

const ID_ON_INPUT = 'data-sidebar-file-drop-editor-agent-id';
const ID_ON_PANEL = 'data-glass-agent-id';

/**
 * The Agents window keeps earlier chats' panels alive, each with its cards and its input.
 * @param {Element} root
 */
export const isPutAway = (root) => root.closest(css('chat.hidden')) !== null;

/**
 * Newer Agents windows have no composer bar: the id is on the panel, on the input, or only on the active
 * sidebar row.
 * @param {Element} root
 */
export function composerIdOf(root) {
  if (root.hasAttribute('data-composer-id') || !root.matches(css('chat.shell')))
    return root.getAttribute('data-composer-id') ?? '';
  const own = root.getAttribute(ID_ON_PANEL);
  if (own) return own;
  const named = [...root.querySelectorAll(`[data-composer-id],[${ID_ON_INPUT}]`)].find(
    (holder) => !holder.closest(css('assistant.prose')),
  );
  if (named) return named.getAttribute('data-composer-id') ?? named.getAttribute(ID_ON_INPUT) ?? '';
  return readTabs().find((tab) => tab.isActive)?.id ?? '';
}

export class Chat {
  /** The last words typed in a chat that has no id yet: how the relay knows it again once it has one. */
  lastDraft = '';
  /** Its root may have been hidden, or joined in its scope by another chat. */
  mayHaveMoved = false;
  /** Not every window has a status that says a turn was stopped. */
  stopClicks = 0;
  /** @type {Element[]} As last read: by the time we see a click, Cursor may have redrawn them. */
  #stopButtons = [];
  #listening = new AbortController();
  #observer;
  #reportedFacts = '';
  #mustReadFacts = true;

  /**
   * @param {string} key The composer id, or a provisional key.
   * @param {Element} root
   * @param {Element} scope All that belongs to this chat and to no other.
   * @param {() => void} onChange
   */
  constructor(key, root, scope, onChange) {
    this.key = key;
    this.root = root;
    this.scope = scope;
    this.composerId = composerIdOf(root);
    this.transcript = new Transcript(scope);
    this.#observer = new MutationObserver((records) => {
      this.#mark(records);
      onChange();
    });
    /** @param {Event} event */
    const countStop = ({ target }) => {
      if (
        this.#stopButtons.some(
          (stop) => target instanceof Node && (stop.contains(target) || target === stop.parentNode),
        )
      )
        this.stopClicks++;
    };
    scope.addEventListener('click', countStop, { capture: true, signal: this.#listening.signal });
    this.#observer.observe(scope, { subtree: true, childList: true, characterData: true, attributes: true });
  }

  /** Cursor reuses the same nodes for another chat. */
  get isStillMounted() {
    return (
      this.scope.isConnected &&
      this.scope.contains(this.root) &&
      !isPutAway(this.root) &&
      composerIdOf(this.root) === this.composerId
    );
  }

  /** The element that carries the chat's status. */
  get identity() {
    const holder = selfOrInside(this.root, '[data-composer-status]');
    return holder && !this.transcript.rowOf(holder) ? holder : this.root;
  }

  /** The element that holds the rows and no more of the chat. With many rows it is most of the page. */
  get listOfRows() {
    const list = this.transcript.elements[0]?.closest(css('chat.transcript'));
    return list && !list.contains(this.root) ? list : null;
  }

  get stillShowsItsRows() {
    const row = this.transcript.elements.find((element) => this.transcript.read(element).items.length > 0);
    const id = row && this.transcript.read(row).items[0].id;
    return Boolean(id && row.isConnected && readRow(row, '').items[0]?.id === id && !id.startsWith('row:'));
  }

  /**
   * Matches outside the transcript's rows, where a sent message has an input and a stop icon of its own.
   * @param {...import('../vocabulary.js').Name} names
   */
  controls(...names) {
    return this.transcript.surroundings.flatMap((part) => outermost(part, css(...names)));
  }

  markForRecheck() {
    this.transcript.markForRecheck();
  }

  /** Takes in the mutations that have not been delivered yet. */
  catchUp() {
    this.#mark(this.#observer.takeRecords());
  }

  /** @returns The JSON of what has changed since the last call, or null. */
  takeChanges() {
    const { items, layout, reshaped } = this.transcript.update();
    const isFirst = this.#reportedFacts === '';
    const parts = [];
    if (reshaped || this.#mustReadFacts) {
      const facts = toJson(readPanelState(this));
      if (facts !== this.#reportedFacts) parts.push(`"facts":${facts}`);
      this.#reportedFacts = facts;
      this.#mustReadFacts = false;
      this.#stopButtons = this.controls('chat.stop');
    }
    if (items.length > 0) parts.push(`"items":[${items.join()}]`);
    if (layout || isFirst)
      parts.push(`"keptRows":${layout?.at ?? 0},"rows":[${layout?.places.join() ?? ''}]`);
    return parts.length > 0 ? `{"key":${JSON.stringify(this.key)},${parts.join()}}` : null;
  }

  dispose() {
    this.#observer.disconnect();
    this.#listening.abort();
  }

  /** @param {MutationRecord[]} records */
  #mark(records) {
    for (const { target, type, attributeName, addedNodes } of records) {
      this.mayHaveMoved ||=
        type === 'attributes' && target.contains(this.root) && attributeName !== 'data-composer-status';
      if (attributeName === 'style') continue;
      const row = this.transcript.rowOf(target);
      const element = target instanceof Element ? target : target.parentElement;
      const input = !row && !element?.closest(css('question.panel')) && element?.closest(css('input.editor'));
      if (row) {
        forgetBlocksAround(target);
        this.transcript.markRow(row);
      } else if (!input) {
        this.#mustReadFacts = true;
        this.mayHaveMoved ||= [...addedNodes].some(
          (node) => node instanceof Element && selfOrInside(node, css('chat.root')),
        );
        if (type === 'childList' && !element?.closest(css('chat.chrome'))) this.transcript.markList();
      } else if (!this.composerId) {
        this.lastDraft = linesOf(input).trim() || this.lastDraft;
        this.#mustReadFacts = true;
      }
    }
  }
}
