import { IconButton } from './controls.jsx';
import { useApp } from './hooks.js';

/** @param {{text: () => string}} props */
export function CopyButton({ text }) {
  const { notices } = useApp();

  /** @param {{currentTarget: HTMLElement}} event */
  async function onClick({ currentTarget }) {
    if (await copy(text(), currentTarget)) notices.confirm('Copied');
    else notices.fail('This browser would not copy. Select the text and copy it by hand.');
  }
  return <IconButton icon="copy" label="Copy" onClick={onClick} />;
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
  const box = document.createElement('textarea');
  Object.assign(box, { className: 'unseen', readOnly: true, value: text });
  source.after(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const isCopied = document.execCommand('copy');
  box.remove();
  source.focus({ preventScroll: true });
  return isCopied;
}
