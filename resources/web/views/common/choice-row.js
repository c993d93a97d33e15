import { button, el, keyedList, setAttribute } from './dom.js';

/** @typedef {{value: string, label: string}} Choice */

/**
 * A few choices side by side, of which one holds.
 * @param {string} name
 * @param {(value: string) => void} onChoose
 * @returns {{node: HTMLElement, update: (choices: Choice[], chosen: string) => void}}
 */
export function choiceRow(name, onChoose) {
  const node = el('div', { class: 'chips', role: 'radiogroup', 'aria-label': name });
  let current = '';
  const list = keyedList(
    node,
    (/** @type {Choice} */ { value }) => value,
    ({ value, label }) => {
      const option = button('small', () => onChoose(value), label);
      option.setAttribute('role', 'radio');
      return { node: option, update: () => setAttribute(option, 'aria-checked', String(value === current)) };
    },
  );
  return {
    node,
    update(choices, chosen) {
      current = chosen;
      list(choices);
    },
  };
}
