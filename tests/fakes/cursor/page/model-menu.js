import { updateChat, updateRow } from './chats.js';
import { control, decoy, takesEnter } from './controls.js';
import { h, icon } from './dom.js';
import { freshId, menuChoice, menuControl, menuTrigger, openSubmenu, redrawMenus } from './menus.js';
import { generationIs, inAgentsWindow, state } from './state.js';

export function toggleLabel() {
  return generationIs('G4') ? 'Thinking' : 'MAX Mode';
}

function menuRow(attributes, ...children) {
  if (generationIs('G1')) return h('.composer-unified-context-menu-item', { id: freshId() }, children);
  return h(
    `${generationIs('G4') ? 'li' : 'div'}.ui-menu__row`,
    { role: 'menuitem', id: freshId(), ...attributes },
    children,
  );
}

/** A row that is not a model, whether or not other decoys are shown. */
function otherRow(chat, ...words) {
  const row = menuRow(
    {},
    words.map((word) => h('span', word)),
  );
  return control(row, { label: words.join(' '), control: 'decoy', chat });
}

function modelName(name, slug) {
  const spaced = `${name.replace(' ', ' \u200b')}\u200b`;
  if (generationIs('G1')) return h('span', spaced);
  if (generationIs('G4')) return h('span', { 'data-model-picker-item-name': slug }, spaced);
  return h('span.ui-model-picker__item-content-name', spaced);
}

function modelRows(chat, current, pick) {
  const row = (name, index) => {
    const slug = name.toLowerCase().replaceAll(' ', '-');
    const element = menuRow(
      { 'data-testid': generationIs('G4') ? `model-item-${slug}` : null },
      modelName(name, slug),
      index > 0 && [h('span.ui-8bd6g3e', index % 2 ? 'Fast' : 'New'), decoy(h('button', 'Edit'), { chat })],
      name === current && icon('check'),
    );
    const meaning = { label: name, chat, act: () => pick(name) };
    if (!generationIs('G5')) return menuChoice(element, meaning);
    return takesEnter(menuChoice(element, { ...meaning, needsRealInput: true }));
  };
  return [[...new Set(['Auto', ...state.settings.models])].map(row), otherRow(chat, 'Add Models')];
}

function toggleRow(chat) {
  const label = toggleLabel();
  const act = () => {
    chat.toggled = !chat.toggled;
    redrawMenus();
  };
  const checked = { 'aria-checked': chat.toggled };
  const row = generationIs('G4')
    ? menuRow({ role: 'menuitemcheckbox', ...checked }, h('span', label))
    : menuRow({}, h('span', label), h('.ui-2sw5t7h', { role: 'switch', ...checked }));
  return menuControl(row, { label, chat, act });
}

function panel(testId, ...rows) {
  return h('.ui-menu', { role: generationIs('G1') ? null : 'menu', 'data-testid': testId }, rows);
}

function nestedMenu(chat, rows) {
  const draw = () => {
    const opener = menuRow({ 'aria-haspopup': 'menu' }, h('span', 'Model'), h('span', chat.model));
    opener.addEventListener('pointermove', (event) => event.isTrusted && openSubmenu());
    return panel(
      chat.model === 'Auto' ? 'selected-auto-menu' : 'selected-model-parameters-submenu-menu',
      toggleRow(chat),
      otherRow(chat, 'Context', '300K'),
      otherRow(chat, 'Effort', 'High'),
      menuControl(opener, { label: 'Model', control: 'menu', chat, act: openSubmenu }),
    );
  };
  return { draw, submenu: { draw: () => panel('selected-model-list-submenu', rows()) } };
}

export function modelPicker(chat) {
  const rows = () => modelRows(chat, chat.model, (model) => updateChat(chat, { model }));
  const testId = generationIs('G2') ? null : 'model-picker-menu';
  const flat = { draw: () => panel(testId, toggleRow(chat), otherRow(chat, 'Effort', 'High'), rows()) };
  const label = state.settings.triggerShowsEffort ? 'High' : chat.model;
  if (generationIs('G5') && inAgentsWindow()) {
    const button = h('button.ui-button', { 'aria-haspopup': 'menu' }, h('span', label));
    return h(
      'div',
      { 'data-glass-model-picker-wrapper': '' },
      menuTrigger(button, { label }, nestedMenu(chat, rows)),
    );
  }
  const name = generationIs('G4') ? 'vscode-model-picker__trigger' : 'ui-model-picker__trigger';
  const trigger = generationIs('G1')
    ? h('.composer-unified-dropdown-model', label)
    : h(`button.${name}`, { 'aria-haspopup': 'menu' }, h(`span.${name}-text`, label));
  return menuTrigger(trigger, { label }, generationIs('G4') ? nestedMenu(chat, rows) : flat);
}

/** Looks like the chat's own picker, and comes before it in the page. */
export function planModelPicker(row) {
  const trigger = h('.composer-unified-dropdown-model', { id: `plan-exec-model-${row.id}` }, row.model);
  const pick = (model) => updateRow(row.id, { model });
  const draw = () => panel('model-picker-menu', modelRows(undefined, row.model, pick));
  return menuTrigger(trigger, { label: row.model, row }, { draw });
}
