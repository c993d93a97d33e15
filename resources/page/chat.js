// One chat that is on screen.
import { linesOf, outermost } from './dom.js';
import { readFacts } from './facts.js';
import { Transcript } from './transcript.js';
import { css } from './vocabulary.js';

/** @param {Element} root */
export const composerIdOf = (root) => root.getAttribute('data-composer-id') ?? '';

export class Chat {
  /** The last words typed in a chat that has no id yet: how the relay knows it again once it has one. */
  lastDraft = '';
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
    this.#observer.observe(scope, { subtree: true, childList: true, characterData: true, attributes: true });
  }

  /** Cursor reuses the same nodes for another chat. */
  get isStillMounted() {
    return (
      this.scope.isConnected && this.scope.contains(this.root) && composerIdOf(this.root) === this.composerId
    );
  }

  /**
   * Matches outside the transcript's rows, where a sent message has an input and a stop icon of its own.
   * @param {...import('./vocabulary.js').Name} names
   */
  controls(...names) {
    return this.transcript.surroundings.flatMap((part) => outermost(part, css(...names)));
  }

  markForRecheck() {
    this.transcript.markForRecheck();
  }

  /** @returns The JSON of what has changed since the last call, or null. */
  takeChanges() {
    this.#mark(this.#observer.takeRecords());
    const { items, layout, reshaped } = this.transcript.update();
    const isFirst = this.#reportedFacts === '';
    const parts = [];
    if (reshaped || this.#mustReadFacts) {
      const facts = JSON.stringify(readFacts(this));
      if (facts !== this.#reportedFacts) parts.push(`"facts":${facts}`);
      this.#reportedFacts = facts;
      this.#mustReadFacts = false;
    }
    if (items.length > 0) parts.push(`"items":[${items.join()}]`);
    if (layout || isFirst)
      parts.push(`"keptRows":${layout?.at ?? 0},"rows":[${layout?.places.join() ?? ''}]`);
    return parts.length > 0 ? `{"key":${JSON.stringify(this.key)},${parts.join()}}` : null;
  }

  dispose() {
    this.#observer.disconnect();
  }

  /** @param {MutationRecord[]} records */
  #mark(records) {
    for (const { target, type, attributeName } of records) {
      if (attributeName === 'style') continue;
      const row = this.transcript.rowOf(target);
      const element = target instanceof Element ? target : target.parentElement;
      const input = !row && element?.closest(css('input.editor'));
      if (row) {
        this.transcript.markRow(row);
      } else if (!input) {
        this.#mustReadFacts = true;
        if (type === 'childList' && !element?.closest(css('chat.chrome'))) this.transcript.markList();
      } else if (!this.composerId) {
        this.lastDraft = linesOf(input).trim() || this.lastDraft;
        this.#mustReadFacts = true;
      }
    }
  }
}
