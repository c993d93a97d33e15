import { button, el, setAttribute } from './dom.js';

/**
 * It moves only when it is told to, so it never shows what was not done.
 * @param {string} label
 * @param {(isOn: boolean) => void} onChange
 * @returns {{node: HTMLButtonElement, update: (isOn: boolean) => void}}
 */
export function switchRow(label, onChange) {
  const flip = () => onChange(node.getAttribute('aria-checked') !== 'true');
  const node = button('menu-row', flip, el('span', '', label), el('span', 'switch'));
  node.setAttribute('role', 'switch');
  return { node, update: (isOn) => setAttribute(node, 'aria-checked', String(isOn)) };
}
