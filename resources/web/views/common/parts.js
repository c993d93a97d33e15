// Small pieces that several screens share.

import { revealInvisible } from '../../state/invisible.js';
import { button, el, setAttribute, setText, show, showText } from './dom.js';
import { icon } from './icons.js';

/** @import {View} from './dom.js' */

/** @param {string} text Shown with whatever could hide or reorder part of it spelled out. */
export function exactText(text) {
  return revealInvisible(text).map((part) => (part.invisible ? el('mark', '', part.text) : part.text));
}

/** @param {import('../../types.js').Counts} counts */
export function lineCounts({ additions, deletions }) {
  if (!additions && !deletions) return undefined;
  return el(
    'span',
    'counts',
    additions ? el('span', 'added', `+${additions}`) : '',
    additions && deletions ? ' ' : '',
    deletions ? el('span', 'removed', `−${deletions}`) : '',
  );
}

/** @returns {View<number>} */
export function badge() {
  const node = el('span', 'badge');
  return { node, update: (count) => showText(node, count > 99 ? '99+' : count ? String(count) : '') };
}

/** @returns {View<import('../../state/status.js').Status>} */
export function statusLabel(className = '') {
  const node = el('span', `status ${className}`);
  return {
    node,
    update({ label, tone }) {
      setText(node, label);
      setAttribute(node, 'data-tone', tone);
    },
  };
}

/** @typedef {{title: string, detail?: string, isLoading?: boolean, canRetry?: boolean}} Blank */

/**
 * Stands where there is nothing to list, and says why.
 * @param {import('./icons.js').IconName} iconName
 * @param {() => void} [onRetry]
 * @returns {View<Blank | undefined>}
 */
export function blankSlate(iconName, onRetry = () => {}) {
  const picture = icon(iconName);
  const spinner = el('span', 'spinner');
  const title = el('p', 'blank-title');
  const detail = el('p', 'note');
  const retry = button('', onRetry, 'Try again');
  const node = el('div', 'blank', picture, spinner, title, detail, retry);
  return {
    node,
    update(blank) {
      show(node, blank !== undefined);
      if (!blank) return;
      show(picture, !blank.isLoading);
      show(spinner, blank.isLoading === true);
      showText(title, blank.title);
      showText(detail, blank.detail);
      show(retry, blank.canRetry === true);
    },
  };
}

/**
 * A text box that is as tall as its text, up to its `max-height`.
 * @param {Record<string, string>} attributes
 */
export function growingBox(attributes) {
  const node = el('textarea', { rows: '1', ...attributes });
  let sizedFor = '';
  return {
    node,
    /** @param {string} text */
    update(text) {
      if (node.value !== text) node.value = text;
      const size = text && `${innerWidth} ${text}`;
      if (size === sizedFor || node.offsetParent === null) return;
      sizedFor = size;
      // Shrinking it to measure would let the chat grow for a moment, and lose its scroll position.
      const holder = /** @type {HTMLElement} */ (node.parentElement);
      holder.style.minHeight = `${holder.offsetHeight}px`;
      node.style.height = '';
      if (text) node.style.height = `${node.scrollHeight + node.offsetHeight - node.clientHeight}px`;
      holder.style.minHeight = '';
    },
  };
}
