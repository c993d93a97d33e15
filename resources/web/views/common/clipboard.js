import { el } from './dom.js';
import { iconButton } from './icons.js';

/**
 * @param {import('../../types.js').App} app
 * @param {() => string} textOf
 */
export function copyButton({ notices }, textOf) {
  const node = iconButton('copy', 'Copy', async () => {
    if (await copy(textOf(), node)) notices.confirm('Copied');
    else notices.fail('This browser would not copy. Select the text and copy it by hand.');
  });
  return node;
}

/**
 * @param {string} text
 * @param {HTMLElement} source The button, which gets the focus back.
 */
async function copy(text, source) {
  if ('clipboard' in navigator)
    return navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );

  // Plain HTTP has only the old way. Being read-only keeps the keyboard down.
  const box = el('textarea', { class: 'unseen', readonly: '' });
  box.value = text;
  source.after(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const isCopied = document.execCommand('copy');
  box.remove();
  source.focus({ preventScroll: true });
  return isCopied;
}
