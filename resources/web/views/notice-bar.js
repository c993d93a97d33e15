import { button, el, keyedList, setText } from './common/dom.js';
import { iconButton } from './common/icons.js';

/** @import {Notice} from '../state/notices.js' */

/**
 * Outside the cards, since a tap often fails, and always succeeds, by its card going away.
 * @param {import('../types.js').App} app
 */
export function noticeBar({ connection, notices }) {
  const standing = el('div');
  const toast = el('p', { class: 'toast', role: 'status' });
  const list = keyedList(standing, (/** @type {Notice} */ { id, text }) => `${id} ${text}`, noticeView);

  /** @param {Notice} notice */
  function noticeView({ id, tone, text, link, offer }) {
    const dismiss = () => {
      offer?.decline();
      notices.dismiss(id);
    };
    const anchor = link && el('a', { href: link.href }, link.label);
    anchor?.addEventListener('click', dismiss);
    const node = el(
      'div',
      { class: 'notice', role: 'alert', 'data-tone': tone },
      el('p', '', text, anchor && ' ', anchor),
      offer && button('small', offer.accept, offer.label),
      iconButton('close', 'Dismiss', dismiss),
    );
    return { node, update() {} };
  }

  return {
    node: el('div', 'notices', standing, toast),
    update() {
      list(connection.link === 'unpaired' ? [] : notices.list);
      setText(toast, notices.confirmation);
    },
  };
}
