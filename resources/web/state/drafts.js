/** @import {Store} from './store.js' */
/** @import {Attachment} from '../types.js' */

/** What the user has written and attached for each chat, and not yet sent. It survives reloads. */
export class Drafts {
  /** @type {Map<string, Attachment[]>} Too large to parse at each look. */
  #images = new Map();
  /** @type {Map<string, string>} */
  #reasons = new Map();
  /** @type {Map<string, string>} A view goes on using a chat's old id until it is next drawn. */
  #newIds = new Map();
  #store;
  #onChange;

  /**
   * @param {Store} store
   * @param {() => void} onChange
   */
  constructor(store, onChange) {
    this.#store = store;
    this.#onChange = onChange;
  }

  /** Text by chat id. Read afresh each time, as other tabs share it. */
  get all() {
    return new Map(this.#store.get('drafts', /** @type {[string, string][]} */ ([])));
  }

  /** @param {string} chatId */
  text(chatId) {
    return this.all.get(this.#idOf(chatId)) ?? '';
  }

  /** @param {string} chatId */
  images(chatId) {
    const id = this.#idOf(chatId);
    const images = this.#images.get(id) ?? this.#store.get(`images.${id}`, []);
    this.#images.set(id, images);
    return images;
  }

  /** Call when another tab may have changed them. */
  rereadImages() {
    this.#images.clear();
  }

  /** @param {string} chatId Why its draft was not sent, or came back. */
  reason(chatId) {
    return this.#reasons.get(this.#idOf(chatId)) ?? '';
  }

  /**
   * @param {string} chatId
   * @param {string} text
   */
  setText(chatId, text) {
    const { all } = this;
    const id = this.#idOf(chatId);
    if (text) all.set(id, text);
    else all.delete(id);
    if (!text) this.#reasons.delete(id);
    this.#store.set('drafts', [...all]);
    this.#onChange();
  }

  /**
   * Kept apart from the words, which must still be stored when the pictures do not fit.
   * @param {string} chatId
   * @param {Attachment[]} images
   */
  setImages(chatId, images) {
    const id = this.#idOf(chatId);
    this.#images.set(id, images);
    this.#store.set(`images.${id}`, images.length > 0 ? images : null);
    this.#onChange();
  }

  /**
   * @param {string} chatId
   * @param {string} reason
   */
  setReason(chatId, reason) {
    this.#reasons.set(this.#idOf(chatId), reason);
    this.#onChange();
  }

  /**
   * @param {string} chatId
   * @param {string} text
   */
  append(chatId, text) {
    this.setText(chatId, paragraphs(this.text(chatId).trimEnd(), text));
  }

  /**
   * @param {string} chatId
   * @param {string} text Goes ahead of whatever has been typed since.
   * @param {Attachment[]} [images]
   */
  putBack(chatId, text, images = []) {
    this.setText(chatId, paragraphs(text, this.text(chatId)));
    if (images.length > 0) this.setImages(chatId, [...images, ...this.images(chatId)]);
  }

  /** @param {string} chatId */
  clear(chatId) {
    this.setText(chatId, '');
    this.setImages(chatId, []);
  }

  /**
   * @param {string} oldId
   * @param {string} newId
   */
  move(oldId, newId) {
    if (this.#idOf(oldId) === this.#idOf(newId)) return;
    this.putBack(newId, this.text(oldId), this.images(oldId));
    this.clear(oldId);
    // Having no chat is no id.
    if (oldId) this.#newIds.set(oldId, newId);
  }

  /** @param {string} chatId */
  #idOf(chatId) {
    return this.#newIds.get(chatId) ?? chatId;
  }
}

/** @param {string[]} parts */
function paragraphs(...parts) {
  return parts.filter(Boolean).join('\n\n');
}
