// Decides which rows are mounted and where the view is scrolled; a list gives them their markup.
import { unloadedRows } from './chats.js';
import { control } from './controls.js';
import { patch } from './dom.js';
import { flatList } from './list-flat.js';
import { unknownList } from './list-unknown.js';
import { virtualList } from './list-virtual.js';
import { prose, proseOf } from './messages.js';
import { generationIs, state } from './state.js';

const MOUNTED_ROWS = 25;
const OVERSCAN_ROWS = 3;
const ESTIMATED_HEIGHT = 48;
const TAIL = { kind: 'tail', id: 'tail' };

function isStep(row) {
  return row?.kind === 'tool' || row?.kind === 'thought';
}

/** Numbers the rows by position, by turn, and by the wrapper that neighbouring steps share. */
function numbered(rows) {
  let pair = -1;
  let group = { index: -1 };
  return rows.map((row, index) => {
    const opensTurn = row.kind === 'human' || index === 0;
    if (opensTurn) pair++;
    const joins = !opensTurn && (row.grouped ?? (isStep(row) && isStep(rows[index - 1])));
    if (!joins) group = { id: row.id, index: group.index + 1, size: 0 };
    group.size++;
    return { row, index, pair, group, sticky: false };
  });
}

function chooseList() {
  if (state.settings.unknownMarkup) return unknownList();
  return generationIs('G1', 'G2') ? flatList() : virtualList();
}

export class Transcript {
  #chat;
  #list = chooseList();
  #elements = new Map();
  #mounted = [];
  #first = 0;
  #following = true;
  #lastTop = 0;

  constructor(chat) {
    this.#chat = chat;
    this.root = this.#list.root;
    this.#list.scroller.addEventListener('scroll', () => this.#scrolled());
    this.#list.scroller.addEventListener('wheel', (event) => this.#wheeled(event), { passive: false });
    const observer = new ResizeObserver(() => this.#follow());
    observer.observe(this.#list.plane);
    observer.observe(this.#list.scroller);
  }

  sync() {
    const rows = this.#chat.rows.slice(unloadedRows(this.#chat));
    const all = numbered(this.#chat.busy ? [...rows, TAIL] : rows);
    const count = state.options.virtualise ? MOUNTED_ROWS : all.length;
    const lastStart = Math.max(0, all.length - count);
    this.#first = this.#following ? lastStart : Math.min(this.#first, lastStart);
    this.#mounted = all.slice(this.#first, this.#first + count);

    const entries = [...this.#mounted];
    const turn = all.slice(0, this.#first + 1).findLast((entry) => entry.row.kind === 'human');
    if (turn && state.options.virtualise) {
      turn.sticky = true;
      if (turn !== entries[0]) entries.unshift(turn);
    }
    for (const entry of entries) {
      const { row } = entry;
      entry.element = this.#elements.get(row) ?? control(this.#list.draw(row), { row });
    }
    this.#elements = new Map(entries.map(({ row, element }) => [row, element]));
    this.#list.arrange(entries);

    const { style } = this.#list.plane;
    style.paddingTop = `${this.#first * ESTIMATED_HEIGHT}px`;
    style.paddingBottom = `${(lastStart - this.#first) * ESTIMATED_HEIGHT}px`;
    this.#follow();
  }

  /** Streaming touches only the nodes that changed, and forces no layout. */
  grow(row) {
    const element = this.#elements.get(row);
    if (!element) return;
    if (proseOf.get(row)?.isConnected) patch(proseOf.get(row), prose(row));
    else patch(element, this.#list.draw(row));
  }

  replace(row) {
    this.#elements.delete(row);
    this.sync();
  }

  scrollTo(place) {
    this.#following = place === 'bottom';
    this.#first = 0;
    this.sync();
    if (!this.#following) this.#setTop(0);
  }

  /** Loads a page of older rows above those on screen, which stay where they are. */
  #wheeled(event) {
    const { scroller } = this.#list;
    const unloaded = unloadedRows(this.#chat);
    if (!event.isTrusted || event.deltaY >= 0 || scroller.scrollTop > 0 || !unloaded) return;
    event.preventDefault();
    const added = Math.min(unloaded, state.settings.pageSize);
    this.#chat.unloaded = unloaded - added;
    this.#following = false;
    this.#first = Math.max(0, added - OVERSCAN_ROWS);
    this.sync();
    const anchor = this.#mounted.find(({ index }) => index === added)?.element;
    if (anchor)
      this.#setTop(anchor.getBoundingClientRect().top - this.#list.plane.getBoundingClientRect().top);
  }

  #setTop(top) {
    this.#list.scroller.scrollTop = top;
    this.#lastTop = this.#list.scroller.scrollTop;
  }

  #follow() {
    if (this.#following) this.#setTop(this.#list.scroller.scrollHeight);
  }

  #scrolled() {
    const { scrollTop, scrollHeight, clientHeight } = this.#list.scroller;
    if (scrollTop === this.#lastTop) return;
    if (scrollHeight - scrollTop - clientHeight < 4) this.#following = true;
    else if (scrollTop < this.#lastTop) this.#following = false;
    this.#lastTop = scrollTop;
    if (!state.options.virtualise) return;
    if (this.#following) this.sync();
    else this.#mountVisibleRows(scrollTop);
  }

  #mountVisibleRows(scrollTop) {
    const { scroller } = this.#list;
    const edge = scroller.getBoundingClientRect();
    const anchor = this.#mounted.find(({ element, sticky }) => {
      const box = element.getBoundingClientRect();
      return !sticky && box.bottom > edge.top && box.top < edge.bottom;
    });
    const offset = () => anchor.element.getBoundingClientRect().top - edge.top;
    const before = anchor ? offset() : 0;
    const topRow = anchor
      ? anchor.index - Math.max(0, before) / ESTIMATED_HEIGHT
      : scrollTop / ESTIMATED_HEIGHT;
    this.#first = scrollTop === 0 ? 0 : Math.max(0, Math.floor(topRow) - OVERSCAN_ROWS);
    this.sync();
    // Real heights differ from the estimate; keep what was on screen where it was.
    if (scrollTop > 0 && anchor?.element.isConnected) this.#setTop(scroller.scrollTop + offset() - before);
  }
}
