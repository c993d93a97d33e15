// The mounted rows of one chat, and what has changed in them since the last report.
import { readRow, strayTextOf } from '../read/row.js';
import { isEndMounted } from './scroll.js';
import { css } from '../vocabulary.js';

/** @typedef {import('../read/row.js').Row} Row */

const NEWEST_ROWS_PER_PASS = 2;
const OTHER_ROWS_PER_PASS = 6;
// Between rows that we can read, a few loose words are a caption and more are a message.
const MAX_CAPTION_LENGTH = 80;

let unnamedRows = 0;

/** @param {Row} row */
const placeOf = (row) => JSON.stringify([row.index, row.items.map((item) => item.id)]);

export class Transcript {
  /** @type {Element[]} In Cursor's order. */
  elements = [];
  /** @type {Element[]} The largest parts of the scope that hold no row. */
  surroundings = [];
  /** Words that are in no row: the whole chat, if its markup is new to us. */
  looseText = '';
  /** Words after the last row, where Cursor reports what went wrong. */
  textAfterRows = '';
  endIsMounted = true;
  /** @type {Map<Node, Row & {place: string, fallbackId: string}>} */
  #rows = new Map();
  /** @type {Set<Element>} */
  #dirty = new Set();
  /** @type {Map<string, string>} */
  #reportedItems = new Map();
  /** @type {string[]} */
  #reportedPlaces = [];
  #mustList = true;
  #mustMeasure = true;
  #nextToRecheck = 0;

  /** @param {Element} scope */
  constructor(scope) {
    this.scope = scope;
  }

  /**
   * The mounted row that holds a node.
   * @param {Node | null} node
   */
  rowOf(node) {
    while (node && !this.#rows.has(node)) node = node.parentNode;
    return /** @type {Element | null} */ (node);
  }

  /** @param {Element} row */
  markRow(row) {
    this.#dirty.add(row);
  }

  markList() {
    this.#mustList = true;
  }

  /** Marks the newest rows and a few others in turn, so that a missed mutation heals at little cost. */
  markForRecheck() {
    this.#mustList = this.#mustMeasure = true;
    if (this.#nextToRecheck >= this.elements.length) this.#nextToRecheck = 0;
    const others = this.elements.slice(this.#nextToRecheck, (this.#nextToRecheck += OTHER_ROWS_PER_PASS));
    for (const row of [...others, ...this.elements.slice(-NEWEST_ROWS_PER_PASS)]) this.#dirty.add(row);
  }

  /** @param {Element} element */
  read(element) {
    return /** @type {Row} */ (this.#rows.get(element));
  }

  /**
   * Reads what was marked.
   * @returns The changed items, a splice of the list of rows if that changed, and whether anything did
   *   beyond an item's content.
   */
  update() {
    const listed = this.#mustList ? this.#list() : this.elements;
    let moved = this.#mustList && this.#forgetUnmounted(listed);
    let reshaped = this.#mustList;
    this.#mustList = false;

    /** @type {string[]} */
    const items = [];
    for (const element of this.#dirty) {
      const before = this.#rows.get(element);
      const fallbackId = before?.fallbackId ?? `unnamed:${performance.timeOrigin}:${++unnamedRows}`;
      const row = readRow(element, fallbackId);
      const place = placeOf(row);
      this.#rows.set(element, { ...row, place, fallbackId });
      moved ||= place !== before?.place;
      reshaped ||= row.activity?.text !== before?.activity?.text;
      for (const { id, json } of row.items) {
        if (this.#reportedItems.get(id) !== json) items.push(json);
        this.#reportedItems.set(id, json);
      }
    }
    this.#dirty.clear();

    const layout = moved ? this.#reorder(listed) : null;
    // Measuring forces layout, so streaming and new rows never pay for it.
    if (this.#mustMeasure || layout?.count)
      this.endIsMounted = isEndMounted(this.elements.at(-1), this.scope);
    this.#mustMeasure = false;
    return { items, layout, reshaped: reshaped || moved };
  }

  /** Walks down to the rows, never into them, and notes what lies around them. */
  #list() {
    const [row, chrome, transcript] = [css('row.any'), css('chat.chrome'), css('chat.transcript')];
    /** @type {Element[]} */
    const rows = [];
    /** @type {Element[]} */
    const surroundings = [];
    /** @param {Element} parent */
    const visit = (parent) => {
      for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
        if (this.#rows.has(child) || child.matches(row)) {
          rows.push(child);
          continue;
        }
        const [rowCount, surroundingCount] = [rows.length, surroundings.length];
        if (!child.matches(chrome)) visit(child);
        if (rows.length === rowCount) surroundings.splice(surroundingCount, Infinity, child);
      }
    };
    visit(this.scope);
    this.surroundings = surroundings;

    this.#weighLooseText(rows.at(-1), transcript);
    return rows;
  }

  /**
   * @param {Element | undefined} lastRow
   * @param {string} transcript
   */
  #weighLooseText(lastRow, transcript) {
    if (!lastRow) {
      this.looseText = strayTextOf(this.scope.querySelector(transcript) ?? this.scope);
      this.textAfterRows = '';
      return;
    }
    const inside = this.surroundings.filter((part) => part.closest(transcript));
    const after = inside.filter(
      (part) => lastRow.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    /** @param {Element[]} parts */
    const textOf = (parts) => parts.map(strayTextOf).filter(Boolean).join('\n');
    const between = textOf(inside.filter((part) => !after.includes(part)));
    this.looseText = between.length > MAX_CAPTION_LENGTH ? between : '';
    this.textAfterRows = textOf(after);
  }

  /**
   * Also marks the rows that are new.
   * @param {Element[]} listed
   * @returns Whether the list may have changed.
   */
  #forgetUnmounted(listed) {
    const isSame =
      listed.length === this.elements.length && listed.every((row, at) => row === this.elements[at]);
    if (isSame) return false;
    const mounted = new Set(listed);
    for (const element of this.elements) {
      if (mounted.has(element)) continue;
      this.#rows.delete(element);
      this.#dirty.delete(element);
    }
    for (const element of listed) {
      if (!this.#rows.has(element)) this.#dirty.add(element);
    }
    return true;
  }

  /**
   * A virtual list keeps its nodes in any order.
   * @param {Element[]} listed
   */
  #reorder(listed) {
    const rows = listed.map((element) => ({ element, row: this.#rows.get(element) }));
    if (rows.every(({ row }) => row?.index !== null))
      rows.sort((a, b) => (a.row?.index ?? 0) - (b.row?.index ?? 0));
    this.elements = rows.map(({ element }) => element);

    const [before, after] = [this.#reportedPlaces, rows.map(({ row }) => row?.place ?? '')];
    this.#reportedPlaces = after;
    let at = 0;
    while (at < before.length && before[at] === after[at]) at++;
    if (at === before.length && at === after.length) return null;
    if (at < before.length) this.#forgetReportedItems();
    return { at, count: before.length - at, places: after.slice(at) };
  }

  /** The relay may drop an item that is not mounted, so one that comes back is reported again. */
  #forgetReportedItems() {
    const mounted = new Set([...this.#rows.values()].flatMap((row) => row.items.map((item) => item.id)));
    for (const id of this.#reportedItems.keys()) {
      if (!mounted.has(id)) this.#reportedItems.delete(id);
    }
  }
}
