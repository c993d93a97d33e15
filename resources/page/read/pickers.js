// The mode and model controls beside the input, and the menus that they open.
import { isRendered, phraseOf, phrasesOf, selfOrInside } from '../dom.js';
import { css, findPreferred, match, words } from '../vocabulary.js';
import { modelNameOf } from './plan.js';

/** @typedef {import('../watch/chat.js').Chat} Chat */

/** @param {Chat} chat */
export const modeTriggers = (chat) =>
  chat.controls('mode.trigger').filter((trigger) => !trigger.matches(css('model.trigger')));

/** @param {Chat} chat */
export const modelTriggers = (chat) =>
  chat.controls('model.trigger').filter((trigger) => !trigger.closest(css('model.planTrigger')));

/** @param {Chat} chat */
export function readPickers(chat) {
  const [modeTrigger] = modeTriggers(chat);
  const [modelTrigger] = modelTriggers(chat);
  const ownMode = modeTrigger?.getAttribute('data-mode');
  // The Agents window shows a mode as a pill, and the default one not at all.
  const pill = chat.controls('mode.pill')[0]?.getAttribute('aria-label')?.replace(/^\S+ /, '');
  return {
    hasModeMenu: Boolean(modeTrigger),
    mode: ownMode ?? (modeTrigger ? (pill ?? words('label.defaultMode')[0]).toLowerCase() : ''),
    hasModelMenu: Boolean(modelTrigger),
    model: modelTrigger ? modelNameOf(modelTrigger) : '',
  };
}

/** Menus are portals, far from their chat. */
export const openMenus = () =>
  [...document.querySelectorAll(css('menu.any'))].filter(
    (menu) => isRendered(menu) && !menu.closest(css('chat.ignored', 'assistant.prose')),
  );

/** @param {Element} row */
function readMenuRow(row) {
  const name = findPreferred(row, 'menu.itemName');
  const phrases = phrasesOf(name ?? row, css('menu.itemNoise')).map(({ text }) => text);
  const label = phrases[0] ?? phraseOf(row);
  const toggle = selfOrInside(row, css('menu.toggle'));
  const opensMenu = row.matches(css('button.menu'));
  const slug =
    name?.getAttribute('data-model-picker-item-name') ?? /composer-mode-(?:.*-)?([^-]+)$/.exec(row.id)?.[1];

  let kind = 'choice';
  if (toggle) kind = 'toggle';
  else if (!name && match('pattern.modelList', label) && (opensMenu || label.split(' ').length === 1))
    kind = 'list';
  else if (opensMenu || match('pattern.modelParameter', label) || words('label.notAModel').includes(label))
    kind = 'other';
  return {
    kind,
    id: slug ?? label,
    label,
    isChecked: selfOrInside(toggle ?? row, css('menu.checked')) !== null,
    // The name, which keeps a click away from the row's Edit button.
    element: /** @type {HTMLElement} */ (
      toggle ?? name ?? phrasesOf(row, css('menu.itemNoise'))[0]?.element ?? row
    ),
  };
}

/** @param {Element[]} menus */
export function readMenuRows(menus) {
  const rows = menus.flatMap((menu) => [...menu.querySelectorAll(css('menu.item'))]);
  const unique = [...new Set(rows)];
  return unique
    .filter(
      (row) =>
        !unique.some(
          (outer) => outer !== row && outer.contains(row) && !outer.querySelector(css('menu.any')),
        ),
    )
    .map(readMenuRow);
}
