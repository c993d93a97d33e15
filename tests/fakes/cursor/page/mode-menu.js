import { updateChat } from './chats.js';
import { decoy } from './controls.js';
import { h, icon } from './dom.js';
import { freshId, menuChoice, menuControl, menuTrigger } from './menus.js';
import { generationIs, state } from './state.js';

function currentLabel(chat) {
  return state.settings.modes.find(({ id }) => id === chat.mode)?.label ?? chat.mode;
}

function choice(element, chat, { id, label }) {
  return menuChoice(element, { label, chat, act: () => updateChat(chat, { mode: id }) });
}

export function modeDropdown(chat) {
  const row = (mode) => {
    const item = h(
      '.composer-unified-context-menu-item',
      h('span', `${mode.label}\u200b`),
      decoy(h('button', 'Edit'), { chat }),
      mode.id === chat.mode && icon('check'),
    );
    return h('div', { id: `composer-mode-${freshId()}-${mode.id}` }, choice(item, chat, mode));
  };
  const label = currentLabel(chat);
  const draw = () => h('.typeahead-popover', state.settings.modes.map(row));
  return menuTrigger(h('.composer-unified-dropdown', { 'data-mode': chat.mode }, label), { label }, { draw });
}

/** The Agents window has a list that mixes modes with other things, and a pill for any mode but Agent. */
export function modeButtons(chat) {
  const role = generationIs('G2') ? 'menuitem' : 'option';
  const row = (label, attributes) =>
    h('.ui-menu__row', { role, id: freshId(), ...attributes }, h('span', `${label}\u200b`));
  const draw = () =>
    h(
      '.ui-menu',
      { role: generationIs('G2') ? 'menu' : 'listbox' },
      state.settings.modes
        .filter(({ id }) => id !== 'agent')
        .map((mode) => choice(row(mode.label), chat, mode)),
      h('div', { role: 'separator' }),
      ['Skills', 'MCP Servers'].map((label) =>
        decoy(row(label, { 'aria-haspopup': 'menu' }), { chat, label }),
      ),
    );
  const label = 'Add agents, context, tools';
  const remove = `Remove ${currentLabel(chat)}`;
  const pill = h('button.ui-4pl7m2d', { 'aria-label': remove }, currentLabel(chat));
  return [
    menuTrigger(
      h('button.ui-icon-button', { 'aria-label': label, 'aria-haspopup': 'menu' }, icon('add-two')),
      { label },
      { draw },
    ),
    chat.mode !== 'agent' &&
      menuControl(pill, { label: remove, act: () => updateChat(chat, { mode: 'agent' }) }),
  ];
}
